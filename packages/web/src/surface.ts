// One canvas. Its own 2D context always holds the pixels that were last shown, and the script holds
// its state. So the engine's copy can be dropped and made again at any time, on either renderer, and
// the browser can draw whatever the engine cannot.

import { packColor, parseColor } from "../../canvas/src/color";
import { Context, type Platform } from "../../canvas/src/context";
import { type Painter, Recorder } from "../../canvas/src/recorder";
import { Resident } from "../../canvas/src/residency";
import { BrowserPainter } from "./browser-painter";
import { Choice, type Renderer } from "./choice";
import { BUFFER_WORDS, type FrameMember, engine } from "./engine";
import { gpu } from "./gpu";
import { type AnyCanvas, type NativeContext, isClear, isSecurityError, newScratch, wordsOf } from "./native";
import { Picture } from "./picture";

/** About what a surface holds besides its pixels. */
const OVERHEAD_BYTES = 32 << 10;
/** Once the browser has taken over this often in a frame, it keeps the rest of the frame. */
const MOST_HANDOVERS = 3;

/** The surface of each canvas that has one of our contexts. */
export const surfaces = new WeakMap<object, Surface>();

export class Surface extends Resident implements FrameMember, Platform {
  readonly context: Context = new Context(this);
  readonly recorder: Recorder = new Recorder(this.context, engine.commands);
  readonly browser: BrowserPainter;
  readonly choice: Choice;
  width = 0;
  height = 0;
  /** Whether the browser draws for good: it is destroyed, or not sRGB. */
  isLeftToBrowser: boolean;
  #isTainted = false;
  readonly #isOpaque: boolean;
  #isOnGpu = false;
  /** Whether the engine has drawing that is yet to be shown. */
  #hasChanges = false;
  /** Whether the canvas is known to have nothing on it. */
  #isBlank = false;
  #isInFrame = false;
  #renderer: Renderer = "browser";
  #handovers = 0;
  #snapshot: Picture | null = null;

  constructor(readonly canvas: AnyCanvas, readonly native: NativeContext, wanted: "auto" | "cpu" | "gpu", asked: CanvasRenderingContext2DSettings) {
    super();
    const settings: CanvasRenderingContext2DSettings & { colorType?: string } = native.getContextAttributes?.() ?? asked;
    this.browser = new BrowserPainter(native, this.context);
    this.choice = new Choice(wanted, settings.willReadFrequently === true);
    this.#isOpaque = settings.alpha === false;
    this.isLeftToBrowser = (settings.colorSpace ?? "srgb") !== "srgb" || settings.colorType === "float16";
    [this.width, this.height] = [canvas.width, canvas.height];
    gpu.onLoss = Surface.#leaveGpu;
  }

  get renderer(): Renderer {
    if (this.isLeftToBrowser || this.#isTainted) return "browser";
    gpu.check();
    if (this.#isInFrame && this.id !== 0) return this.#isOnGpu ? "gpu" : "cpu";
    return this.choice.renderer(this.width, this.height);
  }

  /** Who is to make a drawing that depends on these parts of the state. */
  painter(parts: number): Painter {
    this.choice.drawings++;
    if (engine.selected === this && (this.context.state.foreign & parts) === 0) return this.recorder;
    return (this.context.state.foreign & parts) === 0 && this.#select() ? this.recorder : this.borrow();
  }

  /** Whether the engine is to make that drawing. If so, it now has the state for it. */
  record(parts: number): boolean {
    if (this.painter(parts) !== this.recorder) return false;
    this.recorder.prepare(parts);
    return true;
  }

  /** Has the browser make the next drawing. */
  borrow(): BrowserPainter {
    this.#join();
    this.#dropSnapshot();
    if (this.id !== 0) {
      this.evict();
      this.choice.copiedPixels += this.width * this.height;
      if (++this.#handovers >= MOST_HANDOVERS) this.#renderer = "browser";
    }
    this.#isBlank = false;
    return this.browser;
  }

  /** Follows the canvas, which has been cleared and perhaps resized. */
  resize(): void {
    this.context.reset();
    this.browser.forget();
    this.clear();
    [this.width, this.height] = [this.canvas.width, this.canvas.height];
    if (this.#isInFrame) this.#choose();
  }

  /** Follows the canvas, which has been cleared. */
  clear(): void {
    this.#dropSnapshot();
    this.#drop();
    // Some browsers take the taint away with the pixels, which reading them will tell.
    [this.#isBlank, this.#isTainted] = [!this.#isTainted, false];
  }

  /** Puts what has been drawn on the canvas. */
  present(): void {
    if (!this.#hasChanges) return;
    if (engine.selected === this) engine.selected = null;
    const changes = this.#render();
    this.#hasChanges = false;
    if (changes === undefined || changes[2] <= changes[0] || changes[3] <= changes[1]) return;
    this.#isBlank = false;
    if (this.#isOnGpu) {
      const shown = gpu.show(this.id);
      if (shown !== undefined) this.browser.replaceWith(shown, this.width, this.height);
      return;
    }
    const [left, top, right, bottom] = changes;
    // Whole rows need no copy.
    const [from, to] = right - left > 0.75 * this.width ? [0, this.width] : [left, right];
    const bytes = this.#readBytes(from, top, to, bottom);
    if (bytes !== undefined) this.native.putImageData(new ImageData(bytes, to - from, bottom - top), from, top);
  }

  /** The pixels of a rectangle, whose size is positive. */
  read(x: number, y: number, width: number, height: number): ImageData {
    this.#noteRead();
    if (this.id === 0) return this.native.getImageData(x, y, width, height);
    const out = this.native.createImageData(width, height);
    const [left, top, right, bottom] = [Math.max(x, 0), Math.max(y, 0), Math.min(x + width, this.width), Math.min(y + height, this.height)];
    if (left >= right || top >= bottom) return out;
    engine.play();
    gpu.check();
    const [bytes, row] = [this.#readBytes(left, top, right, bottom), 4 * (right - left)];
    if (bytes === undefined) return this.native.getImageData(x, y, width, height);
    if (right - left === width) out.data.set(bytes, (top - y) * row);
    else for (let at = 0; at < bottom - top; at++) out.data.set(bytes.subarray(at * row, (at + 1) * row), 4 * ((top - y + at) * width + left - x));
    return out;
  }

  /** Puts the part of `data` from (left, top) to (right, bottom) where it lies when its corner is at (x, y). */
  write(data: ImageData, x: number, y: number, [left, top, right, bottom]: number[]): void {
    [left, top, right, bottom] = [Math.max(left, 0, -x), Math.max(top, 0, -y), Math.min(right, data.width, this.width - x), Math.min(bottom, data.height, this.height - y)];
    const [columns, words, { commands }] = [right - left, wordsOf(data), engine];
    if (columns <= 0 || top >= bottom) return;
    this.choice.copiedPixels += columns * (bottom - top);
    const strip = Math.max(Math.floor((BUFFER_WORDS - 8) / columns), 1);
    for (let first = top; first < bottom; first += strip) {
      const rows = Math.min(strip, bottom - first);
      const at = commands.putPixels(x + left, y + first, columns, rows * columns);
      for (let row = 0, from = first * data.width + left; row < rows; row++, from += data.width) {
        commands.ints.set(words.subarray(from, from + columns), at + row * columns);
      }
    }
  }

  /** What it shows now, to draw on `target`, which is selected. It is null if only the browser may see that. */
  picture(target: Surface): Picture | null {
    if (this.#snapshot === null || this.#snapshot.id === 0) {
      this.#noteRead();
      this.#snapshot = new Picture(this.width, this.height);
      gpu.check();
      if (this.id !== 0) this.#snapshot.takeFrom(this.id);
      else if (!this.#snapshot.readFrom(this.canvas, target.choice)) return null;
    }
    return this.#snapshot;
  }

  /** Paints the canvas again, after the browser has lost its pixels. */
  repaint(): void {
    this.browser.forget();
    engine.play();
    const bytes = this.id === 0 || this.#isOnGpu ? undefined : this.#readBytes(0, 0, this.width, this.height);
    if (bytes === undefined) this.clear();
    else this.native.putImageData(new ImageData(bytes, this.width, this.height), 0, 0);
  }

  /** Shows what has been drawn, and frees all that the engine holds. */
  release(): void {
    this.evict();
    this.#dropSnapshot();
  }

  evict(): void {
    this.present();
    this.#drop();
  }

  endFrame(): void {
    this.present();
    this.choice.endFrame();
    [this.#isInFrame, this.#handovers] = [false, 0];
  }

  readColor(text: string): number {
    const written = this.browser.normalize("fillStyle", text, ["#010203", "#040506"]);
    if (written === undefined) return NaN;
    const color = parseColor(written, { readColor: () => NaN });
    if (!Number.isNaN(color)) return color;
    // It is in another colour space.
    const scratch = Object.assign(newScratch(1, 1), { fillStyle: written });
    scratch.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = scratch.getImageData(0, 0, 1, 1).data;
    return packColor(red, green, blue, alpha);
  }

  hasFilter(text: string): boolean {
    return "filter" in this.native && this.browser.normalize("filter", text, ["none", "blur(1px)"]) !== undefined;
  }

  #join(): void {
    if (this.#isInFrame) return;
    // An attribute can be changed in ways that no hook sees.
    if (this.canvas.width !== this.width || this.canvas.height !== this.height) this.resize();
    this.#isInFrame = true;
    engine.join(this);
    this.#choose();
  }

  #choose(): void {
    const isEmpty = this.width === 0 || this.height === 0;
    this.#renderer = this.isLeftToBrowser || this.#isTainted || isEmpty ? "browser" : this.choice.renderer(this.width, this.height);
    if (this.id !== 0 && this.#renderer !== (this.#isOnGpu ? "gpu" : "cpu")) this.evict();
  }

  /** Makes it the surface that the commands are for, and gives whether it could. */
  #select(): boolean {
    engine.tidy();
    this.#join();
    if (this.id === 0 && this.#renderer === "gpu") this.#choose();
    if (this.#renderer === "browser" || this.isLeftToBrowser || engine.player === null) return false;
    if (this.id === 0 && !this.#enter()) return false;
    this.#dropSnapshot();
    engine.residency.use(this);
    engine.commands.select(this.id);
    [engine.selected, this.#hasChanges] = [this, true];
    return true;
  }

  #enter(): boolean {
    let shown: Int32Array | undefined;
    try {
      shown = this.#isBlank ? undefined : this.#shownPixels();
    } catch (error) {
      // It is tainted, or else too large for the browser to copy.
      this.#isTainted = isSecurityError(error);
      this.#renderer = "browser";
      return false;
    }
    this.#isOnGpu = this.#renderer === "gpu";
    engine.residency.add(this, 4 * this.width * this.height + OVERHEAD_BYTES);
    engine.commands.newSurface(this.id, this.width, this.height, this.#isOpaque, this.#isOnGpu);
    this.recorder.restart();
    if (shown !== undefined && !isClear(shown)) {
      engine.play();
      // An opaque surface starts with a command that makes it black, which must not cover these.
      engine.call((player) => player.takeChanges(this.id));
      this.#load(shown, false);
      this.choice.copiedPixels += shown.length;
    }
    return this.id !== 0;
  }

  #shownPixels(): Int32Array {
    return wordsOf(this.native.getImageData(0, 0, this.width, this.height));
  }

  #load(pixels: Int32Array, toCpu: boolean): void {
    engine.send(pixels, (player) => player.load(this.id, pixels.length, toCpu));
  }

  /** Draws what waits, and gives the left, top, right and bottom of what has changed. */
  #render(): Int32Array | undefined {
    engine.play();
    if (this.#isOnGpu) gpu.check();
    if (this.id === 0) return undefined;
    if (this.#isOnGpu) {
      try {
        return engine.player?.takeChanges(this.id);
      } catch {
        gpu.giveUp();
      }
    }
    return engine.call((player) => player.takeChanges(this.id));
  }

  #readBytes(left: number, top: number, right: number, bottom: number): Uint8ClampedArray<ArrayBuffer> | undefined {
    const address = engine.call((player) => player.read(this.id, left, top, right, bottom));
    return address === undefined ? undefined : engine.bytesAt(address, (right - left) * (bottom - top));
  }

  #noteRead(): void {
    this.choice.noteRead();
    if (this.#isOnGpu && this.id !== 0) this.#choose();
  }

  #drop(): void {
    if (this.id !== 0) engine.commands.dropSurface(this.id);
    engine.residency.remove(this);
    this.#hasChanges = false;
    if (engine.selected === this) engine.selected = null;
  }

  #dropSnapshot(): void {
    this.#snapshot?.evict();
    this.#snapshot = null;
  }

  /** Gives each surface of a lost GPU the pixels that it last showed, under the drawing that waits. */
  static #leaveGpu(): void {
    engine.play();
    engine.residency.forEach((surface) => {
      if (!(surface instanceof Surface) || !surface.#isOnGpu) return;
      surface.#isOnGpu = false;
      if (surface.#renderer === "gpu") surface.#renderer = "cpu";
      surface.#load(surface.#shownPixels(), true);
    });
  }
}
