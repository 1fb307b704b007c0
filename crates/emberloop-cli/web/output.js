// Gives the engine something to draw on, and gives it another when the browser takes that away.

/** How many times running a renderer that fails is opened again, each after a longer wait. */
const REOPENINGS = 3;
/** A renderer that has lasted for these milliseconds has its earlier failures forgotten. */
const STEADY = 30_000;
/** The milliseconds that a GPU may take to open if there is another choice, and WebGL to be restored. */
const [LONGEST_OPENING, LONGEST_LOSS] = [15_000, 4000];
/** The GPU is behind if this many frames wait, and the first for this long. Browsers may report one late. */
const BACKLOG = { frames: 2, milliseconds: 150 };

class Output {
  /** @type {Renderer} */
  renderer = "cpu";
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  /** When each frame that WebGPU has yet to finish was sent. @type {number[]} */
  #unfinished = [];
  #opening = false;
  #failures = 0;
  #openedAt = 0;
  /** The renderer in use, and then those to fall back on. @type {Renderer[]} */
  #order = [];
  /** Why each of those before it was given up. @type {string[]} */
  #causes = [];
  /** Ends a wait for WebGL to be restored. */
  #onRestored = () => {};

  /**
   * @param {AnyCanvas} canvas @param {Bindings} bindings @param {Engine} engine
   * @param {boolean} transparent @param {AbortSignal} signal
   * @param {{ wake(): void, newCanvas(): Promise<AnyCanvas> }} player
   */
  constructor(canvas, bindings, engine, transparent, signal, player) {
    this.canvas = canvas;
    this.bindings = bindings;
    this.engine = engine;
    this.transparent = transparent;
    this.signal = signal;
    this.player = player;
    this.#watch();
    // WebGPU fails with no event on the canvas, and a paused game has no frames to notice it in.
    const timer = setInterval(() => this.renderer === "webgpu" && !this.isReady() && player.wake(), 500);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Opens the first renderer of `choice` that works. @param {Renderer | "auto" | "gpu"} choice */
  async open(choice) {
    this.#order = choice === "auto" ? ["webgpu", "webgl2", "cpu"] : choice === "gpu" ? ["webgpu", "webgl2"] : [choice];
    if (!(await this.#openFirst())) throw new Error(`no renderer can start (${this.#causes.join("; ")})`);
  }

  /** Gives whether any of the renderers that are left has opened. */
  async #openFirst() {
    while (this.#order.length > 0 && !this.signal.aborted) {
      try {
        await this.#attach(this.#order[0]);
        return true;
      } catch (error) {
        this.#giveUp(describe(error));
      }
    }
    return false;
  }

  /** @param {string} cause */
  #giveUp(cause) {
    this.#causes.push(`${this.#order.shift()}: ${cause}`);
    [this.#failures, this.#gl] = [0, null];
  }

  /** Whether a frame can be drawn. WebGL is lost a moment before its event says so. */
  isReady() {
    return this.engine.is_attached() && !this.#gl?.isContextLost();
  }

  /** Whether a frame should be left out. Nothing else holds a worker back from a slow GPU. */
  isBehind() {
    return this.#unfinished.length >= BACKLOG.frames && performance.now() - this.#unfinished[0] > BACKLOG.milliseconds;
  }

  /** Notes a frame that went well. */
  confirm() {
    if (this.renderer !== "webgpu" || typeof document !== "undefined") return;
    const context = /** @type {GPUCanvasContext | null} */ (this.canvas.getContext("webgpu"));
    const queue = context?.getConfiguration?.()?.device.queue;
    if (!queue) return;
    const unfinished = this.#unfinished;
    const finish = () => unfinished.shift();
    unfinished.push(performance.now());
    queue.onSubmittedWorkDone().then(finish, finish);
  }

  /** Opens the same renderer again or, if it keeps failing, the next. It gives false if it is already doing so. */
  async reopen() {
    if (this.#opening) return false;
    this.#opening = true;
    this.#unfinished = [];
    this.engine.detach();
    // A frame that seems to go well proves nothing, since a GPU reports its errors later.
    if (performance.now() - this.#openedAt > STEADY) this.#failures = 0;
    if (await this.#retry()) {
      this.#opening = false;
      return true;
    }
    throw new Error(`the GPU was lost, and cannot be opened again (${this.#causes.join("; ")})`);
  }

  async #retry() {
    let cause = "it keeps failing";
    while (this.#failures < REOPENINGS) {
      await new Promise((resolve) => setTimeout(resolve, 500 * this.#failures++));
      if (this.#gl?.isContextLost()) await this.#awaitWebGl();
      if (this.signal.aborted) return false;
      try {
        await this.#attach(this.renderer);
        return true;
      } catch (error) {
        cause = describe(error);
      }
    }
    this.#giveUp(cause);
    if (this.#order.length > 0) console.warn(`${this.#causes.at(-1)}, so the game falls back on ${this.#order[0]}`);
    return this.#openFirst();
  }

  /** A browser need not restore a context. If it does not, WebGL gets one last try, on another canvas. */
  async #awaitWebGl() {
    await new Promise((resolve) => {
      this.#onRestored = () => resolve(undefined);
      setTimeout(resolve, LONGEST_LOSS);
    });
    if (!this.#gl?.isContextLost()) return;
    this.#failures = REOPENINGS;
    await this.#replaceCanvas();
  }

  async #replaceCanvas() {
    this.#gl = null;
    this.canvas = await this.player.newCanvas();
    this.#watch();
  }

  /** @param {Renderer} renderer */
  async #attach(renderer) {
    const canvas = /** @type {HTMLCanvasElement} */ (this.canvas);
    if (renderer === "cpu") {
      if (!canvas.getContext("2d", { alpha: this.transparent })) await this.#replaceCanvas();
      if (this.signal.aborted) return;
      this.engine.attach_pixels(this.#pixelSink());
    } else if (renderer !== "webgpu" && renderer !== "webgl2") {
      throw new Error("the renderers are auto, webgpu, webgl2 and cpu");
    } else {
      const gpu = await this.#openGpu(renderer).catch(async (error) => {
        // No context may mean that the canvas has another kind, or that the browser has no WebGL.
        if (renderer === "webgpu" || !this.bindings.open_gpu || canvas.getContext("webgl2") || !hasWebGl()) throw error;
        await this.#replaceCanvas();
        return this.#openGpu(renderer);
      });
      if (this.signal.aborted) return gpu.free();
      this.engine.attach_gpu(gpu);
    }
    if (renderer === "webgl2") this.#gl = /** @type {HTMLCanvasElement} */ (this.canvas).getContext("webgl2");
    [this.renderer, this.#openedAt] = [renderer, performance.now()];
  }

  /** @param {"webgpu" | "webgl2"} renderer @returns {Promise<OpenedGpu>} */
  async #openGpu(renderer) {
    if (!this.bindings.open_gpu) throw new Error("the game was built without the `gpu` feature");
    if (renderer === "webgpu" && !("gpu" in navigator)) throw new Error("this browser has no WebGPU, or the page is not secure");
    const opening = this.bindings.open_gpu(this.canvas, renderer === "webgpu", this.transparent);
    if (this.#order.length === 1) return opening;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#failures = REOPENINGS;
        reject(new Error("the GPU does not answer"));
        opening.then((late) => late.free(), () => {});
      }, LONGEST_OPENING);
      opening.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  /** @returns {PixelSink} */
  #pixelSink() {
    const canvas = /** @type {HTMLCanvasElement} */ (this.canvas);
    const context = canvas.getContext("2d", { alpha: this.transparent });
    if (!context) throw new Error("the canvas gives no 2D context");
    return {
      put(rgba, width, height, [left, top, across, down]) {
        if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
        const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
        context.putImageData(new ImageData(pixels, width, height), 0, 0, left, top, across, down);
      },
    };
  }

  #watch() {
    const { canvas, signal } = this;
    if (typeof document === "undefined") rememberContext(canvas);
    /** @param {Event} event */
    const letGo = (event) => {
      if (canvas !== this.canvas) return;
      if (event.type === "webglcontextrestored") return this.#onRestored();
      // WebGL is restored only if its loss is handled, and a 2D context only if it is not.
      if (event.type === "webglcontextlost") event.preventDefault();
      // The CPU renderer has not failed: its canvas has only to be painted afresh.
      else this.#failures = 0;
      this.engine.detach();
      this.player.wake();
    };
    for (const type of ["webglcontextlost", "webglcontextrestored", "contextrestored"]) {
      canvas.addEventListener(type, letGo, { signal });
    }
  }
}

/** In a worker, Firefox throws at every `getContext` after the first. This answers as the standard says. @param {AnyCanvas} canvas */
function rememberContext(canvas) {
  const ask = /** @type {(kind: string, options?: unknown) => unknown} */ (canvas.getContext.bind(canvas));
  /** @type {{ kind: string, context: unknown } | undefined} */
  let taken;
  /** @param {string} kind @param {unknown} [options] */
  const getContext = (kind, options) => {
    try {
      const context = taken ? null : ask(kind, options);
      if (context) taken = { kind, context };
    } catch {
      // It has some other context.
    }
    return taken?.kind === kind ? taken.context : null;
  };
  Object.assign(canvas, { getContext });
}

function hasWebGl() {
  const scratch = typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
  const gl = /** @type {HTMLCanvasElement} */ (scratch).getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(gl);
}
