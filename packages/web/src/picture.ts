// Images in the engine.

import type { HeldImage } from "../../canvas/src/batches";
import { Resident } from "../../canvas/src/residency";
import type { Choice } from "./choice";
import { BUFFER_WORDS, engine } from "./engine";
import { type NativeContext, isClear, isSecurityError, newScratch, wordsOf } from "./native";

/** About what an image holds besides its pixels. */
const OVERHEAD_BYTES = 1024;
/** iOS refuses a canvas of over 4096 by 4096 pixels in all. */
const PIXELS_PER_STRIP = 1 << 22;
/** The side of the hidden canvas that is kept. */
const KEPT_SIDE = 256;
/** Reading any image, which may be on the GPU, takes as long as copying this many pixels. */
const READING_COST = 10_000;

let kept: NativeContext | undefined;

export class Picture extends Resident implements HeldImage {
  /** Its pixels to each unit of its source, which are more than 1 for a vector image that is drawn large. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** Whether the source that it was last read from had nothing on it. */
  isBlank = false;

  constructor(readonly width: number, readonly height: number, readonly columns = width, readonly rows = height) {
    super();
    [this.scaleX, this.scaleY] = [columns / width, rows / height];
  }

  /** Gives it straight colours, row by row. */
  set(colors: Int32Array | Uint32Array): void {
    this.#create();
    this.#setRows(0, colors);
  }

  /** Gives it what a surface shows. */
  takeFrom(surface: number): void {
    this.#add();
    engine.commands.snapshot(this.id, surface);
  }

  /** Gives it the pixels of one of the browser's images, and says whether the script may see them. */
  readFrom(source: CanvasImageSource, payer: Choice | null): boolean {
    const { columns, rows } = this;
    if (Math.max(columns, rows) > 16_384 || columns * rows > 8192 * 8192) return false;
    const strip = Math.min(rows, Math.floor(PIXELS_PER_STRIP / columns));
    const isSmall = Math.max(columns, rows) <= KEPT_SIDE;
    const scratch = isSmall ? (kept ??= newScratch(KEPT_SIDE, KEPT_SIDE)) : newScratch(columns, strip);
    if (payer !== null) payer.copiedPixels += READING_COST + columns * rows;
    try {
      for (let top = 0; top < rows; top += strip) {
        scratch.clearRect(0, 0, columns, strip);
        scratch.drawImage(source, 0, -top, columns, rows);
        const colors = wordsOf(scratch.getImageData(0, 0, columns, Math.min(strip, rows - top)));
        if (top === 0) this.#create();
        this.isBlank = (top === 0 || this.isBlank) && isClear(colors);
        this.#setRows(top, colors);
      }
      return true;
    } catch (error) {
      if (!isSecurityError(error)) throw error;
      if (isSmall) kept = undefined;
      this.evict();
      return false;
    } finally {
      // Its memory would otherwise wait for the collector.
      if (!isSmall) scratch.canvas.width = 0;
    }
  }

  evict(): void {
    if (this.id !== 0) engine.commands.dropImage(this.id);
    engine.residency.remove(this);
  }

  #add(): void {
    this.evict();
    engine.residency.add(this, 4 * this.columns * this.rows + OVERHEAD_BYTES);
  }

  #create(): void {
    this.#add();
    engine.commands.newImage(this.id, this.columns, this.rows);
  }

  #setRows(top: number, colors: Int32Array | Uint32Array): void {
    const [{ commands }, step] = [engine, Math.max(Math.floor((BUFFER_WORDS - 8) / this.columns), 1) * this.columns];
    for (let start = 0; start < colors.length; start += step) {
      const part = colors.subarray(start, start + step);
      const at = commands.setRows(this.id, top + start / this.columns, part.length);
      commands.ints.set(part, at);
    }
  }
}
