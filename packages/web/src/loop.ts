// The fixed-step loop, on the browser's frames.

import { FixedLoop, type Loop, type LoopOptions } from "../../canvas/src/loop";
import { engine } from "./engine";

class PageLoop extends FixedLoop {
  readonly #page = globalThis.document as Document | undefined;
  readonly #onVisibilityChange = (): void => this.suspend();
  readonly #onFrame = (now: number): void => {
    this.#request = requestAnimationFrame(this.#onFrame);
    if (this.#page?.hidden) this.suspend();
    else this.run(now, true);
  };
  #request = requestAnimationFrame(this.#onFrame);

  constructor(options: LoopOptions) {
    super(options);
    this.#page?.addEventListener("visibilitychange", this.#onVisibilityChange);
  }

  protected end(): void {
    cancelAnimationFrame(this.#request);
    this.#page?.removeEventListener("visibilitychange", this.#onVisibilityChange);
  }

  protected time(): number {
    return performance.now();
  }

  protected endFrame(): void {
    engine.endFrame();
  }
}

/** Calls `update` at a fixed rate, whatever the display's, and `draw` once for each frame. */
export function startLoop(options: LoopOptions): Loop {
  return new PageLoop(options);
}
