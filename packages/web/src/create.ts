// Starting the engine, and giving canvases to it.

import { Errors } from "../../canvas/src/errors";
import type { Renderer } from "./choice";
import { WebContext } from "./context";
import { engine } from "./engine";
import { unwatchPainting, unwatchResets, watchResets, yieldToPage } from "./hooks";
import { setWasmFolder } from "./modules";
import { type AnyCanvas, type NativeContext, isCanvas, nativeContext } from "./native";
import { wrapReaders } from "./readers";
import { forgetSource } from "./sources";
import { Surface, surfaces } from "./surface";

/** What `init` takes. */
export interface InitOptions {
  /** The folder that the package's `.wasm` files are served from, if they are not beside its script. */
  wasmFolder?: string | URL;
}

/** What `createContext` takes: the settings of `getContext("2d")`, and one more. */
export interface ContextOptions extends CanvasRenderingContext2DSettings {
  /** Who is to draw. With `"auto"`, the default, that follows the canvas's size and use. */
  renderer?: "auto" | "cpu" | "gpu";
}

/** A 2D context that Emberloop draws for. */
export interface EmberloopContext extends CanvasRenderingContext2D {
  /** Who draws now. It is `"browser"` if the engine could not load, or would be slower or see tainted pixels. */
  readonly renderer: Renderer;
  /** Frees its memory now, which otherwise happens once it is out of use. The canvas keeps its picture. */
  destroy(): void;
}

/**
 * Loads the engine. If that fails, it warns in the console and still resolves, and the browser draws.
 * Calling it again after a failure tries again.
 */
export function init(options: InitOptions = {}): Promise<void> {
  if (options.wasmFolder !== undefined) setWasmFolder(options.wasmFolder);
  return engine.start();
}

const contexts = new WeakMap<object, EmberloopContext>();

/** Gives a canvas a 2D context that Emberloop draws for. From then on, `getContext("2d")` returns it too. */
export function createContext(canvas: HTMLCanvasElement | OffscreenCanvas, options: ContextOptions = {}): EmberloopContext {
  if (!isCanvas(canvas)) throw new TypeError(`createContext needs a <canvas> or an OffscreenCanvas, not ${String(canvas)}`);
  const { renderer = "auto", ...settings } = options ?? {};
  if (!["auto", "cpu", "gpu"].includes(renderer)) throw new TypeError(`the renderer is "auto", "cpu" or "gpu", not "${String(renderer)}"`);
  const known = contexts.get(canvas);
  if (known !== undefined) return known;
  // Unless it is told, Chromium takes a canvas off the GPU after a few reads.
  const native = nativeContext(canvas, "2d", { willReadFrequently: false, ...settings });
  if (native === null) throw new Error("createContext: the canvas already has another kind of context, such as WebGL");
  if (engine.hasFailed) {
    const [value, configurable] = [() => {}, true];
    return Object.defineProperties(native, { renderer: { value: "browser", configurable }, destroy: { value, configurable } }) as EmberloopContext;
  }
  void engine.start();
  Errors.named = (name, message) => new DOMException(message, name);
  wrapReaders(globalThis);
  wrapReaders((canvas as Partial<HTMLCanvasElement>).ownerDocument?.defaultView ?? globalThis);
  return attach(canvas, native, new Surface(canvas, native, renderer, settings));
}

function attach(canvas: AnyCanvas, native: NativeContext, surface: Surface): EmberloopContext {
  const repaint = (): void => surface.repaint();
  const destroy = (): void => {
    if (surfaces.get(canvas) !== surface) return;
    surface.release();
    surface.browser.release();
    surface.isLeftToBrowser = true;
    unwatchResets(canvas);
    canvas.removeEventListener("contextrestored", repaint);
    Reflect.deleteProperty(canvas, "getContext");
    surfaces.delete(canvas);
    contexts.delete(canvas);
  };
  const context = Reflect.construct(WebContext, [surface, destroy], classLike(native)) as unknown as EmberloopContext;
  forgetSource(canvas);
  // Showing a frame would otherwise count as a reset.
  unwatchPainting(native);
  surfaces.set(canvas, surface);
  contexts.set(canvas, context);
  watchResets(canvas, () => surface.resize());
  canvas.addEventListener("contextrestored", repaint);
  Object.defineProperty(canvas, "getContext", { configurable: true, writable: true, value: (kind: string) => (`${kind}` === "2d" ? context : null) });
  return context;
}

/** These came late to browsers, so many pages have their own, with other arguments or results. */
const OFTEN_REDEFINED = ["roundRect", "ellipse", "reset"];

const classes = new Map<unknown, new () => unknown>();

/** A class with our methods whose objects are instances of the same class as `native`. */
function classLike(native: NativeContext): new () => unknown {
  const Native = native.constructor as unknown as new () => object;
  let like = classes.get(Native);
  if (like === undefined) {
    classes.set(Native, (like = class extends Native {}));
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(WebContext.prototype))) {
      // Programs test for what a browser lacks. Filters and round rectangles work here all the same.
      const isOurs = name in Native.prototype || ["renderer", "destroy", "filter", "roundRect", "reset"].includes(name);
      if (isOurs) Object.defineProperty(like.prototype, name, name === "constructor" ? { ...member, value: Native } : { ...member, enumerable: true });
    }
    for (const name of OFTEN_REDEFINED) yieldToPage(like.prototype as object, Native.prototype as object, name);
  }
  return like;
}
