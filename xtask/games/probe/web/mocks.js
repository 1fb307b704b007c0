// Other platforms' faults, for the end-to-end runs. It runs before a page's own scripts, and in its workers.

/**
 * Puts `replacement` in a method's place. It is given the object, and a way to go on with the call.
 * @template {object} T
 * @param {T} prototype @param {string} name @param {(object: T, proceed: () => unknown, given: unknown[]) => unknown} replacement
 */
function intercept(prototype, name, replacement) {
  const original = /** @type {(...given: unknown[]) => unknown} */ (Reflect.get(prototype, name));
  /** @this {T} @param {unknown[]} given */
  function method(...given) {
    return replacement(this, () => original.apply(this, given), given);
  }
  Reflect.set(prototype, name, method);
}

const mocks = {
  /** How many WebGPU devices have been asked for. */
  devices: 0,
  /** The convention that WebGL has been asked for. */
  provokingVertex: 0,
  /** What becomes of the next download of the wasm. @type {"whole" | "refused" | "cut" | "held"} */
  download: "whole",
  /** What `getGamepads` gives, and how often it has been asked. @type {(object | null)[]} */
  pads: [null, null, null, null],
  polls: 0,
  /** Each vibration's milliseconds, and whether the browser allowed it. @type {string[]} */
  vibrations: [],
  /** Lets a held download go on. */
  release() {},
  /** Evaluates an expression in the latest worker. @type {(script: string) => Promise<unknown>} */
  inWorker: () => Promise.reject(new Error("there is no worker")),

  /** Runs `script` at the start of each worker, and opens it to `inWorker`. @param {string} script */
  enterWorkers(script) {
    globalThis.Worker = class extends Worker {
      /** @param {string | URL} url @param {WorkerOptions} [options] */
      constructor(url, options) {
        const channel = new BroadcastChannel(String(Math.random()));
        const source = `import "${location.origin}/mocks.js"; import "${String(url)}"; mocks.answer("${channel.name}"); ${script}`;
        super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), options);
        mocks.inWorker = (question) => new Promise((resolve) => {
          channel.onmessage = ({ data }) => resolve(data);
          channel.postMessage(question);
        });
      }
    };
  },

  /** The worker's end of `inWorker`. @param {string} name */
  answer(name) {
    const channel = new BroadcastChannel(name);
    channel.onmessage = ({ data }) => channel.postMessage(globalThis.eval(String(data)));
  },

  offerGamepads() {
    intercept(Navigator.prototype, "getGamepads", () => (mocks.polls++, structuredClone(mocks.pads)));
  },

  /** Connects a gamepad that is at rest. @param {number} index @param {string} mapping */
  plug(index, mapping) {
    const buttons = Array.from({ length: 18 }, () => ({ pressed: false, value: 0 }));
    mocks.pads[index] = { index, mapping, connected: true, axes: [0.02, -0.05, 0, 0], buttons };
    dispatchEvent(new Event("gamepadconnected"));
  },

  /** Sets the clock, which then runs on, and the zone. @param {string} date @param {number} minutesAhead */
  setClock(date, minutesAhead) {
    const shift = Date.parse(date) - Date.now();
    Date.prototype.getTime = function () { return this.valueOf() + shift; };
    Date.prototype.getTimezoneOffset = () => -minutesAhead;
  },

  /** Firefox has no vibration of its own. */
  noteVibrations() {
    const vibrate = navigator.vibrate?.bind(navigator) ?? (() => true);
    navigator.vibrate = (/** @type {unknown} */ millis) => mocks.vibrations.push(`${Number(millis)} ${vibrate(Number(millis))}`) > 0;
  },

  /** iOS Safari 18.2. */
  dropSampleIds() {
    intercept(PointerEvent.prototype, "getCoalescedEvents", (event, proceed) => {
      const samples = /** @type {PointerEvent[]} */ (proceed());
      return (samples.length > 0 ? samples : [event]).map(({ clientX, clientY, timeStamp, pointerType }) => ({ clientX, clientY, timeStamp, pointerType }));
    });
  },

  /** macOS. With `evenMeta`, as when a system shortcut has taken the keyboard. @param {boolean} evenMeta */
  dropKeyUps(evenMeta) {
    addEventListener("keyup", (event) => (event.metaKey || evenMeta) && event.stopImmediatePropagation(), { capture: true });
  },

  /** Safari 26, and Chrome before 146, which lack four limits and refuse a device that names one. */
  forgetLimits() {
    // Firefox also runs this on the blank page that comes first.
    if (!navigator.gpu) return;
    for (const kind of ["Buffers", "Textures"]) {
      for (const stage of ["Vertex", "Fragment"]) Reflect.deleteProperty(GPUSupportedLimits.prototype, `maxStorage${kind}In${stage}Stage`);
    }
    intercept(GPUAdapter.prototype, "requestDevice", (adapter, proceed, [descriptor]) => {
      const unknown = Object.keys(Reflect.get(Object(descriptor), "requiredLimits") ?? {}).find((name) => !(name in adapter.limits));
      return unknown ? Promise.reject(new DOMException(unknown, "OperationError")) : proceed();
    });
  },

  /** Apple's GPUs, on which flat varyings are quick only under one convention. */
  offerProvokingVertex() {
    const extension = { provokingVertexWEBGL: (/** @type {number} */ mode) => (mocks.provokingVertex = mode) };
    intercept(WebGL2RenderingContext.prototype, "getExtension", (_, proceed, [name]) => (name === "WEBGL_provoking_vertex" ? extension : proceed()));
  },

  /** Each device opens, takes a frame, and only then turns out to be lost. */
  loseEachDevice() {
    intercept(GPUAdapter.prototype, "requestDevice", (_, proceed) => (mocks.devices++, proceed()));
    intercept(GPUCanvasContext.prototype, "getCurrentTexture", (context, proceed) => {
      const device = context.getConfiguration()?.device;
      queueMicrotask(() => device?.destroy());
      return proceed();
    });
  },

  /** WebGPU fails to open, but not before it has taken the canvas. */
  spoilCanvases() {
    const { prototype } = typeof document === "undefined" ? OffscreenCanvas : HTMLCanvasElement;
    intercept(prototype, "getContext", (_, proceed, [kind]) => (kind === "webgpu" ? (proceed(), null) : proceed()));
  },

  /** Each context is lost at its first frame, and never restored. */
  loseEachContext() {
    intercept(WebGL2RenderingContext.prototype, "blitFramebuffer", (gl) => gl.getExtension("WEBGL_lose_context")?.loseContext());
  },

  /** iOS after an interruption. @param {AudioContext} context @param {boolean} isForGood Otherwise a suspension cures it. */
  stopClock(context, isForGood) {
    Object.defineProperty(context, "currentTime", { value: context.currentTime, configurable: true });
    Reflect.deleteProperty(context, "suspend");
    if (!isForGood) intercept(context, "suspend", (_, proceed) => (Reflect.deleteProperty(context, "currentTime"), proceed()));
  },

  /** A poor connection, as `download` says. @param {"refused" | "cut" | "held"} first */
  spoilDownloads(first) {
    mocks.download = first;
    intercept(globalThis, "fetch", async (_, proceed, [url]) => {
      const fate = String(url).endsWith(".wasm") ? mocks.download : "whole";
      if (fate === "whole") return proceed();
      if (fate === "refused") throw new TypeError("Failed to fetch");
      const bytes = new Uint8Array(await (await /** @type {Promise<Response>} */ (proceed())).arrayBuffer());
      const half = bytes.length >> 1;
      return new Response(new ReadableStream({
        start(stream) {
          stream.enqueue(bytes.subarray(0, half));
          if (fate === "cut") setTimeout(() => stream.error(new TypeError("network error")), 100);
          mocks.release = () => (stream.enqueue(bytes.subarray(half)), stream.close());
        },
      }));
    });
  },
};
Object.assign(globalThis, { mocks });
