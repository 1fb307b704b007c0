// What the tests share.

import { createContext } from "emberloop";

export function check(condition, message) {
  if (!condition) throw new Error(message);
}

export function same(found, expected, what) {
  const [a, b] = [found, expected].map((value) => JSON.stringify(ArrayBuffer.isView(value) ? [...value] : value));
  check(a === b, `${what} is ${a}, not ${b}`);
}

/** Fails unless `action` throws, or rejects with, an error whose name and message contain `expected`. */
export async function fails(action, expected) {
  const error = await Promise.resolve().then(action).then(() => null, (error) => error);
  check(error instanceof Error && `${error.name}: ${error.message}`.includes(expected), `${action} gave ${error}, not "${expected}"`);
}

export function newCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function ours(width, height, renderer, options = {}) {
  const context = createContext(newCanvas(width, height), { renderer, ...options });
  check(renderer === "auto" || context.renderer === renderer, `the renderer is ${context.renderer}, not ${renderer}`);
  return context;
}

export function browsers(width, height, options = {}) {
  return newCanvas(width, height).getContext("2d", { willReadFrequently: true, ...options });
}

export function pixel(context, x, y) {
  return [...context.getImageData(x, y, 1, 1).data];
}

/** What the canvas itself holds, as the page shows it, with no help from the package. */
export function shown(canvas) {
  const Native = "convertToBlob" in canvas ? OffscreenCanvas : HTMLCanvasElement;
  return Native.prototype.getContext.call(canvas, "2d");
}

export const nextFrame = () => new Promise(requestAnimationFrame);
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function random(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** The mean error of the premultiplied channels, and the percentages of pixels that are over 32 off, and that are inked. */
export function difference(first, second) {
  const [a, b] = [first, second].map((it) => it.getImageData(0, 0, it.canvas.width, it.canvas.height).data);
  check(a.length === b.length, "the pictures differ in size");
  let [sum, far, inked] = [0, 0, 0];
  for (let at = 0; at < a.length; at += 4) {
    let worst = Math.abs(a[at + 3] - b[at + 3]);
    sum += worst;
    for (let channel = at; channel < at + 3; channel++) {
      const error = Math.abs(a[channel] * a[at + 3] - b[channel] * b[at + 3]) / 255;
      sum += error;
      worst = Math.max(worst, error);
    }
    far += worst > 32;
    inked += b[at] !== b[0] || b[at + 1] !== b[1] || b[at + 2] !== b[2] || b[at + 3] !== b[3];
  }
  return { mean: sum / a.length, far: (400 * far) / a.length, inked: (400 * inked) / a.length };
}

/** Shows two pictures side by side, and fails unless they are alike and not blank. The limits are those of the Canvas scenes. */
export function alike(name, found, expected, { mean = 2, far = 1.5 } = {}) {
  const apart = difference(found, expected);
  const text = `${name}: mean error ${apart.mean.toFixed(2)}, ${apart.far.toFixed(2)}% far off`;
  for (const { canvas } of [found, expected]) if (canvas instanceof HTMLCanvasElement) document.body.append(canvas);
  check(apart.inked > 0.2, `${name} is blank`);
  check(apart.mean <= mean && apart.far <= far, `${text}, which is over ${mean} and ${far}%`);
  return text;
}

/** Runs `draw` on our context and on the browser's, and compares them. */
export async function compare(name, renderer, [width, height], draw, limits) {
  const pair = [ours(width, height, renderer), browsers(width, height)];
  for (const context of pair) await draw(context);
  return alike(name, ...pair, limits);
}

/** Notes whether the browser's own painting methods are called on a canvas of ours. */
export function watchBrowser({ canvas }) {
  const [native, calls] = [shown(canvas), []];
  for (const name of ["fill", "stroke", "fillRect", "strokeRect", "fillText", "strokeText", "clearRect", "drawImage"]) {
    const original = native[name];
    native[name] = function (...values) {
      // A copy shows the GPU's picture, and an image of no size only checks its source.
      if (name !== "drawImage" || (this.globalCompositeOperation !== "copy" && values[3] !== 0)) calls.push(name);
      return original.apply(this, values);
    };
  }
  return calls;
}

/** The memory of each wasm instance that is made from now on. */
export function watchMemories() {
  const memories = [];
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (...values) => {
      const made = await original(...values);
      memories.push((made.instance ?? made).exports.memory);
      return made;
    };
  }
  return memories;
}

export async function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}
