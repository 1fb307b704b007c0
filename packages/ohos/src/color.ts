// Colours, as ArkUI reads them. What it would ignore is read as CSS.

import native from "libemberloop.so";
import { fromHex, parseColor } from "../../canvas/src/color";
import { Platform } from "../../canvas/src/context";

const MOST_REMEMBERED: number = 2048;
/** A longer text has a computed fraction, and is seldom seen again. */
const LONGEST_REMEMBERED: number = 28;

class ArkPlatform implements Platform {
  readColor(text: string): number {
    return native.parseColor(text);
  }

  hasFilter(): boolean {
    return false;
  }
}

export const PLATFORM: Platform = new ArkPlatform();

/** The packed colours of texts that have been read. */
export const knownColors: Map<string, number> = new Map<string, number>();

/** A packed colour from `0xAARRGGBB`, in which no alpha stands for opaque. */
export function fromNumber(argb: number): number {
  return fromHex((argb << 8) | ((argb >>> 24) || 255));
}

/** `0xAARRGGBB` from a packed colour. */
export function toNumber(color: number): number {
  const rgba = fromHex(color);
  return ((rgba >>> 8) | (rgba << 24)) >>> 0;
}

/** A packed colour, or NaN. */
export function colorOf(text: string): number {
  if (text.length > LONGEST_REMEMBERED) return parseColor(text, PLATFORM);
  let color = knownColors.get(text);
  if (color === undefined) {
    color = read(text.trim());
    if (knownColors.size >= MOST_REMEMBERED) knownColors.clear();
    knownColors.set(text, color);
  }
  return color;
}

// arkui_ace_engine: frameworks/core/components/common/properties/color.cpp
function read(text: string): number {
  const first = text.charCodeAt(0);
  if (first === 35 && (text.length === 5 || text.length === 9)) {
    const afterAlpha = text.length === 5 ? 2 : 3;
    return parseColor(`#${text.slice(afterAlpha)}${text.slice(1, afterAlpha)}`, PLATFORM);
  }
  if (first >= 48 && first <= 57 && Number.isInteger(Number(text))) return fromNumber(Number(text));
  return parseColor(text === "green" ? "#0f0" : text === "gray" ? "#c0c0c0" : text, PLATFORM);
}
