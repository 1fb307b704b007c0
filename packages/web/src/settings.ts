// The properties of a context that only the browser reads: nearly all are about text.

import { DEFAULT_SETTINGS, Setting } from "../../canvas/src/state";
import type { NativeContext } from "./native";
import type { Surface } from "./surface";

/** Each at its `Setting`. */
export const SETTING_NAMES = [
  "font", "letterSpacing", "wordSpacing", "fontKerning", "fontStretch", "fontVariantCaps", "textRendering", "lang",
  "direction", "textAlign", "textBaseline", "imageSmoothingQuality",
];

/** Two values that each takes, to tell by whether the browser has taken a third. */
const MARKS: [string, string][] = [
  ["11px serif", "12px serif"], ["1px", "2px"], ["1px", "2px"], ["none", "normal"], ["condensed", "expanded"], ["unicase", "small-caps"],
  ["optimizeSpeed", "geometricPrecision"], ["en", "fr"], ["ltr", "rtl"], ["left", "right"], ["top", "bottom"], ["medium", "high"],
];

/** A font whose size does not depend on the canvas's style. */
const ABSOLUTE_FONT = /^(?!.*(?:\d(?:r?em|%|v[a-z]+|ex|ch|r?lh)\b|var\())[^,]*\d(?:px|pt)\b/i;
const MOST_REMEMBERED = 1024;

/** For each setting, how the browser writes each value that has been tried, or null if it refuses it. */
const written = SETTING_NAMES.map(() => new Map<string, string | null>());

function normalize(surface: Surface, setting: Setting, value: string): string | null {
  const known = written[setting];
  let found = known.get(value);
  if (found === undefined) {
    found = surface.browser.normalize(SETTING_NAMES[setting], value, MARKS[setting]) ?? null;
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (setting !== Setting.Font || found === null || ABSOLUTE_FONT.test(value)) known.set(value, found);
  }
  return found;
}

export function setSetting(surface: Surface, setting: Setting, value: string): void {
  if (value === surface.context.state.settings[setting]) return;
  const found = normalize(surface, setting, value);
  if (found === null) return;
  // What the browser writes of a font can leave out some of what it read.
  const keepsOwnWords = setting !== Setting.Font || written[setting].has(value);
  surface.context.setSetting(setting, keepsOwnWords ? value : found);
}

export function getSetting(surface: Surface, setting: Setting): unknown {
  // Browsers differ in what these start as, and in how a font changes them.
  if (setting >= Setting.FontKerning && setting < Setting.TextAlign) return Reflect.get(surface.browser.ready(), SETTING_NAMES[setting]);
  const value = surface.context.state.settings[setting];
  return normalize(surface, setting, value) ?? value;
}

/** Gives a context `settings`. It has `old` now, or null if it is as it started. */
export function applySettings(native: NativeContext, settings: string[], old: string[] | null): void {
  const hasNewFont = settings[Setting.Font] !== old?.[Setting.Font];
  settings.forEach((value, setting) => {
    // A font resets its stretch and capitals.
    const isReset = hasNewFont && value !== DEFAULT_SETTINGS[setting];
    const differs = setting === Setting.Font ? hasNewFont : value !== (old ?? DEFAULT_SETTINGS)[setting];
    if ((differs || isReset) && SETTING_NAMES[setting] in native) Reflect.set(native, SETTING_NAMES[setting], value);
  });
}
