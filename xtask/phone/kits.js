// The system's modules, as far as the package and its examples use them.
import { format } from "node:util";
import { displaySync, uptime } from "./clock.js";
import { ComponentContent } from "./context.js";
import { image } from "./image.js";
import { log } from "./library.js";
import { businessError, fileIo } from "./resources.js";
import { screen } from "./screen.js";

/** Logs at a level, which is a letter as in `xtask/ndk/hilog.c`. */
const print = (level) => (...values) => void log(`log ${level} ${format(...values)}`);
const levels = (of) => ({ debug: of("D"), info: of("I"), log: of("I"), warn: of("W"), error: of("E") });
export const console = levels(print);
const hilog = levels((level) => (_, tag, text, ...rest) => print(level)(text.replaceAll("{public}", ""), ...rest));

const util = {
  Type: { BASIC: 0, MIME: 1 },
  Base64Helper: class {
    encodeToStringSync(bytes) {
      return Buffer.from(bytes).toString("base64");
    }
    decodeSync(text, type) {
      const digits = type === util.Type.MIME ? text.replace(/\r?\n/g, "") : text;
      if (!/^[A-Za-z0-9+/]+={0,2}$/.test(digits)) throw businessError(401, "Parameter error.");
      return new Uint8Array(Buffer.from(digits, "base64"));
    }
  },
  TextEncoder: class {
    static create() {
      return new this();
    }
    /** An empty string gives no array. */
    encodeInto(text) {
      return text ? new TextEncoder().encode(text) : undefined;
    }
  },
  TextDecoder: class {
    static create() {
      return new this();
    }
    decodeToString(bytes) {
      return new TextDecoder().decode(bytes);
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

const systemDateTime = {
  TimeType: { STARTUP: 0, ACTIVE: 1 },
  getUptime: (_, isNanoseconds) => (isNanoseconds ? Math.round(uptime * 1e6) : Math.floor(uptime)),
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
  "@kit.BasicServicesKit": { systemDateTime },
  "@kit.CoreFileKit": { fileIo },
  "@kit.ImageKit": { image },
  "@kit.LocalizationKit": {},
  "@kit.PerformanceAnalysisKit": { hilog },
};
