// Has the browser rasterise pieces of text, and sends them to the engine.

import { JOINS } from "../../../canvas/src/state";
import { engine } from "../engine";
import { type NativeContext, newScratch, wordsOf } from "../native";
import { Picture } from "../picture";
import { type Face, Ink, type Piece, SCRATCH_HEIGHT, SCRATCH_WIDTH, noteEntry } from "./faces";
import type { Look } from "./looks";

/** A piece of more pixels is left to the browser. */
const [LONGEST_SIDE, MOST_PIXELS] = [8192, 1 << 22];

/** A piece in one look, shade and place between pixels. */
export class Stamp {
  /** Null if it has no ink. `left` and `top` are from the whole pixel that its origin is in. */
  constructor(readonly picture: Picture | null, readonly left: number, readonly top: number) {}
}

/**
 * The stamp for a piece, or undefined if the browser must draw it.
 *
 * `phase` is where its origin lies within a pixel: eighths across, plus eight for each eighth down.
 * `shade` is the text's brightness from 0 to 7, by which a browser makes it thicker or thinner.
 */
export function stampOf(face: Face, piece: Piece, look: Look, shade: number, phase: number): Stamp | undefined {
  const key = (look.number * 8 + (piece.ink === Ink.Colored ? 0 : shade)) * 64 + phase;
  const known = piece.stamps.get(key);
  if (known !== undefined && (known.picture === null || known.picture.id !== 0)) return known;
  const stamp = piece.ink === Ink.Mixed ? undefined : rasterize(face, piece, look, shade, phase, known);
  if (stamp !== undefined) piece.stamps.set(key, stamp);
  noteEntry();
  return stamp;
}

function rasterize(face: Face, piece: Piece, look: Look, shade: number, phase: number, old: Stamp | undefined): Stamp | undefined {
  if (piece.right <= piece.left || piece.bottom <= piece.top) return new Stamp(null, 0, 0);
  const { a, b, c, d, penWidth, pen, blur } = look;
  // Browsers measure ink only roughly, and Firefox that of each direction's run as if it began the line.
  const margin = 0.15 * face.size + (penWidth / 2) * (pen.join === 0 ? Math.min(pen.miterLimit, 10) : 1);
  const [x0, x1] = [Math.min(piece.left, 0) - margin, Math.max(piece.right, piece.width) + margin];
  const [y0, y1] = [piece.top - margin, piece.bottom + margin];
  const border = 3 + Math.ceil(1.5 * blur);
  const left = Math.floor(Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1)) - border;
  const top = Math.floor(Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1)) - border;
  const width = Math.ceil(Math.abs(a) * (x1 - x0) + Math.abs(c) * (y1 - y0)) + 2 * border + 2;
  const height = Math.ceil(Math.abs(b) * (x1 - x0) + Math.abs(d) * (y1 - y0)) + 2 * border + 2;
  if (!(Math.max(width, height) <= LONGEST_SIDE && width * height <= MOST_PIXELS)) return undefined;

  const isSmall = width <= SCRATCH_WIDTH && height <= SCRATCH_HEIGHT;
  const context = isSmall ? face.scratch() : newScratch(width, height);
  if (!isSmall) face.applyTo(context, null);
  const paint = (color: string): Int32Array => {
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    // Of a shadow, the text itself is out of the picture.
    const shadowOffsetX = blur > 0 ? width : 0;
    Object.assign(context, { shadowColor: blur > 0 ? color : "transparent", shadowBlur: blur, shadowOffsetX });
    // The least turn keeps the browser from fitting glyphs to pixels that will be resampled.
    context.setTransform(a, look.isExact ? b : 2e-3 * a, c, d, (phase % 8) / 8 - left - shadowOffsetX, (phase >> 3) / 8 - top);
    write(context, piece.text, look, color);
    return wordsOf(context.getImageData(0, 0, width, height));
  };
  if (piece.ink === Ink.Unknown) piece.ink = inkOf(paint);
  const grey = 32 * shade + 16;
  const pixels = piece.ink === Ink.Mixed ? undefined : paint(`rgb(${grey},${grey},${grey})`);
  if (!isSmall) context.canvas.width = 0;
  if (pixels === undefined) return undefined;

  // The edges of a picture that is resampled must fall where there is no ink.
  const box = inkedBox(pixels, width, look.isExact ? 0 : 2);
  if (box === null) return new Stamp(null, 0, 0);
  const [columns, rows] = [box.right - box.left, box.bottom - box.top];
  for (let row = 0; row < rows; row++) {
    const from = (box.top + row) * width + box.left;
    pixels.copyWithin(row * columns, from, from + columns);
  }
  // The residency learns from the same picture coming back.
  const picture = old?.picture?.columns === columns && old.picture.rows === rows ? old.picture : new Picture(columns, rows);
  picture.set(pixels.subarray(0, columns * rows));
  if (piece.ink !== Ink.Colored) engine.commands.makeMask(picture.id);
  return new Stamp(picture, left + box.left, top + box.top);
}

function write(context: NativeContext, text: string, { penWidth, pen }: Look, color: string): void {
  if (penWidth === 0) {
    context.fillStyle = color;
    context.fillText(text, 0, 0);
  } else {
    Object.assign(context, { strokeStyle: color, lineWidth: penWidth, lineJoin: JOINS[pen.join], miterLimit: pen.miterLimit });
    context.strokeText(text, 0, 0);
  }
}

/** Finds by drawing a piece in two colours whether it takes them. */
function inkOf(paint: (color: string) => Int32Array): Ink {
  const isSolid = (pixel: number): boolean => pixel >>> 24 >= 96;
  const magenta = paint("#f0f");
  if (!magenta.some((pixel) => isSolid(pixel) && (pixel & 0xe0e0e0) !== 0xe000e0)) return Ink.Plain;
  const green = paint("#0f0");
  return magenta.some((pixel, index) => isSolid(pixel) && ((pixel ^ green[index]) & 0x808080) === 0x808080) ? Ink.Mixed : Ink.Colored;
}

function inkedBox(pixels: Int32Array, width: number, margin: number): { left: number; top: number; right: number; bottom: number } | null {
  const height = pixels.length / width;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (pixels[at] >>> 24 === 0) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  if (right === 0) return null;
  return { left: Math.max(left - margin, 0), top: Math.max(top - margin, 0), right: Math.min(right + margin, width), bottom: Math.min(bottom + margin, height) };
}
