// Pixels that scripts read and write.

import { LengthMetricsUnit } from "@kit.ArkUI";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { Pixels, checkSize } from "./picture";
import { Surface } from "./surface";
import { scaleOf, wholePixels } from "./units";

/** Straight RGBA, row by row. */
export class ImageData {
  readonly data: Uint8ClampedArray;
  /** In px, whatever unit it was made with. */
  readonly width: number;
  readonly height: number;

  /** Without `data` it is transparent. */
  constructor(width: number, height: number, data?: Uint8ClampedArray, unit?: LengthMetricsUnit) {
    this.width = Math.max(wholePixels(width, scaleOf(unit)), 0);
    this.height = Math.max(wholePixels(height, scaleOf(unit)), 0);
    checkSize("an ImageData", this.width, this.height);
    this.data = data ?? new Uint8ClampedArray(4 * this.width * this.height);
  }
}

/** Blank pixels. */
export function newImageData(width: number, height: number): ImageData {
  return new ImageData(width, height, undefined, LengthMetricsUnit.PX);
}

/** A rectangle of a surface, in its units. What lies outside it is transparent. */
export function readPixels(surface: Surface, sx: number, sy: number, sw: number, sh: number): ImageData {
  const scale = surface.recorder.scale;
  const width = Math.abs(wholePixels(sw, scale));
  const height = Math.abs(wholePixels(sh, scale));
  const x = wholePixels(sx, scale) - (sw < 0 ? width : 0);
  const y = wholePixels(sy, scale) - (sh < 0 ? height : 0);
  const left = Math.max(x, 0);
  const top = Math.max(y, 0);
  const columns = Math.min(x + width, surface.width) - left;
  const rows = Math.min(y + height, surface.height) - top;
  if (!(columns > 0 && rows > 0)) return newImageData(width, height);
  const colors = surface.base().read(left, top, columns, rows);
  if (columns === width && rows === height) return new ImageData(width, height, new Uint8ClampedArray(colors.buffer), LengthMetricsUnit.PX);
  const out = newImageData(width, height);
  const words = new Int32Array(out.data.buffer);
  for (let row = 0; row < rows; row++) words.set(colors.subarray(row * columns, (row + 1) * columns), (top - y + row) * width + left - x);
  return out;
}

/**
 * Replaces a rectangle by a part of `source`, whose corner goes at (x, y). All are px. As in ArkUI,
 * the transform and the clip apply.
 */
export function writePixels(surface: Surface, source: ImageData, x: number, y: number, part: number[]): void {
  if (source.data.length < 4 * source.width * source.height) {
    throw new RangeError(`putImageData: ${source.width}x${source.height} px need ${4 * source.width * source.height} bytes, not ${source.data.length}`);
  }
  const state = surface.context.state;
  const isPlain = state.clip === null && state.a === 1 && state.b === 0 && state.c === 0 && state.d === 1 && state.e === 0 && state.f === 0;
  const left = Math.max(Math.min(part[0], part[0] + part[2]), 0);
  const top = Math.max(Math.min(part[1], part[1] + part[3]), 0);
  const width = Math.min(Math.max(part[0], part[0] + part[2]), source.width) - left;
  const height = Math.min(Math.max(part[1], part[1] + part[3]), source.height) - top;
  if (!(width > 0 && height > 0)) return;
  const bytes = source.data.byteOffset % 4 === 0 ? source.data : source.data.slice();
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, source.width * source.height).subarray(top * source.width + left);
  if (isPlain) putRows(surface, words, source.width, x, y, width, height);
  else drawRows(surface, words, source.width, x, y, width, height);
}

function copyRows(from: Int32Array, stride: number, width: number, height: number, to: Int32Array, at: number): void {
  if (width === stride) to.set(from.subarray(0, width * height), at);
  else for (let row = 0; row < height; row++) to.set(from.subarray(row * stride, row * stride + width), at + row * width);
}

function putRows(surface: Surface, words: Int32Array, stride: number, x: number, y: number, width: number, height: number): void {
  const left = Math.max(x, 0);
  const columns = Math.min(x + width, surface.width) - left;
  const bottom = Math.min(y + height, surface.height);
  if (!(columns > 0)) return;
  surface.prepare(0);
  const strip = Math.ceil(32768 / columns);
  for (let top = Math.max(y, 0); top < bottom; top += strip) {
    const rows = Math.min(strip, bottom - top);
    const at = engine.commands.putPixels(left, top, columns, rows * columns);
    copyRows(words.subarray((top - y) * stride + left - x), stride, columns, rows, engine.commands.ints, at);
  }
}

function drawRows(surface: Surface, words: Int32Array, stride: number, x: number, y: number, width: number, height: number): void {
  const image = new Pixels(false, width, height);
  const colors = new Int32Array(width * height);
  copyRows(words, stride, width, height, colors, 0);
  image.park(colors, false);
  surface.preparePlain(0);
  engine.commands.setSmoothing(false);
  surface.context.dirty |= Part.Smoothing;
  const k = 1 / surface.recorder.scale;
  engine.commands.hardClearRect(x * k, y * k, width * k, height * k);
  engine.commands.hardImage(image.hold(), 0, 0, width, height, x * k, y * k, width * k, height * k);
  image.free();
}
