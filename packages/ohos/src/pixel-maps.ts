// The system's `PixelMap`s, which can change with no one being told.

import { image } from "@kit.ImageKit";
import native from "libemberloop.so";
import { engine } from "./engine";
import { Picture, checkSize } from "./picture";

/** The bytes of unchanged maps that a frame compares again, and the least that one counts as. */
const SECOND_LOOKS: number = 8 << 20;
const LEAST_LOOK: number = 64 << 10;

class Reading {
  picture: Picture | null = null;
  fingerprint: string = "";
  /** When it was last compared with its map. */
  frame: number = -1;
}

const readings: WeakMap<PixelMap, Reading> = new WeakMap<PixelMap, Reading>();
let scratch: WeakRef<ArrayBuffer> | null = null;
let looksFrame: number = -1;
let looksLeft: number = 0;

/** The system can convert the formats up to RGBA_F16, and RGBA_1010102. With the rest it fails in silence. */
function isReadable(info: image.ImageInfo): boolean {
  return info.pixelFormat <= image.PixelMapFormat.RGBA_F16 || info.pixelFormat === image.PixelMapFormat.RGBA_1010102;
}

const UNREADABLE: string = "it is YUV or compressed, so convert it to RGBA_8888 first";

/** A copy of a map, or null if it is empty. */
export function copyOf(map: PixelMap): Picture | null {
  const info = map.getImageInfoSync();
  const size = info.size;
  if (!isReadable(info)) throw new Error(UNREADABLE);
  if (!(size.width > 0 && size.height > 0)) return null;
  checkSize("an image", size.width, size.height);
  const colors = new Int32Array(size.width * size.height);
  // This gives straight BGRA.
  map.readPixelsSync({ pixels: colors.buffer, offset: 0, stride: 4 * size.width, region: { x: 0, y: 0, size: size } });
  const picture = new Picture(false, size.width, size.height).weighed();
  picture.pixels.park(colors, true);
  return picture;
}

/**
 * What a map shows. ArkUI draws on the screen when a frame ends, so for that one look a frame is
 * enough. A hidden canvas is drawn on `isAtOnce`, and a script may change the map between two calls.
 */
export function pictureOf(map: PixelMap, isAtOnce: boolean): Picture | null {
  const frame = engine.residency.frame;
  let reading = readings.get(map);
  if (reading === undefined) {
    reading = new Reading();
    readings.set(map, reading);
  }
  if (looksFrame !== frame) {
    looksFrame = frame;
    looksLeft = SECOND_LOOKS;
  }
  const isSecondLook = reading.frame === frame;
  if (isSecondLook && (!isAtOnce || looksLeft <= 0)) return reading.picture;
  reading.frame = frame;
  const bytes = bytesOf(map);
  if (bytes === 0) return reading.picture;
  const info = map.getImageInfoSync();
  const fingerprint = isReadable(info) ? `${info.size.width} ${bytes} ${digestOf(map, bytes)}` : UNREADABLE;
  if (fingerprint !== reading.fingerprint) {
    if (fingerprint === UNREADABLE) console.error(`Emberloop: cannot draw a PixelMap: ${UNREADABLE}`);
    reading.picture?.pixels.free();
    reading.picture = fingerprint === UNREADABLE ? null : copyOf(map);
    reading.fingerprint = fingerprint;
  } else if (isSecondLook) {
    looksLeft -= Math.max(bytes, LEAST_LOOK);
  }
  return reading.picture;
}

/** It is 0 for a map that has been released. */
function bytesOf(map: PixelMap): number {
  try {
    return map.getPixelBytesNumber() || 0;
  } catch {
    return 0;
  }
}

/** A map's own bytes are copied many times faster than they are converted. */
function digestOf(map: PixelMap, bytes: number): number {
  let buffer = scratch?.deref();
  if (buffer === undefined || buffer.byteLength < bytes) {
    buffer = new ArrayBuffer(bytes);
    scratch = new WeakRef<ArrayBuffer>(buffer);
  }
  map.readPixelsToBufferSync(buffer);
  return native.digest(buffer, bytes);
}

/** A new map of straight RGBA. */
export function newPixelMap(width: number, height: number, rgba: Uint8ClampedArray): PixelMap {
  const format = image.PixelMapFormat.RGBA_8888;
  return image.createPixelMapSync(rgba.buffer, { size: { width: width, height: height }, srcPixelFormat: format, pixelFormat: format, editable: true });
}
