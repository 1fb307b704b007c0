// The browser's own canvases. Nothing here touches a global that Node lacks until it is called.

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;
/** An `OffscreenCanvas`'s context has all of this that is used, but for `drawFocusIfNeeded`. */
export type NativeContext = CanvasRenderingContext2D;

type GetContext = (this: AnyCanvas, kind: string, options?: unknown) => unknown;

// A page may replace these so that every canvas is ours, which the package's own must not be.
const elementGetContext = globalThis.HTMLCanvasElement?.prototype.getContext as GetContext | undefined;
const offscreenGetContext = globalThis.OffscreenCanvas?.prototype.getContext as GetContext | undefined;

/** Whether there are canvases here at all. */
export const hasCanvases = (elementGetContext ?? offscreenGetContext) !== undefined;

/** The name of a platform object's interface, whichever window it is from. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function isCanvas(value: unknown): value is AnyCanvas {
  const kind = kindOf(value);
  return kind === "HTMLCanvasElement" || kind === "OffscreenCanvas";
}

export function nativeContext<Context = NativeContext>(canvas: AnyCanvas, kind: string, options?: unknown): Context | null {
  const getContext = "convertToBlob" in canvas ? offscreenGetContext : elementGetContext;
  return (getContext?.call(canvas, kind, options) ?? null) as Context | null;
}

export function newCanvas(width: number, height: number): AnyCanvas {
  if (typeof document === "undefined") return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** A hidden context that is quick to read. */
export function newScratch(width: number, height: number): NativeContext {
  const context = nativeContext(newCanvas(width, height), "2d", { willReadFrequently: true });
  if (context === null) throw new Error("the browser has no memory for another canvas");
  return context;
}

/** The pixels of an `ImageData`, a word each. */
export function wordsOf({ data }: ImageData): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

export function isClear(pixels: Int32Array): boolean {
  for (let index = 0; index < pixels.length; index++) if (pixels[index] !== 0) return false;
  return true;
}

/** Whether reading a canvas gives what was drawn. To stop fingerprinting, some browsers scramble it. */
export function readsTruly(): boolean {
  const [scratch, written] = [newScratch(32, 32), new ImageData(32, 32)];
  written.data.forEach((_, index) => (written.data[index] = index % 4 === 3 ? 255 : (index * 37) % 251));
  scratch.putImageData(written, 0, 0);
  // Others only change the lowest bits, which does not show.
  return scratch.getImageData(0, 0, 32, 32).data.every((byte, index) => Math.abs(byte - written.data[index]) <= 4);
}

/** Whether an error says that pixels are from another origin. */
export function isSecurityError(error: unknown): boolean {
  return (error as Error | null)?.name === "SecurityError";
}
