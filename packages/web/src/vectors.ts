// Images that are drawn from shapes, and so have no pixels of their own.

import { newScratch, wordsOf } from "./native";

/** A size that few images have, so that one with pixels must be resampled. */
const PROBE_SIDE = 61;

/** The address that each image had when it was tried, and the answer. */
const tried = new WeakMap<object, [string, boolean]>();

export function isVector(image: HTMLImageElement): boolean {
  const address = image.currentSrc;
  if (!address.startsWith("blob:")) return /^data:image\/svg|\.svgz?([?#]|$)/i.test(address);
  let known = tried.get(image);
  if (known?.[0] !== address) tried.set(image, (known = [address, ignoresSmoothing(image)]));
  return known[1];
}

/** A blob's address does not tell its type, but smoothing changes only an image that has pixels. */
function ignoresSmoothing(image: HTMLImageElement): boolean {
  try {
    const [smooth, rough] = [true, false].map((imageSmoothingEnabled) => {
      const scratch = Object.assign(newScratch(PROBE_SIDE, PROBE_SIDE), { imageSmoothingEnabled });
      scratch.drawImage(image, 0, 0, PROBE_SIDE, PROBE_SIDE);
      return wordsOf(scratch.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE));
    });
    return smooth.every((word, index) => word === rough[index]);
  } catch {
    // It is tainted, so the browser will draw it.
    return false;
  }
}

/** Whether a vector image of this size may have none of its own, and so take one from the canvas that it is drawn on. */
export function mayBeUnsized(width: number, height: number): boolean {
  return width === 300 || height === 150;
}
