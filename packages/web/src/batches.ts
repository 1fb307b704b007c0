// Many discs or sprites in one call.

import {
  DISC, type DiscOptions, SOURCE, SPRITE, type SpriteOptions, checkLength, countItems, partSize, writeDiscs, writeSprites,
} from "../../canvas/src/batches";
import { colorText, fromHex } from "../../canvas/src/color";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { type AnyContext, checkContext, recordOn } from "./extras";
import { afterDrawing } from "./images";
import { kindOf } from "./native";
import { pictureOf } from "./sources";

function checkArray(name: string, array: unknown, kind: string): void {
  if (kindOf(array) !== kind) throw new TypeError(`${name} must be a ${kind}, not ${kindOf(array)}`);
}

/**
 * Fills many discs, each of which is three numbers: its x, its y and its radius. They follow the
 * transform, clip, global alpha and operator. To draw only some, pass a `subarray`.
 */
export function fillDiscs(context: AnyContext, discs: Float32Array, options: DiscOptions = {}): void {
  fill(context, discs, options, false);
}

/** The same, but each is a soft light that fades to its rim. It needs `colors`, or a fill style that is a colour. */
export function fillGlows(context: AnyContext, discs: Float32Array, options: DiscOptions = {}): void {
  fill(context, discs, options, true);
}

function fill(context: AnyContext, discs: Float32Array, { colors }: DiscOptions, glow: boolean): void {
  checkContext(glow ? "fillGlows" : "fillDiscs", context);
  checkArray("discs", discs, "Float32Array");
  const count = countItems("discs", discs.length, DISC);
  if (colors !== undefined) {
    checkArray("colors", colors, "Uint32Array");
    checkLength("colors", colors.length, count, 1);
  }
  const state = recordOn(context, Part.ForImages)?.context.state;
  if (state !== undefined && (colors !== undefined || state.fill === null)) {
    for (let start = 0, size = partSize(state, count); start < count; start += size) {
      writeDiscs(engine.commands, discs, colors ?? null, state.fillColor, glow, start, Math.min(start + size, count));
    }
    return;
  }
  const style = context.fillStyle;
  for (let index = 0; index < count; index++) {
    const [x, y, radius] = [discs[DISC * index], discs[DISC * index + 1], discs[DISC * index + 2]];
    if (!(radius > 0 && Number.isFinite(x + y + radius))) continue;
    const color = colors === undefined ? style : colorText(fromHex(colors[index]));
    context.fillStyle = glow && typeof color === "string" ? glowOf(context, x, y, radius, color) : color;
    const disc = new Path2D();
    disc.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill(disc);
  }
  context.fillStyle = style;
}

function glowOf(context: AnyContext, x: number, y: number, radius: number, color: string): CanvasGradient {
  const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
  for (let offset = 0; offset <= 1; offset += 0.125) {
    gradient.addColorStop(offset, `color-mix(in srgb, ${color} ${Math.max(100 * (1 - offset * offset) ** 3, 0.01)}%, transparent)`);
  }
  return gradient;
}

/**
 * Draws many pieces of one image. Each sprite is five numbers: the x and y of its centre, its width,
 * its height, and its clockwise rotation in radians. A negative size flips it.
 */
export function drawSprites(context: AnyContext, image: CanvasImageSource, sprites: Float32Array, { sources, tints }: SpriteOptions = {}): void {
  checkContext("drawSprites", context);
  checkArray("sprites", sprites, "Float32Array");
  const count = countItems("sprites", sprites.length, SPRITE);
  for (const [name, array, kind, each] of [["sources", sources, "Float32Array", SOURCE], ["tints", tints, "Uint32Array", 1]] as const) {
    if (array === undefined) continue;
    checkArray(name, array, kind);
    checkLength(name, array.length, count, each);
  }
  const surface = recordOn(context, Part.ForImages);
  const picture = surface === undefined ? null : pictureOf(image, surface, () => 1);
  if (picture === undefined) return;
  if (surface !== undefined && picture !== null && engine.selected === surface) {
    for (let start = 0, size = partSize(surface.context.state, count); start < count; start += size) {
      writeSprites(engine.commands, picture, sprites, sources ?? null, tints ?? null, start, Math.min(start + size, count));
    }
    return afterDrawing(surface, image);
  }
  for (let index = 0; index < count; index++) {
    const [x, y, width, height, rotation] = sprites.subarray(SPRITE * index);
    if (!Number.isFinite(x + y + width + height + rotation)) continue;
    context.save();
    context.translate(x, y);
    context.rotate(rotation);
    context.scale(width, height);
    if (tints !== undefined) context.globalAlpha *= (tints[index] & 255) / 255;
    if (sources === undefined) context.drawImage(image, -0.5, -0.5, 1, 1);
    else context.drawImage(image, sources[SOURCE * index], sources[SOURCE * index + 1], sources[SOURCE * index + 2], sources[SOURCE * index + 3], -0.5, -0.5, 1, 1);
    context.restore();
  }
}
