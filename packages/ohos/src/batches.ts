// The calls that go beyond Canvas: many discs or sprites at once, and filters over what has been drawn.

import {
  DISC, DiscOptions, SOURCE, SPRITE, SpriteOptions, checkLength, countItems, partSize, writeDiscs, writeSprites,
} from "../../canvas/src/batches";
import { Filter } from "../../canvas/src/filter";
import { BloomOptions, WaveOptions, bloomFilter, waveFilter } from "../../canvas/src/passes";
import { Path } from "../../canvas/src/path";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { ImageBitmap } from "./images";
import { CanvasRenderer } from "./renderer";
import { Surface } from "./surface";

/** @internal It throws for a context of the system's. */
export function surfaceOf(caller: string, context: CanvasRenderer): Surface {
  if (!(context instanceof CanvasRenderer)) throw new TypeError(`${caller} needs a context that is imported from 'emberloop'`);
  return context.surface;
}

/**
 * Fills many discs, each of which is three numbers: its x, its y and its radius. They follow the
 * transform, clip, global alpha and operator. To draw only some, pass a `subarray`.
 */
export function fillDiscs(context: CanvasRenderer, discs: Float32Array, options: DiscOptions = {}): void {
  fill(surfaceOf("fillDiscs", context), discs, options, false);
}

/** The same, but each is a soft light that fades to its rim. It needs `colors`, or a fill style that is a colour. */
export function fillGlows(context: CanvasRenderer, discs: Float32Array, options: DiscOptions = {}): void {
  fill(surfaceOf("fillGlows", context), discs, options, true);
}

function fill(surface: Surface, discs: Float32Array, options: DiscOptions, isSoft: boolean): void {
  const count = countItems("discs", discs.length, DISC);
  const colors = options.colors ?? null;
  if (colors !== null) checkLength("colors", colors.length, count, 1);
  surface.prepare(Part.ForImages);
  const state = surface.context.state;
  if (colors === null && state.fill !== null) {
    const disc = new Path(true, 4);
    for (let at = 0; at < discs.length; at += DISC) {
      disc.clear();
      if (discs[at + 2] > 0) disc.arc(discs[at], discs[at + 1], discs[at + 2], 0, 2 * Math.PI, false);
      surface.recorder.fill(disc, false);
    }
    return;
  }
  for (let start = 0, size = partSize(state, count); start < count; start += size) {
    writeDiscs(engine.commands, discs, colors, state.fillColor, isSoft, start, Math.min(start + size, count), true);
  }
}

/**
 * Draws many pieces of one image. Each sprite is five numbers: the x and y of its centre, its width,
 * its height, and its clockwise rotation in radians. A negative size flips it. Sources are in the image's pixels.
 */
export function drawSprites(context: CanvasRenderer, image: ImageBitmap | PixelMap, sprites: Float32Array, options: SpriteOptions = {}): void {
  const surface = surfaceOf("drawSprites", context);
  const count = countItems("sprites", sprites.length, SPRITE);
  const sources = options.sources ?? null;
  const tints = options.tints ?? null;
  if (sources !== null) checkLength("sources", sources.length, count, SOURCE);
  if (tints !== null) checkLength("tints", tints.length, count, 1);
  const pixels = context.pictureIn(image)?.pixels;
  if (pixels === undefined) return;
  surface.prepare(Part.ForImages);
  pixels.hold();
  for (let start = 0, size = partSize(surface.context.state, count); start < count; start += size) {
    writeSprites(engine.commands, pixels, sprites, sources, tints, start, Math.min(start + size, count), true);
  }
}

/** Makes the bright parts of what has been drawn glow, within the clip. Later drawing stays sharp. */
export function bloom(context: CanvasRenderer, options: BloomOptions = {}): void {
  const surface = surfaceOf("bloom", context);
  apply(surface, bloomFilter(options, surface.recorder.scale));
}

/** Shifts what has been drawn along sine waves, within the clip, as water or hot air does. */
export function wave(context: CanvasRenderer, options: WaveOptions = {}): void {
  const surface = surfaceOf("wave", context);
  apply(surface, waveFilter(options, surface.recorder.scale));
}

function apply(surface: Surface, filter: Filter): void {
  surface.prepare(Part.Clip);
  filter.write(engine.commands, engine.commands.applyFilter(filter.words()));
}
