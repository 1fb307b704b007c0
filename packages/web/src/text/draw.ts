// `fillText` and `strokeText`.

import { OPERATORS } from "../../../canvas/src/commands";
import { Matrix, finite2 } from "../../../canvas/src/matrix";
import { Part, Setting, type State } from "../../../canvas/src/state";
import { engine } from "../engine";
import type { Surface } from "../surface";
import { type Face, Ink, faceOf } from "./faces";
import { layOut, line } from "./layout";
import type { Look } from "./looks";
import { stampOf } from "./stamps";

/** Browsers draw text of more pixels than this as paths, which may lie between rows. */
const LARGEST_SNAPPED = 256;
/** The `shadowBlur` from which a shadow is placed only to half a pixel, and the most that is kept as stamps. */
const [SOFT_BLUR, WIDEST_BLUR] = [4, 64];
/** The operators by which a shadow can be drawn piece by piece. */
const PILING = ["source-over", "lighter"];
/** From the font's pixels, at the left end of the baseline, to the device's. */
const m = new Matrix();
/** The number, x and y of each stamp of the line, and of its shadow. */
const [letters, shadows]: number[][] = [[], []];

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
  if (face === null) return false;
  layOut(face, text);
  const squeeze = line.width > maxWidth ? maxWidth / line.width : 1;
  m.setTo(state);
  m.multiply(squeeze, 0, 0, 1, x - squeeze * line.width * alignment(face, state), y + face.drop(state.settings[Setting.TextBaseline]));
  const determinant = Math.abs(m.a * m.d - m.b * m.c);
  if (!(determinant > 1e-12 && determinant < 1e12)) return true;

  const look = face.looks.find(m, state, isStroked);
  const isColor = (isStroked ? state.stroke : state.fill) === null;
  const color = isStroked ? state.strokeColor : state.fillColor;
  const length = place(surface, face, look, isColor ? shadeOf(color) : 3, letters);
  if (length < 0) return false;
  if (isColor && state.hasEffects()) castShadow(surface, face, look, color, isStroked);
  write(look, isStroked, letters, length);
  return true;
}

/** Draws the line's shadow from stamps too, as Chromium does, where that spares the engine a blur. */
function castShadow(surface: Surface, face: Face, look: Look, color: number, isStroked: boolean): void {
  const [{ commands }, { context }] = [engine, surface];
  const { shadowColor, shadowBlur, shadowX, shadowY, filter, operator } = context.state;
  if (!look.isExact || filter !== null || shadowBlur > WIDEST_BLUR || !PILING.includes(OPERATORS[operator])) return;
  for (let index = 0; index < line.count; index++) if (line.pieces[index].ink === Ink.Colored) return;
  m.e += shadowX;
  m.f += shadowY;
  const length = place(surface, face, look.blurred(shadowBlur), shadeOf(shadowColor), shadows);
  if (length < 0) return;
  commands.setShadow(0, 0, 0, 0);
  context.dirty |= Part.Shadow;
  setColor(isStroked, (shadowColor & 0xffffff) | (Math.round(((shadowColor >>> 24) * (color >>> 24)) / 255) << 24));
  write(look, isStroked, shadows, length);
  setColor(isStroked, color);
}

function setColor(isStroked: boolean, color: number): void {
  if (isStroked) engine.commands.setStrokeColor(color);
  else engine.commands.setFillColor(color);
}

/** Puts the line's stamps in `placed`, and gives how many numbers that took, or -1 if the browser must draw them. */
function place(surface: Surface, face: Face, look: Look, shade: number, placed: number[]): number {
  const isLevel = m.b === 0 && face.size * Math.abs(m.d) <= LARGEST_SNAPPED;
  const stretch = Math.abs(m.a) + Math.abs(m.b) + Math.abs(m.c) + Math.abs(m.d);
  const margin = surface.context.state.hasEffects() ? Infinity : 2 * face.size + 5 * look.penWidth;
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
      const across = look.blur >= SOFT_BLUR ? 4 * Math.round(2 * left) : isLevel ? Math.floor(8 * left) : 2 * Math.round(4 * left);
      const down = isLevel ? 8 * Math.floor(top + 0.5) : 2 * Math.round(4 * top);
      phase = (across & 7) + 8 * (down & 7);
      left = Math.floor(across / 8);
      top = Math.floor(down / 8);
    }
    const stamp = stampOf(face, piece, look, shade, phase);
    if (stamp === undefined) return -1;
    if (stamp.picture === null) continue;
    engine.residency.use(stamp.picture);
    placed[length++] = stamp.picture.id;
    placed[length++] = left + (look.isExact ? stamp.left : (m.a / look.a) * stamp.left + (m.c / look.d) * stamp.top);
    placed[length++] = top + (look.isExact ? stamp.top : (m.b / look.a) * stamp.left + (m.d / look.d) * stamp.top);
  }
  return length;
}

function write(look: Look, isStroked: boolean, placed: number[], length: number): void {
  const { commands } = engine;
  const at = look.isExact
    ? commands.drawStamps(isStroked, 1, 0, 0, 1, length)
    : commands.drawStamps(isStroked, m.a / look.a, m.b / look.a, m.c / look.d, m.d / look.d, length);
  const { ints, floats } = commands;
  for (let index = 0; index < length; index += 3) {
    ints[at + index] = placed[index];
    floats[at + index + 1] = placed[index + 1];
    floats[at + index + 2] = placed[index + 2];
  }
}

/** The share of a line that is left of its x. */
function alignment(face: Face, state: State): number {
  const align = state.settings[Setting.TextAlign];
  return align === "center" ? 0.5 : align === "right" || align === (face.isRightToLeft ? "start" : "end") ? 1 : 0;
}

function shadeOf(color: number): number {
  return (54 * (color & 255) + 183 * ((color >> 8) & 255) + 19 * ((color >> 16) & 255)) >> 13;
}
