// Whatever reads one of our canvases must find on it what has just been drawn.

import { noteChange, wrap } from "./hooks";
import { surfaces } from "./surface";

export const CONTEXT_TYPES = ["CanvasRenderingContext2D", "OffscreenCanvasRenderingContext2D"];

/** By one of their classes, since a frame keeps its window when it loads another page. */
const wrapped = new WeakSet<object>();

function settle(source: unknown): void {
  surfaces.get(source as object)?.present();
}

/** Wraps the readers of a window or a worker. For any other canvas they do as they did. */
export function wrapReaders(globals: typeof globalThis): void {
  if (wrapped.has(globals.Object)) return;
  wrapped.add(globals.Object);
  /** `find` picks the canvas from the call's `this` and its arguments. */
  const settleBefore = (type: string | null, names: string[], find: (self: unknown, values: unknown[]) => unknown): void => {
    for (const name of names) {
      wrap(globals, type, name, (original) => function (...values) {
        settle(find(this, values));
        return original.apply(this, values);
      });
    }
  };
  settleBefore("HTMLCanvasElement", ["toDataURL", "toBlob"], (canvas) => canvas);
  settleBefore("OffscreenCanvas", ["convertToBlob"], (canvas) => canvas);
  settleBefore(null, ["createImageBitmap"], (_, values) => values[0]);
  for (const type of CONTEXT_TYPES) settleBefore(type, ["drawImage", "createPattern"], (_, values) => values[0]);
  for (const type of ["WebGLRenderingContext", "WebGL2RenderingContext"]) {
    settleBefore(type, ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"], (_, values) => values.at(-1));
  }
  settleBefore("GPUQueue", ["copyExternalImageToTexture"], (_, values) => (values[0] as { source?: unknown } | undefined)?.source);
  wrap(globals, "OffscreenCanvas", "transferToImageBitmap", (original) => function () {
    settle(this);
    const [bitmap, surface] = [original.call(this), surfaces.get(this as object)];
    if (surface === undefined) noteChange(this as object);
    else surface.clear();
    return bitmap;
  });
  if ("VideoFrame" in globals) {
    globals.VideoFrame = new Proxy(globals.VideoFrame, {
      construct(target, values: unknown[], subclass) {
        settle(values[0]);
        return Reflect.construct(target, values, subclass) as object;
      },
    });
  }
}
