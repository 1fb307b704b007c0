// The system's modules, as far as the package and its examples use them.
import { format } from "node:util";
import { displaySync } from "./clock.js";
import { ComponentContent } from "./context.js";
import { image } from "./image.js";
import { log } from "./library.js";
import { screen } from "./screen.js";

/** Logs at a level, which is a letter as in `xtask/ndk/hilog.c`. */
const print = (level) => (...values) => void log(`log ${level} ${format(...values)}`);
const levels = (of) => ({ debug: of("D"), info: of("I"), log: of("I"), warn: of("W"), error: of("E") });
export const console = levels(print);
const hilog = levels((level) => (_, tag, text, ...rest) => print(level)(text.replaceAll("{public}", ""), ...rest));

const util = {
  Base64Helper: class {
    encodeToStringSync(bytes) {
      return Buffer.from(bytes).toString("base64");
    }
  },
  TextEncoder: class {
    /** An empty string gives no array. */
    encodeInto(text) {
      return text ? new TextEncoder().encode(text) : undefined;
    }
  },
};

const display = {
  getDefaultDisplaySync: () => ({
    densityPixels: screen.density,
    scaledDensity: screen.density,
    width: Math.round(screen.width * screen.density),
    height: Math.round(screen.height * screen.density),
  }),
};

const bundleManager = {
  BundleFlag: { GET_BUNDLE_INFO_DEFAULT: 0 },
  /** HarmonyOS puts its own version before the API level's three digits. */
  getBundleInfoForSelfSync: () => ({ targetVersion: 50_000_000 + Number(process.env.PHONE_TARGET_API ?? 12) }),
};

export const KITS = {
  "@kit.AbilityKit": { UIAbility: class {}, bundleManager },
  "@kit.ArkGraphics2D": { displaySync },
  "@kit.ArkTS": { util },
  "@kit.ArkUI": { ComponentContent, LengthMetricsUnit: { DEFAULT: 0, PX: 1 }, display },
  "@kit.ImageKit": { image },
  "@kit.LocalizationKit": {},
  "@kit.PerformanceAnalysisKit": { hilog },
};
