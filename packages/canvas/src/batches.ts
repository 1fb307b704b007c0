import { fromHex } from "./color";
import { Commands } from "./commands";
import { State } from "./state";

/** The numbers that describe a disc, a sprite, and a sprite's piece of its image. */
export const DISC: number = 3;
export const SPRITE: number = 5;
export const SOURCE: number = 4;

/** A batch is sent in parts of this many, which stay in the processor's cache. */
const PART: number = 2048;

/** What `fillDiscs` and `fillGlows` take besides the discs. */
export interface DiscOptions {
  /** A colour for each, as `0xRRGGBBAA` on the web and `0xAARRGGBB` in ArkTS. Without it, all have the fill style. */
  colors?: Uint32Array;
}

/** What `drawSprites` takes besides the sprites. */
export interface SpriteOptions {
  /** For each, the x, y, width and height of its piece of the image. Without it, each is the whole image. */
  sources?: Float32Array;
  /** A colour for each to be multiplied by, written as for discs. Where the browser draws, only its alpha counts. */
  tints?: Uint32Array;
}

/** A shadow, a filter or an operator but source-over (0) and addition (8) takes a batch as one shape. */
export function partSize(state: State, count: number): number {
  return state.hasEffects() || (state.operator !== 0 && state.operator !== 8) ? count : PART;
}

/** Throws unless `array` has `each` numbers for every one of `count` things. */
export function checkLength(name: string, length: number, count: number, each: number): void {
  if (length < count * each) throw new RangeError(`${name} has ${length} numbers, but ${count} items need ${count * each}`);
}

/** How many things of `each` numbers an array holds. It throws if one is cut short. */
export function countItems(name: string, length: number, each: number): number {
  if (length % each !== 0) throw new RangeError(`${name} has ${length} numbers, which is not ${each} for each`);
  return length / each;
}

/** Packs a colour that is given as `0xRRGGBBAA`, or with its alpha first. */
function packed(color: number, isAlphaFirst: boolean): number {
  return fromHex(isAlphaFirst ? (color << 8) | (color >>> 24) : color);
}

/** Writes the discs from `start` up to `end`. Without `colors`, each has `color`. */
export function writeDiscs(
  commands: Commands, discs: Float32Array, colors: Uint32Array | null, color: number, isSoft: boolean, start: number, end: number,
  isAlphaFirst: boolean = false,
): void {
  let at = commands.fillDiscs(isSoft, 4 * (end - start));
  const floats = commands.floats;
  const ints = commands.ints;
  for (let index = start; index < end; index++, at += 4) {
    floats[at] = discs[DISC * index];
    floats[at + 1] = discs[DISC * index + 1];
    floats[at + 2] = discs[DISC * index + 2];
    ints[at + 3] = colors === null ? color : packed(colors[index], isAlphaFirst);
  }
}

/** An image that the engine holds. */
export interface HeldImage {
  id: number;
  /** Its size in the coordinates of its source, and how many pixels it has to each of those. */
  width: number;
  height: number;
  scaleX: number;
  scaleY: number;
}

/** Writes the sprites from `start` up to `end`. Without `sources`, each shows the whole image. */
export function writeSprites(
  commands: Commands, image: HeldImage, sprites: Float32Array, sources: Float32Array | null, tints: Uint32Array | null, start: number, end: number,
  isAlphaFirst: boolean = false,
): void {
  let at = commands.drawSprites(image.id, 10 * (end - start));
  const floats = commands.floats;
  const ints = commands.ints;
  for (let index = start; index < end; index++, at += 10) {
    for (let field = 0; field < SPRITE; field++) floats[at + field] = sprites[SPRITE * index + field];
    floats[at + 5] = sources === null ? 0 : sources[SOURCE * index] * image.scaleX;
    floats[at + 6] = sources === null ? 0 : sources[SOURCE * index + 1] * image.scaleY;
    floats[at + 7] = (sources === null ? image.width : sources[SOURCE * index + 2]) * image.scaleX;
    floats[at + 8] = (sources === null ? image.height : sources[SOURCE * index + 3]) * image.scaleY;
    ints[at + 9] = tints === null ? -1 : packed(tints[index], isAlphaFirst);
  }
}
