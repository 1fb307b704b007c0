// A colour is straight RGBA in a 32-bit integer, red lowest. NaN stands for text that is no colour.

/** Opaque black. */
export const BLACK: number = 0xff000000 | 0;

const MOST_REMEMBERED: number = 2048;

/** Reads the colours that `parseColor` leaves to the platform. */
export interface ColorReader {
  readColor(text: string): number;
}

/** A colour from channels of 0 to 255, which are clamped and rounded. */
export function packColor(red: number, green: number, blue: number, alpha: number): number {
  return toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16) | (toByte(alpha) << 24);
}

/** A colour from `0xRRGGBBAA`. */
export function fromHex(hex: number): number {
  return (hex >>> 24) | ((hex >>> 8) & 0xff00) | ((hex << 8) & 0xff0000) | (hex << 24);
}

/** A colour as CSS. */
export function colorText(color: number): string {
  return `rgba(${color & 255},${(color >> 8) & 255},${(color >> 16) & 255},${(color >>> 24) / 255})`;
}

const remembered: Map<string, number> = new Map<string, number>();
let misses: number = 0;

/** The colour that CSS text stands for. */
export function parseColor(text: string, reader: ColorReader): number {
  // Such a text has a computed fraction, and so is seldom seen again. Looking it up costs as much as reading it.
  const computed = text.length > 28 ? parseFunction(text) : NaN;
  if (!Number.isNaN(computed)) return computed;
  const known = remembered.get(text);
  if (known !== undefined) return known;
  let color = text.charCodeAt(0) === 35 ? parseHex(text) : parseFunction(text);
  if (Number.isNaN(color)) {
    color = reader.readColor(text);
    if (text.toLowerCase().includes("current")) return color;
  } else if ((misses = (misses + 1) % 7) !== 0) {
    // A fading particle has a new text in each frame, and storing one costs more than reading it.
    return color;
  }
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (text.length < 256) remembered.set(text, color);
  return color;
}

/** The text to keep for a colour that was read from `text`. `currentColor` is what it was when it was set. */
export function lastingText(text: string, color: number): string {
  // Its length and second letter tell it cheaply. Any other text that has them loses nothing.
  return text.length === 12 && (text.charCodeAt(1) | 32) === 117 ? colorText(color) : text;
}

function toByte(value: number): number {
  return value >= 255 ? 255 : value > 0 ? (value + 0.5) | 0 : 0;
}

function parseHex(text: string): number {
  const count = text.length - 1;
  if (count !== 3 && count !== 4 && count !== 6 && count !== 8) return NaN;
  let hex = 0;
  for (let index = 1; index <= count; index++) {
    const code = text.charCodeAt(index);
    const letter = code | 32;
    const digit = code >= 48 && code <= 57 ? code - 48 : letter >= 97 && letter <= 102 ? letter - 87 : -1;
    if (digit < 0) return NaN;
    hex = count < 6 ? (hex << 8) | (digit * 17) : (hex << 4) | digit;
  }
  return fromHex(count % 3 === 0 ? (hex << 8) | 255 : hex);
}

const values: Float64Array = new Float64Array(4);

/** `rgb()` and `hsl()` as programs write them: in lower case, with no units but percentages. */
function parseFunction(text: string): number {
  const isHsl = text.startsWith("hsl");
  if (!isHsl && !text.startsWith("rgb")) return NaN;
  let at = text.charCodeAt(3) === 97 ? 4 : 3;
  const end = text.length - 1;
  if (at >= end || text.charCodeAt(at++) !== 40 || text.charCodeAt(end) !== 41) return NaN;
  let count = 0;
  let percentages = 0;
  let hasCommas = false;
  while (count < 4) {
    while (text.charCodeAt(at) === 32) at++;
    const start = at;
    at = readNumber(text, at, count);
    if (at === start) return NaN;
    if (text.charCodeAt(at) === 37) {
      percentages |= 1 << count;
      at++;
    }
    count++;
    const numberEnd = at;
    while (text.charCodeAt(at) === 32) at++;
    if (at === end) break;
    const next = text.charCodeAt(at);
    if (count === 1) hasCommas = next === 44;
    if (hasCommas || count === 3) {
      if (next !== (hasCommas ? 44 : 47)) return NaN;
      at++;
    } else if (at === numberEnd) {
      return NaN;
    }
    if (count === 4) return NaN;
  }
  if (count < 3 || (percentages & 7) !== (isHsl ? 6 : 0)) return NaN;
  const alpha = count === 3 ? 255 : values[3] * (percentages >= 8 ? 2.55 : 255);
  return isHsl ? fromHsl(values[0], values[1], values[2], alpha) : packColor(values[0], values[1], values[2], alpha);
}

/** Puts a decimal number in `values`, and gives its end, or `start` if there is none. */
function readNumber(text: string, start: number, place: number): number {
  const isNegative = text.charCodeAt(start) === 45;
  let at = isNegative ? start + 1 : start;
  let digits = 0;
  let divisor = 0;
  let isComplete = false;
  for (; at - start < 32; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      digits = digits * 10 + (code - 48);
      divisor *= 10;
      isComplete = true;
    } else if (code === 46 && divisor === 0) {
      divisor = 1;
      isComplete = false;
    } else {
      break;
    }
  }
  values[place] = (isNegative ? -digits : digits) / (divisor === 0 ? 1 : divisor);
  return isComplete ? at : start;
}

function fromHsl(degrees: number, saturation: number, lightness: number, alpha: number): number {
  const hue = (degrees - 360 * Math.floor(degrees / 360)) / 30;
  const light = Math.min(Math.max(lightness / 100, 0), 1);
  const swing = Math.min(Math.max(saturation / 100, 0), 1) * Math.min(light, 1 - light);
  return packColor(wave(hue, light, swing), wave(hue + 8, light, swing), wave(hue + 4, light, swing), alpha);
}

/** A channel from 0 to 255, for a hue in twelfths of a turn from that channel's own. */
function wave(twelfths: number, light: number, swing: number): number {
  const place = twelfths >= 12 ? twelfths - 12 : twelfths;
  return 255 * (light - swing * Math.max(-1, Math.min(place - 3, 9 - place, 1)));
}
