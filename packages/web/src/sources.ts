// The browser's images, canvases and videos, each sent to the engine once and again when it changes.

import { engine } from "./engine";
import { watchPainting } from "./hooks";
import { type AnyCanvas, kindOf } from "./native";
import { Picture } from "./picture";
import { type Surface, surfaces } from "./surface";
import { isVector } from "./vectors";

/** A vector image is rasterised at no more than this many pixels a side. */
const LARGEST_VECTOR = 4096;

const enum Kind {
  Image,
  Bitmap,
  Canvas,
  Video,
  VideoFrame,
}

const KINDS: Record<string, Kind | undefined> = {
  HTMLImageElement: Kind.Image,
  ImageBitmap: Kind.Bitmap,
  HTMLCanvasElement: Kind.Canvas,
  OffscreenCanvas: Kind.Canvas,
  HTMLVideoElement: Kind.Video,
  VideoFrame: Kind.VideoFrame,
};

/** What is known of one source. It must not refer to that, which would then wait for an eviction. */
class Known {
  picture: Picture | null = null;
  /** Whether the picture is that of the source, as far as anything has told. */
  isCurrent = false;
  isUnreadable = false;
  isVector = false;
  hasContext = false;
  /** An image's address, or the frame in which a video was read. */
  version: string | number = -1;

  constructor(readonly kind: Kind) {}
}

const known = new WeakMap<object, Known>();

/** Forgets a canvas that has become one of ours. */
export function forgetSource(canvas: AnyCanvas): void {
  known.get(canvas)?.picture?.evict();
  known.delete(canvas);
}

/**
 * The picture of an image source, to draw on `target`, which is selected. It is null if the browser
 * must draw it, and undefined if there is nothing to draw. It throws what the browser would.
 *
 * `zoom` gives the device pixels that each of a source of this size will cover, or NaN if only the browser knows.
 */
export function pictureOf(source: CanvasImageSource, target: Surface, zoom: (width: number, height: number) => number): Picture | null | undefined {
  const found = known.get(source);
  if (found !== undefined && found.isCurrent && !found.isVector && isUnchanged(source, found)) {
    const { picture } = found;
    if (picture !== null && picture.id !== 0) {
      engine.residency.use(picture);
      return picture;
    }
  }
  const surface = surfaces.get(source);
  const picture = surface !== undefined && surface.width * surface.height > 0 ? surface.picture(target) : refresh(source, target, zoom);
  if (picture) engine.residency.use(picture);
  return picture;
}

function isUnchanged(source: CanvasImageSource, { kind, version }: Known): boolean {
  switch (kind) {
    case Kind.Image:
      return (source as HTMLImageElement).currentSrc === version;
    case Kind.Bitmap:
      // One that has been closed has no size.
      return (source as ImageBitmap).width !== 0;
    case Kind.Video:
      return version === engine.residency.frame;
    case Kind.VideoFrame:
      return (source as VideoFrame).displayWidth !== 0;
    default:
      return true;
  }
}

function sizeOf(source: CanvasImageSource, kind: Kind): [number, number] {
  const any = source as HTMLImageElement & HTMLVideoElement & VideoFrame;
  if (kind === Kind.Image) return any.complete ? [any.naturalWidth, any.naturalHeight] : [0, 0];
  if (kind === Kind.Video) return any.readyState >= 2 ? [any.videoWidth, any.videoHeight] : [0, 0];
  return kind === Kind.VideoFrame ? [any.displayWidth, any.displayHeight] : [any.width, any.height];
}

function refresh(source: CanvasImageSource, target: Surface, zoom: (width: number, height: number) => number): Picture | null | undefined {
  const kind = known.get(source)?.kind ?? KINDS[kindOf(source)];
  if (kind === undefined) return null;
  const [width, height] = sizeOf(source, kind);
  if (width === 0 || height === 0) {
    const image = source as HTMLImageElement;
    if (kind === Kind.Image && (image.complete ? image.currentSrc !== "" : image.naturalWidth > 0)) return null;
    // It draws nothing, but the browser knows whether that is an error.
    target.native.drawImage(source, 0, 0, 0, 0);
    return undefined;
  }
  const entry = known.get(source) ?? remember(source, kind);
  let { picture } = entry;
  const isSame = entry.isCurrent && isUnchanged(source, entry);
  if (kind === Kind.Image && !isSame) {
    const image = source as HTMLImageElement;
    // With a choice of files, its pixels need not be those of its size.
    if (image.currentSrc !== image.src || image.srcset !== "") return null;
    entry.isVector = isVector(image);
  }
  if (isSame && entry.isUnreadable) return null;

  let scale = entry.isVector ? Math.max(Math.min(zoom(width, height), LARGEST_VECTOR / Math.max(width, height)), 1) : 1;
  if (Number.isNaN(scale)) return null;
  if (isSame && picture !== null && picture.id !== 0) {
    if (Math.max(picture.scaleX, picture.scaleY) >= 0.99 * scale) return picture;
    // It is growing, and so is given room.
    scale = Math.min(1.25 * scale, LARGEST_VECTOR / Math.max(width, height));
  }
  const [columns, rows] = [Math.round(width * scale), Math.round(height * scale)];
  if (picture === null || picture.width !== width || picture.height !== height || picture.columns !== columns) {
    picture?.evict();
    picture = entry.picture = new Picture(width, height, columns, rows);
  }
  entry.isUnreadable = !picture.readFrom(source, target.choice);
  entry.version = kind === Kind.Image ? (source as HTMLImageElement).currentSrc : engine.residency.frame;
  // A blank canvas may have no context yet, and watching would give it one.
  entry.hasContext ||= !picture.isBlank;
  entry.isCurrent = kind !== Kind.Canvas || (entry.hasContext && watchPainting(source as AnyCanvas, spoiler(entry)));
  return entry.isUnreadable ? null : picture;
}

function remember(source: CanvasImageSource, kind: Kind): Known {
  const entry = new Known(kind);
  if (kind === Kind.Image) (source as HTMLImageElement).addEventListener("load", spoiler(entry));
  known.set(source, entry);
  return entry;
}

function spoiler(entry: Known): () => void {
  return () => (entry.isCurrent = false);
}
