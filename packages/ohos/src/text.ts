// Drawing and measuring text.

import native from "libemberloop.so";
import { Part, Setting } from "../../canvas/src/state";
import { BASELINES } from "./commands";
import { engine } from "./engine";
import { DEFAULT_FONT, fontOf } from "./font";
import { Surface } from "./surface";

const MOST_REMEMBERED: number = 1024;
const NO_LIMIT: number = 3e38;

/** What the engine measured of each font and text. */
const measured: Map<string, number[]> = new Map<string, number[]>();

/** The share of a text's width that is left of its x. */
function alignment(settings: string[]): number {
  const align = settings[Setting.TextAlign];
  if (align === "center") return 0.5;
  const isRtl = settings[Setting.Direction] === "rtl";
  return align === "right" || align === (isRtl ? "start" : "end") ? 1 : 0;
}

function writeText(at: number, text: string): void {
  const ints = engine.commands.ints;
  for (let index = 0; index < text.length; index++) ints[at + index] = text.charCodeAt(index);
}

export function drawText(surface: Surface, text: string, x: number, y: number, maxWidth: number | undefined, isStroked: boolean): void {
  if (typeof text !== "string" || text === "") return;
  surface.prepare(isStroked ? Part.ForStrokes : Part.ForFills);
  const commands = engine.commands;
  const settings = surface.context.state.settings;
  if (settings !== surface.textSettings) {
    surface.textSettings = settings;
    const scale = surface.recorder.scale;
    const font = fontOf(settings[Setting.Font], DEFAULT_FONT);
    const families = font.families();
    const spacing = parseFloat(settings[Setting.LetterSpacing]) / scale;
    const isRtl = settings[Setting.Direction] === "rtl";
    writeText(commands.setFont(font.size / scale, font.weight, font.isItalic, spacing, isRtl, families.length), families);
  }
  const limit = maxWidth === undefined || !(maxWidth < NO_LIMIT) ? NO_LIMIT : maxWidth;
  writeText(commands.drawText(isStroked, alignment(settings), BASELINES.indexOf(settings[Setting.TextBaseline]), x, y, limit, text.length), text);
}

function measure(settings: string[], text: string): number[] {
  const font = fontOf(settings[Setting.Font], DEFAULT_FONT);
  const key = `${font.text}${font.families()}${settings[Setting.LetterSpacing]} ${text}`;
  let sizes = measured.get(key);
  if (sizes === undefined) {
    sizes = native.measure(text, font.families(), font.size, font.weight, font.isItalic, parseFloat(settings[Setting.LetterSpacing]));
    if (measured.size >= MOST_REMEMBERED) measured.clear();
    if (text.length < 256) measured.set(key, sizes);
  }
  return sizes;
}

// arkui_ace_engine: frameworks/core/components_ng/pattern/canvas/custom_paint_paint_method.cpp
export function measureText(surface: Surface, text: string): TextMetrics {
  const settings = surface.context.state.settings;
  const sizes = measure(settings, text).map((pixels: number) => pixels / surface.recorder.scale);
  const ascent = sizes[2];
  const descent = sizes[3];
  // How far the text's own baseline is above the one that it is placed by, in the order of `BASELINES`.
  const rise = [0, -ascent, (descent - ascent) / 2, descent, descent, 0.8 * descent - ascent][BASELINES.indexOf(settings[Setting.TextBaseline])];
  const left = alignment(settings) * sizes[0];
  return {
    width: sizes[0],
    height: sizes[1],
    actualBoundingBoxLeft: left - sizes[4],
    actualBoundingBoxAscent: rise - sizes[5],
    actualBoundingBoxRight: sizes[6] - left,
    actualBoundingBoxDescent: sizes[7] - rise,
    fontBoundingBoxAscent: ascent + rise,
    fontBoundingBoxDescent: descent - rise,
    emHeightAscent: ascent + rise,
    emHeightDescent: descent - rise,
    alphabeticBaseline: rise,
    hangingBaseline: rise + 0.8 * ascent,
    ideographicBaseline: rise - descent,
  };
}
