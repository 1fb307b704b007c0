// Records the preview as a GIF.

import { createContext } from "emberloop";
import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { work } from "../model/history";
import { compile } from "../preview/compile";
import { player } from "../preview/player";
import { paintBackground, stageSize, view } from "../preview/view";

export interface GifOptions {
  width: number;
  height: number;
  seconds: number;
  /** A GIF counts in hundredths of a second, so this divides 100. */
  fps: number;
}

/** An ordered dither, which holds still from frame to frame. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

export async function makeGif({ width, height, seconds, fps }: GifOptions, signal: AbortSignal, onProgress: (share: number) => void): Promise<Blob> {
  const effect = await compile(work.peek());
  const ctx = createContext(new OffscreenCanvas(width, height), { renderer: "cpu" });
  const [[x, y], [stageWidth, stageHeight]] = [player.position.peek(), stageSize.peek()];
  const framing = { ...view.peek(), zoom: view.peek().zoom * Math.max(width / stageWidth, height / stageHeight) };
  const [particles, encoder, frames] = [effect.play({ x, y, seed: player.seed.peek() }), GIFEncoder(), Math.ceil(seconds * fps)];
  try {
    for (let frame = 0; frame < frames; frame++) {
      onProgress(frame / frames);
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      particles.update(1 / fps);
      paintBackground(ctx, framing);
      particles.draw(ctx);
      const { data } = ctx.getImageData(0, 0, width, height);
      dither(data, width);
      const palette = quantize(data, 256);
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 / fps });
    }
  } finally {
    for (const it of [particles, effect, ctx]) it.destroy();
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

/** The encoder sorts colours into steps of 8, which would show as bands in a glow. A plain background is left plain. */
function dither(rgba: Uint8ClampedArray, width: number): void {
  const pixels = new Uint32Array(rgba.buffer);
  const plain = pixels[0];
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    if (pixels[pixel] === plain) continue;
    const shift = BAYER[(Math.floor(pixel / width) % 4) * 4 + ((pixel % width) % 4)] / 2 - 3.75;
    for (let channel = 0; channel < 3; channel++) rgba[4 * pixel + channel] += channel === 1 ? shift / 2 : shift;
  }
}
