// One WebGL2 context for all canvases, so that a page never runs out of them.

import { engine } from "./engine";
import { type AnyCanvas, nativeContext, newCanvas } from "./native";

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;
/** The milliseconds before a GPU that was lost is tried again. Each further loss makes it four times as long. */
const FIRST_WAIT = 500;
/** A GPU that has lasted for these milliseconds has its earlier losses forgotten. */
const STEADY = 60_000;

class Gpu {
  /** Moves the surfaces that are on the GPU off it. */
  onLoss: () => void = () => {};
  #gl: WebGL2RenderingContext | null = null;
  #generation = 0;
  #isSoftware = false;
  /** The longest side of a surface. */
  #side = 0;
  #openedAt = 0;
  #wait = FIRST_WAIT;
  #nextTry = 0;

  /** Whether it can hold a surface of this size. It is opened on the first call. */
  takes(width: number, height: number, maybeSoftware: boolean): boolean {
    this.check();
    if (this.#gl === null && (maybeSoftware || !this.#isSoftware) && performance.now() >= this.#nextTry) this.#open(maybeSoftware);
    return this.#gl !== null && (maybeSoftware || !this.#isSoftware) && Math.max(width, height) <= this.#side && this.#fits(width, height);
  }

  /** Notices a lost context. Its event comes too late for a drawing that is under way. */
  check(): void {
    if (this.#gl !== null && (this.#generation !== engine.generation || this.#gl.isContextLost())) this.giveUp();
  }

  /** Closes it, until it is time to try again. */
  giveUp(): void {
    const gl = this.#gl;
    if (gl === null) return;
    const now = performance.now();
    if (now - this.#openedAt > STEADY) this.#wait = FIRST_WAIT;
    [this.#gl, this.#nextTry, this.#wait] = [null, now + this.#wait, 4 * this.#wait];
    this.onLoss();
    engine.call((player) => player.closeGpu());
    release(gl);
  }

  /** A canvas with the surface at its top left. */
  show(surface: number): AnyCanvas | undefined {
    engine.call((player) => player.show(surface));
    return this.#gl?.canvas;
  }

  /** Grows the canvas that surfaces are shown through. A browser may give it fewer pixels than it asks for. */
  #fits(width: number, height: number): boolean {
    const gl = this.#gl as WebGL2RenderingContext;
    const { canvas } = gl;
    const before = [canvas.width, canvas.height];
    if (width <= canvas.width && height <= canvas.height) return true;
    [canvas.width, canvas.height] = [Math.max(width, canvas.width), Math.max(height, canvas.height)];
    if (gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height) return true;
    [canvas.width, canvas.height] = before;
    this.#side = Math.max(width, height) - 1;
    return false;
  }

  #open(maybeSoftware: boolean): void {
    const options = { antialias: false, depth: false, failIfMajorPerformanceCaveat: !maybeSoftware };
    const gl = nativeContext<WebGL2RenderingContext>(newCanvas(1, 1), "webgl2", options);
    const names = gl?.getExtension("WEBGL_debug_renderer_info");
    this.#isSoftware = gl === null || SOFTWARE.test(String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)));
    if (gl === null) {
      // After a loss, the browser may only need time.
      const hasHadOne = this.#openedAt > 0;
      this.#isSoftware = !hasHadOne;
      if (hasHadOne || maybeSoftware) this.#nextTry = hasHadOne ? performance.now() + (this.#wait *= 4) : Infinity;
    } else if (this.#isSoftware && !maybeSoftware) {
      release(gl);
    } else {
      [this.#gl, this.#generation, this.#openedAt] = [gl, engine.generation, performance.now()];
      this.#side = Number(gl.getParameter(gl.MAX_TEXTURE_SIZE));
      try {
        // In a worker, Firefox throws at every `getContext` after the first.
        engine.player?.openGpu({ getContext: () => gl });
      } catch {
        this.giveUp();
      }
    }
  }
}

function release(gl: WebGL2RenderingContext): void {
  gl.getExtension("WEBGL_lose_context")?.loseContext();
}

export const gpu = /* @__PURE__ */ new Gpu();
