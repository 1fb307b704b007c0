// The `font` property, as ArkUI reads it, and fonts of the app's own.

import native from "libemberloop.so";
import { nameOf, readResource, within } from "./resources";
import { parseLength } from "./units";

export const DEFAULT_FONT: string = "normal 400 14px sans-serif";

const MOST_REMEMBERED: number = 512;
const SYSTEM: string = "HarmonyOS Sans, HarmonyOS Sans SC";
const WEIGHTS: Map<string, number> = new Map<string, number>([["bold", 700], ["bolder", 900], ["lighter", 100]]);
const WORD: RegExp = new RegExp("\"[^\"]*\"|'[^']*'|[^\\s,]+", "g");
const QUOTES: RegExp = new RegExp("[\"'\\\\]", "g");
const HUNDREDS: RegExp = new RegExp("^[1-9]00$");

/** The CSS list for each family that a font may name. */
const families: Map<string, string> = new Map<string, string>([
  ["sans-serif", SYSTEM],
  ["serif", `Noto Serif, Noto Serif CJK SC, ${SYSTEM}`],
  ["monospace", `Noto Sans Mono, ${SYSTEM}`],
]);

export class Font {
  isItalic: boolean = false;
  weight: number = 400;
  /** In pixels. It is NaN if the text gave none, as the family is then empty. */
  size: number = NaN;
  family: string = "";
  /** A text that reads as this font. */
  text: string = "";

  /** The families for the engine to try. */
  families(): string {
    return families.get(this.family) ?? SYSTEM;
  }
}

const fonts: Map<string, Font> = new Map<string, Font>();

/** Forgets the fonts that have been read, whose meaning has changed. */
export function forgetFonts(): void {
  fonts.clear();
}

/** The font that `text` stands for. A size or a family that it lacks is that of `before`. */
export function fontOf(text: string, before: string): Font {
  let font = fonts.get(text);
  if (font === undefined) {
    font = read(text);
    if (fonts.size >= MOST_REMEMBERED) fonts.clear();
    fonts.set(text, font);
  }
  if (font.text !== "") return font;
  const old = fontOf(before, DEFAULT_FONT);
  return fontOf(write(font, Number.isNaN(font.size) ? old.size : font.size, font.family || old.family), before);
}

// arkui_ace_engine: frameworks/bridge/declarative_frontend/jsview/canvas/js_canvas_renderer.cpp
function read(text: string): Font {
  const font = new Font();
  for (const quoted of text.match(WORD) ?? [""]) {
    const word = quoted.replace(QUOTES, "");
    const length = word.split("/")[0];
    if (families.has(word)) font.family = font.family || word;
    else if (word === "italic" || word === "oblique") font.isItalic = word === "italic";
    else if (WEIGHTS.has(word) || HUNDREDS.test(word)) font.weight = WEIGHTS.get(word) ?? Number(word);
    // The engine takes a size that is not in half pixels for one frame of a zoom, and draws it less sharply.
    else if (length.endsWith("px") || length.endsWith("vp")) font.size = Math.min(Math.round(2 * parseLength(length, 1)) / 2, 1e6);
  }
  if (font.size < 0) font.size = NaN;
  if (!Number.isNaN(font.size) && font.family !== "") font.text = write(font, font.size, font.family);
  return font;
}

function write(font: Font, size: number, family: string): string {
  return `${font.isItalic ? "italic" : "normal"} ${font.weight} ${size}px ${family.includes(" ") || family.includes(",") ? `"${family}"` : family}`;
}

/** What `registerFont` takes, as the system's does. */
export interface FontOptions {
  /** The name to use in `font`. */
  familyName: string;
  /** A `.ttf`, `.otf` or `.ttc` file: a `$rawfile`, its path in `resources/rawfile`, or its bytes. */
  familySrc: string | Resource | ArrayBuffer;
}

/** Makes a font available to every context. Those given to the system's `registerFont` cannot be read back. */
export function registerFont(options: FontOptions): void {
  const source = options.familySrc;
  const name = options.familyName.replace(QUOTES, "");
  if (name === "") throw new TypeError("registerFont: familyName is empty");
  const file = source instanceof ArrayBuffer ? source : readResource(source);
  try {
    families.set(name, `"${native.addFont(file).replace(QUOTES, "")}", ${SYSTEM}`);
  } catch (error) {
    throw within(source instanceof ArrayBuffer ? name : nameOf(source), error as Error);
  }
  forgetFonts();
}
