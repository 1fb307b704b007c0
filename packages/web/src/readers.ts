// Whatever reads one of our canvases must find on it what has just been drawn.

import { noteChange, wrap } from "./hooks";
import { surfaces } from "./surface";

export const CONTEXT_TYPES = ["CanvasRenderingContext2D", "OffscreenCanvasRenderingContext2D"];

let isInstalled = false;

function settle(source: unknown): void {
  surfaces.get(source as object)?.present();
}

/** `find` picks the canvas from the call's `this` and its arguments. */
function settleBefore(type: string | null, names: string[], find: (self: unknown, values: unknown[]) => unknown): void {
  for (const name of names) {
    wrap(type, name, (original) => function (...values) {
      settle(find(this, values));
      return original.apply(this, values);
    });
  }
}

/** Wraps the browser's readers. For any other canvas they do as they did. */
export function wrapReaders(): void {
  if (isInstalled) return;
  isInstalled = true;
  settleBefore("HTMLCanvasElement", ["toDataURL", "toBlob"], (canvas) => canvas);
  settleBefore("OffscreenCanvas", ["convertToBlob"], (canvas) => canvas);
  settleBefore(null, ["createImageBitmap"], (_, values) => values[0]);
  for (const type of CONTEXT_TYPES) settleBefore(type, ["drawImage", "createPattern"], (_, values) => values[0]);
  for (const type of ["WebGLRenderingContext", "WebGL2RenderingContext"]) {
    settleBefore(type, ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"], (_, values) => values.at(-1));
  }
  settleBefore("GPUQueue", ["copyExternalImageToTexture"], (_, values) => (values[0] as { source?: unknown } | undefined)?.source);
  wrap("OffscreenCanvas", "transferToImageBitmap", (original) => function () {
    settle(this);
    const [bitmap, surface] = [original.call(this), surfaces.get(this as object)];
    if (surface === undefined) noteChange(this as object);
    else surface.clear();
    return bitmap;
  });
  if (typeof VideoFrame !== "undefined") {
    globalThis.VideoFrame = new Proxy(VideoFrame, {
      construct(target, values: unknown[], subclass) {
        settle(values[0]);
        return Reflect.construct(target, values, subclass) as object;
      },
    });
  }
}
