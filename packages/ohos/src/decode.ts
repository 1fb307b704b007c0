// The system decodes images. In this file, the Canvas classes are the system's own.

import { image } from "@kit.ImageKit";
import { readResource } from "./resources";

/** An image's pixels, which the caller must release. It throws if there are none. */
export function decode(source: string | Resource): PixelMap {
  const pixels = typeof source === "string" ? decodePath(source) : decodeFile(readResource(source));
  if (!pixels) throw new Error("it is missing, or is no image that the system can read");
  return pixels;
}

function decodeFile(file: ArrayBuffer): PixelMap | undefined {
  const source: image.ImageSource | undefined = image.createImageSource(file);
  try {
    return source?.createPixelMapSync({ desiredPixelFormat: image.PixelMapFormat.RGBA_8888 });
  } finally {
    source?.release();
  }
}

/** Only ArkUI can read the files beside an app's code, and its bitmap shows its pixels only when drawn. */
function decodePath(path: string): PixelMap | undefined {
  const bitmap = new ImageBitmap(path);
  try {
    if (!(bitmap.width > 0 && bitmap.height > 0)) return undefined;
    const context = new OffscreenCanvas(bitmap.width + 1, bitmap.height + 1).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return context.getPixelMap(0, 0, bitmap.width, bitmap.height);
  } finally {
    bitmap.close();
  }
}
