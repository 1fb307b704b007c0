// Fonts as the browser measures them, and the pieces of text that have been seen in each.

import { DEFAULT_SETTINGS, Setting } from "../../../canvas/src/state";
import { engine } from "../engine";
import { type NativeContext, newScratch } from "../native";
import { applySettings } from "../settings";
import type { Surface } from "../surface";
import { Looks } from "./looks";
import type { Stamp } from "./stamps";

/** When the faces have come to hold this many pieces, pairs and stamps, all are forgotten. */
const MOST_ENTRIES = 60_000;

/** A canvas's letter spacing, word spacing and font features, when CSS leaves them alone. */
const PLAIN_STYLE = "normal,0px,normal";
/** Its width changes with each of those. */
const SAMPLE = "Waffle 10";

/** Whether a piece takes the text's colour, has colours of its own, or has some of each. */
export const enum Ink {
  Unknown,
  Plain,
  Colored,
  Mixed,
}

/** What the browser draws at once: a word, a digit or a Chinese character. Lengths are in pixels of the font. */
export class Piece {
  ink = Ink.Unknown;
  readonly width: number;
  /** The box around its ink, from the left end of its baseline. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** How far after its start each of the pieces that have followed it starts. */
  advances: Map<Piece, number> | null = null;
  readonly stamps = new Map<number, Stamp>();

  constructor(readonly text: string, readonly isIdeograph: boolean, metrics: TextMetrics) {
    this.width = metrics.width;
    [this.left, this.top] = [-metrics.actualBoundingBoxLeft, -metrics.actualBoundingBoxAscent];
    [this.right, this.bottom] = [metrics.actualBoundingBoxRight, metrics.actualBoundingBoxDescent];
  }
}

/** A font, with every setting that changes its glyphs or their spacing. */
export class Face {
  readonly looks = new Looks();
  readonly isRightToLeft: boolean;
  /** Whether its lines cannot be cut: they may be reordered, or a space is wider between words than alone. */
  readonly isWhole: boolean;
  /** Its size in pixels. */
  readonly size: number;
  readonly #pieces = new Map<string, Piece>();
  /** Those of one ASCII character, by its code. */
  readonly #letters: (Piece | undefined)[] = new Array<Piece | undefined>(128).fill(undefined);
  readonly #drops = new Map<string, number>();

  constructor(private readonly settings: string[]) {
    this.isRightToLeft = settings[Setting.Direction] === "rtl";
    this.isWhole = this.isRightToLeft || parseFloat(settings[Setting.WordSpacing]) !== 0;
    this.size = Number(/([\d.e+-]+)px/.exec(this.scratch().font)?.[1] ?? 10);
  }

  /** The hidden context, in this face. */
  scratch(): NativeContext {
    scratch ??= newScratch(SCRATCH_WIDTH, SCRATCH_HEIGHT);
    if (applied !== this.settings) this.applyTo(scratch, applied);
    applied = this.settings;
    // Using a web font is what makes the browser fetch it.
    mayBeLoading = true;
    return scratch;
  }

  applyTo(context: NativeContext, old: string[] | null): void {
    // Not every browser lets a context have a language.
    const lang = this.settings[Setting.Lang];
    if ("lang" in context.canvas && lang === "inherit") context.canvas.removeAttribute("lang");
    else if ("lang" in context.canvas) context.canvas.lang = lang;
    applySettings(context, this.settings, old);
  }

  piece(text: string, start: number, end: number, isIdeograph: boolean): Piece {
    const code = text.charCodeAt(start);
    if (end - start === 1 && code < 128) return (this.#letters[code] ??= this.#measure(text[start], false));
    const own = text.slice(start, end);
    let piece = this.#pieces.get(own);
    if (piece === undefined) this.#pieces.set(own, (piece = this.#measure(own, isIdeograph)));
    return piece;
  }

  /** From the start of one piece to that of the next, with any kerning. */
  advance(piece: Piece, next: Piece): number {
    if (piece.isIdeograph && next.isIdeograph) return piece.width;
    let advance = piece.advances?.get(next);
    if (advance === undefined) {
      advance = this.scratch().measureText(piece.text + next.text).width - next.width;
      (piece.advances ??= new Map()).set(next, advance);
      noteEntry();
    }
    return advance;
  }

  /** How far the alphabetic baseline is below this one. */
  drop(baseline: string): number {
    let drop = baseline === "alphabetic" ? 0 : this.#drops.get(baseline);
    if (drop === undefined) {
      const context = this.scratch();
      const usual = context.measureText("x").actualBoundingBoxAscent;
      context.textBaseline = baseline as CanvasTextBaseline;
      this.#drops.set(baseline, (drop = usual - context.measureText("x").actualBoundingBoxAscent));
      context.textBaseline = "alphabetic";
    }
    return drop;
  }

  #measure(text: string, isIdeograph: boolean): Piece {
    noteEntry(1 + (text.length >> 6));
    return new Piece(text, isIdeograph, this.scratch().measureText(text));
  }
}

export const [SCRATCH_WIDTH, SCRATCH_HEIGHT] = [512, 192];
let scratch: NativeContext | undefined;
let applied: string[] | null = null;

let faces = new Map<string, Face | null>();
let entries = 0;
/** The last answer of `faceOf`, and all that it depended on. */
const last = { face: null as Face | null, surface: 0, frame: -1, settings: DEFAULT_SETTINGS, lang: "", direction: "", style: [] as string[] };

export function noteEntry(count = 1): void {
  entries += count;
}

/** The face of a surface's state, or null if the hidden context cannot draw as the canvas does. */
export function faceOf(surface: Surface): Face | null {
  const { settings } = surface.context.state;
  const isSameCanvas = last.frame === engine.residency.frame && last.surface === surface.id;
  if (isSameCanvas && last.settings === settings && last.face !== null && entries < MOST_ENTRIES) return last.face;
  if (haveFontsChanged() || entries >= MOST_ENTRIES) [faces, entries, scratch, applied] = [new Map(), 0, undefined, null];
  if (!isSameCanvas) {
    const element = "closest" in surface.canvas ? surface.canvas : globalThis.document?.documentElement;
    // The hidden context cannot use the web fonts of another frame.
    if (element && element.ownerDocument !== document && element.ownerDocument.fonts.size > 0) return null;
    last.lang = element?.closest("[lang]")?.getAttribute("lang") || "inherit";
    const style = element?.isConnected ? getComputedStyle(element) : undefined;
    last.direction = style?.direction || "ltr";
    last.style = style && element === surface.canvas ? [style.letterSpacing, style.wordSpacing, style.fontFeatureSettings] : [];
    if (last.style.join() === PLAIN_STYLE) last.style = [];
  }
  const lang = settings[Setting.Lang] === "inherit" ? last.lang : settings[Setting.Lang];
  const direction = settings[Setting.Direction] === "inherit" ? last.direction : settings[Setting.Direction];
  let key = `${lang}\n${direction}`;
  if (last.style.length > 0) key += last.style.join();
  for (let setting = 0; setting < Setting.Lang; setting++) if (settings[setting] !== DEFAULT_SETTINGS[setting]) key += `\n${setting}${settings[setting]}`;
  let face = faces.get(key);
  if (face === undefined) {
    faces.set(key, (face = newFace(surface, [...settings.slice(0, Setting.Lang), lang, direction, "left", "alphabetic", "low"])));
    noteEntry(50);
  }
  [last.face, last.surface, last.frame, last.settings] = [face, surface.id, engine.residency.frame, settings];
  return face;
}

/** Chromium's text inherits some of the canvas's style, and other browsers' does not. */
function newFace(surface: Surface, settings: string[]): Face | null {
  const plain = new Face(settings);
  if (last.style.length === 0) return plain;
  // The style is read when the font is set.
  surface.browser.release();
  const { width } = surface.browser.ready().measureText(SAMPLE);
  const spaced = settings.map((value, setting) => (value === "0px" ? `${parseFloat(last.style[setting - Setting.LetterSpacing]) || 0}px` : value));
  return [plain, new Face(spaced)].find((face) => Math.abs(face.scratch().measureText(SAMPLE).width - width) < 0.1) ?? null;
}

/** How many fonts the page had, and how many of them had loaded. */
let [fontCount, loadedCount] = [-1, 0];
let mayBeLoading = false;
let hasLoaded = false;

/** No event says that a font has been added, and that for one that has loaded comes after its promise. */
function haveFontsChanged(): boolean {
  const fonts = globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
  if (fonts === undefined) return false;
  if (fontCount < 0) fonts.addEventListener("loadingdone", () => (hasLoaded = true));
  const { size } = fonts;
  if (size === fontCount && !mayBeLoading && !hasLoaded) return false;
  let [loaded, isLoading] = [0, false];
  if (size > 0) {
    fonts.forEach(({ status }) => {
      if (status === "loaded") loaded++;
      isLoading ||= status === "loading";
    });
  }
  const hasChanged = size !== fontCount || loaded !== loadedCount;
  [fontCount, loadedCount, mayBeLoading, hasLoaded] = [size, loaded, isLoading, false];
  return hasChanged;
}
