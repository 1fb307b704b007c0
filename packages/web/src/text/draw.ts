// `fillText` and `strokeText`.

import { Matrix, finite2 } from "../../../canvas/src/matrix";
import { Part, Setting, type State } from "../../../canvas/src/state";
import { engine } from "../engine";
import type { Surface } from "../surface";
import { type Face, faceOf } from "./faces";
import { layOut, line } from "./layout";
import { stampOf } from "./stamps";

/** Browsers draw text of more pixels than this as paths, which may lie between rows. */
const LARGEST_SNAPPED = 256;
/** From the font's pixels, at the left end of the baseline, to the device's. */
const m = new Matrix();
/** The number, x and y of each stamp of the line. */
const placed: number[] = [];

export function drawText(surface: Surface, text: string, x: number, y: number, maxWidth: number | undefined, isStroked: boolean): void {
  if (!finite2(x, y) || (maxWidth !== undefined && !(maxWidth > 0 && maxWidth < Infinity)) || text === "") return;
  if (engine.residency.isDue()) engine.tidy();
  const isDashed = isStroked && surface.context.state.line.dashes.length > 0;
  if (!isDashed && surface.record(isStroked ? Part.ForStrokes : Part.ForFills) && record(surface, text, x, y, maxWidth ?? Infinity, isStroked)) return;
  const [native, limit] = [surface.borrow().ready(), maxWidth === undefined ? [] : [maxWidth]];
  native[isStroked ? "strokeText" : "fillText"](text, x, y, ...limit);
}

/** Gives whether the engine could take it. */
function record(surface: Surface, text: string, x: number, y: number, maxWidth: number, isStroked: boolean): boolean {
  const [face, { state }] = [faceOf(surface), surface.context];
  layOut(face, text);
  const squeeze = line.width > maxWidth ? maxWidth / line.width : 1;
  m.setTo(state);
  m.multiply(squeeze, 0, 0, 1, x - squeeze * line.width * alignment(face, state), y + face.drop(state.settings[Setting.TextBaseline]));
  const determinant = Math.abs(m.a * m.d - m.b * m.c);
  if (!(determinant > 1e-12 && determinant < 1e12)) return true;

  const look = face.looks.find(m, state, isStroked);
  const shade = isStroked ? shadeOf(state.stroke === null, state.strokeColor) : shadeOf(state.fill === null, state.fillColor);
  // From a stamp's pixels to the device's.
  const a = look.isExact ? 1 : m.a / look.a;
  const b = look.isExact ? 0 : m.b / look.a;
  const c = look.isExact ? 0 : m.c / look.d;
  const d = look.isExact ? 1 : m.d / look.d;
  const isLevel = m.b === 0 && face.size * Math.abs(m.d) <= LARGEST_SNAPPED;
  const stretch = Math.abs(m.a) + Math.abs(m.b) + Math.abs(m.c) + Math.abs(m.d);
  const margin = state.hasEffects() ? Infinity : 2 * face.size + 5 * look.penWidth;
  let length = 0;
  for (let index = 0; index < line.count; index++) {
    const piece = line.pieces[index];
    let left = m.e + m.a * line.starts[index];
    let top = m.f + m.b * line.starts[index];
    const reach = stretch * (piece.width + margin);
    if (left + reach < 0 || top + reach < 0 || left - reach > surface.width || top - reach > surface.height) continue;
    let phase = 0;
    if (look.isExact) {
      // As in browsers, a level baseline is a whole row, and other places are kept to a part of a pixel.
      const across = isLevel ? Math.floor(8 * left) : 2 * Math.round(4 * left);
      const down = isLevel ? 8 * Math.floor(top + 0.5) : 2 * Math.round(4 * top);
      phase = (across & 7) + 8 * (down & 7);
      left = Math.floor(across / 8);
      top = Math.floor(down / 8);
    }
    const stamp = stampOf(face, piece, look, shade, phase);
    if (stamp === undefined) return false;
    if (stamp.picture === null) continue;
    engine.residency.use(stamp.picture);
    placed[length++] = stamp.picture.id;
    placed[length++] = left + a * stamp.left + c * stamp.top;
    placed[length++] = top + b * stamp.left + d * stamp.top;
  }
  const { commands } = engine;
  const at = commands.drawStamps(isStroked, a, b, c, d, length);
  const { ints, floats } = commands;
  for (let index = 0; index < length; index += 3) {
    ints[at + index] = placed[index];
    floats[at + index + 1] = placed[index + 1];
    floats[at + index + 2] = placed[index + 2];
  }
  return true;
}

/** The share of a line that is left of its x. */
function alignment(face: Face, state: State): number {
  const align = state.settings[Setting.TextAlign];
  return align === "center" ? 0.5 : align === "right" || align === (face.isRightToLeft ? "start" : "end") ? 1 : 0;
}

function shadeOf(isColor: boolean, color: number): number {
  return isColor ? (54 * (color & 255) + 183 * ((color >> 8) & 255) + 19 * ((color >> 16) & 255)) >> 13 : 3;
}
