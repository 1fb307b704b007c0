// Chooses who draws on a canvas, from its size and how it is used.

import { engine } from "./engine";
import { gpu } from "./gpu";

/** Who draws: Emberloop on the processor or the GPU, or the browser's own context. */
export type Renderer = "cpu" | "gpu" | "browser";

/** On fewer pixels, the CPU has finished before a GPU's fixed costs are paid. */
const LEAST_GPU_PIXELS = 400 * 400;
/** Each read counts 1, and each frame takes away `FORGETTING`. From `OFTEN` until it is 0 again, the CPU draws. */
const [OFTEN, MOST_READS, FORGETTING] = [3, 30, 0.05];
/** A drawing saves about the time that it takes to copy this many pixels to or from the browser. */
const PIXELS_PER_DRAWING = 300;
/** Copying fewer pixels than this in a frame is no loss to speak of. */
const NEGLIGIBLE_PIXELS = 100_000;
/** After so many frames in a row that would have been quicker without the engine, the browser draws. */
const LOSING_FRAMES = 20;

let hasExplained = false;

export class Choice {
  /** The drawings of this frame, and the pixels that it has copied to or from the browser. */
  drawings = 0;
  copiedPixels = 0;
  readonly #wanted: "auto" | "cpu" | "gpu";
  readonly #willBeRead: boolean;
  #reads = 0;
  #isOftenRead = false;
  #losingFrames = 0;
  /** What the last losing frame copied, while the browser draws because of it. */
  #avoidedPixels = 0;

  constructor(wanted: "auto" | "cpu" | "gpu", willBeRead: boolean) {
    [this.#wanted, this.#willBeRead] = [wanted, willBeRead];
  }

  renderer(width: number, height: number): Renderer {
    const fits = Math.max(width, height) <= 16_384 && width * height <= 8192 * 8192;
    if (engine.player === null || !fits || this.#avoidedPixels > 0) return "browser";
    const isSuited = width * height >= LEAST_GPU_PIXELS && !this.#willBeRead && !this.#isOftenRead;
    const wantsGpu = this.#wanted === "gpu" || (this.#wanted === "auto" && isSuited);
    return wantsGpu && gpu.takes(width, height, this.#wanted === "gpu") ? "gpu" : "cpu";
  }

  /** Notes that the script, or another canvas of ours, has waited for the pixels. */
  noteRead(): void {
    this.#reads = Math.min(this.#reads + 1, MOST_READS);
    this.#isOftenRead ||= this.#reads > OFTEN - 1;
  }

  endFrame(): void {
    const saved = this.drawings * PIXELS_PER_DRAWING;
    if (this.#avoidedPixels > 0) {
      if (saved > this.#avoidedPixels) [this.#avoidedPixels, this.#losingFrames] = [0, 0];
    } else if (this.#wanted === "auto" && this.drawings > 0) {
      this.#losingFrames = this.copiedPixels > saved + NEGLIGIBLE_PIXELS ? this.#losingFrames + 1 : 0;
      if (this.#losingFrames >= LOSING_FRAMES) {
        this.#avoidedPixels = this.copiedPixels;
        if (!hasExplained) console.info("Emberloop: the browser now draws a canvas whose frames mostly copy pixels. If those come from other canvases, call createContext on them too.");
        hasExplained = true;
      }
    }
    this.#reads = Math.max(this.#reads - FORGETTING, 0);
    this.#isOftenRead &&= this.#reads > 0;
    [this.drawings, this.copiedPixels] = [0, 0];
  }
}
