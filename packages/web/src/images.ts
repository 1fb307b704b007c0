// `drawImage` and `createPattern`.

import { asFloat, finite4 } from "../../canvas/src/matrix";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { nativeContext, newCanvas } from "./native";
import { Tile, newPattern } from "./paints";
import type { Picture } from "./picture";
import { pictureOf } from "./sources";
import { type Surface, surfaces } from "./surface";
import { isVector, mayBeUnsized } from "./vectors";

/** The call that is under way, for `zoom`: a closure for each would cost more than the rest of it. */
const call = { surface: null as Surface | null, count: 0, sw: 0, sh: 0, width: 0, height: 0 };

function zoom(wholeWidth: number, wholeHeight: number): number {
  if (call.count !== 5 && mayBeUnsized(wholeWidth, wholeHeight)) return NaN;
  const { a, b, c, d } = (call.surface as Surface).context.state;
  const across = call.count === 3 ? 1 : call.width / (call.count === 5 ? wholeWidth : call.sw);
  const down = call.count === 3 ? 1 : call.height / (call.count === 5 ? wholeHeight : call.sh);
  return Math.max(Math.abs(across) * Math.hypot(a, b), Math.abs(down) * Math.hypot(c, d)) || 1;
}

/** `count` is that of the call's arguments: with 3 there is no size, and with 5 no source rectangle. */
export function drawImage(
  surface: Surface, source: CanvasImageSource, count: number,
  sx: number, sy: number, sw: number, sh: number, x: number, y: number, width: number, height: number,
): void {
  let picture: Picture | null | undefined = null;
  if (engine.residency.isDue()) engine.tidy();
  if (surface.record(Part.ForImages)) {
    call.surface = surface;
    call.count = count;
    call.sw = sw;
    call.sh = sh;
    call.width = width;
    call.height = height;
    picture = pictureOf(source, surface, zoom);
    call.surface = null;
    // Reading a canvas can move it to another renderer.
    if (picture && engine.selected !== surface) picture = surface.record(Part.ForImages) ? pictureOf(source, surface, () => 1) : null;
  }
  if (picture === null) {
    const native = surface.borrow().ready();
    if (count === 3) native.drawImage(source, x, y);
    else if (count === 5) native.drawImage(source, x, y, width, height);
    else native.drawImage(source, sx, sy, sw, sh, x, y, width, height);
  } else if (picture !== undefined && finite4(sx, sy, sw, sh) && finite4(x, y, width, height)) {
    const { id, scaleX, scaleY, columns, rows } = picture;
    if (count === 3) engine.commands.drawImage(id, 0, 0, columns, rows, x, y, picture.width, picture.height);
    else if (count === 5) engine.commands.drawImage(id, 0, 0, columns, rows, x, y, asFloat(width), asFloat(height));
    else engine.commands.drawImage(id, sx * scaleX, sy * scaleY, sw * scaleX, sh * scaleY, x, y, asFloat(width), asFloat(height));
    afterDrawing(surface, source);
  }
}

/** A surface that has drawn itself has outdated its snapshot, which selecting it again drops. */
export function afterDrawing(surface: Surface, source: CanvasImageSource): void {
  if (source === surface.canvas) engine.selected = null;
}

/** The tile of each source that cannot change, and an image's address when it was made. */
const tiles = new WeakMap<object, [Tile, string | undefined]>();

export function createPattern(surface: Surface, source: CanvasImageSource, repetition: string): CanvasPattern | null {
  // The browser checks the arguments, and says whether the image is ready.
  const checked = surface.native.createPattern(source, repetition);
  if (checked === null || surface.isLeftToBrowser) return checked;
  const any = source as Partial<HTMLImageElement & HTMLVideoElement & VideoFrame>;
  const [width, height] = [any.naturalWidth ?? any.videoWidth ?? any.displayWidth ?? any.width, any.naturalHeight ?? any.videoHeight ?? any.displayHeight ?? any.height];
  if (!(typeof width === "number" && typeof height === "number" && width * height > 0) || any.srcset) return checked;
  engine.tidy();
  let [tile, address] = tiles.get(source) ?? [];
  if (tile === undefined || address !== any.currentSrc) {
    if (any.naturalWidth && mayBeUnsized(width, height) && isVector(source as HTMLImageElement)) return checked;
    const copy = newCanvas(width, height);
    nativeContext(copy, "2d", { willReadFrequently: true })?.drawImage(source, 0, 0, width, height);
    [tile, address] = [new Tile(copy), any.currentSrc];
    surface.choice.copiedPixels += width * height;
    if (!surfaces.has(source) && !("getContext" in source) && any.videoWidth === undefined) tiles.set(source, [tile, address]);
  }
  return newPattern(tile, repetition);
}
