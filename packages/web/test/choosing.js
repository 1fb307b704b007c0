// Who draws, and what happens when one of them fails.

import { createContext, init, loadEffect } from "emberloop";
import { browsers, check, fails, newCanvas, nextFrame, ours, pixel, same, shown, sleep } from "./support.js";

const [RED, GREEN] = [[255, 0, 0, 255], [0, 255, 0, 255]];

function dot(context, color, x) {
  context.fillStyle = color;
  context.fillRect(x, 0, 1, 1);
}

export async function withoutRealGpu() {
  await init();
  same(ours(1280, 720, "auto").renderer, "cpu", "the renderer");
}

export async function withoutWebGl() {
  await init();
  const context = createContext(newCanvas(800, 600), { renderer: "gpu" });
  dot(context, "red", 0);
  same([context.renderer, pixel(context, 0, 0)], ["cpu", RED], "a context that asked for the GPU");
}

export async function withRealGpu() {
  await init();
  const context = ours(100, 100, "auto");
  same([context.renderer, window.webgl.length], ["cpu", 0], "a small canvas");
  Object.assign(context.canvas, { width: 800, height: 600 });
  same([context.renderer, ours(800, 600, "auto", { willReadFrequently: true }).renderer], ["gpu", "cpu"], "a large one, and one to be read");
  context.translate(1, 0);
  for (let x = 0; x < 5; x++) {
    dot(context, "red", x);
    same([pixel(context, 1, 0), pixel(context, x + 1, 0)], [RED, RED], "the pixels while it is read");
  }
  same(context.renderer, "cpu", "one that is often read");

  const many = Array.from({ length: 40 }, () => ours(500, 400, "auto"));
  for (const each of many) dot(each, "lime", 0);
  await null;
  same([window.webgl.length, ...new Set(many.map((each) => `${each.renderer} ${pixel(shown(each.canvas), 0, 0)}`))], [1, `gpu ${GREEN}`], "many canvases");
}

export async function lostContext() {
  await init();
  const context = ours(800, 600, "auto");
  context.translate(1, 0);
  dot(context, "red", 0);
  await nextFrame();
  dot(context, "lime", 1);
  window.webgl[0].getExtension("WEBGL_lose_context").loseContext();
  dot(context, "red", 2);
  await nextFrame();
  const row = (length) => Array.from({ length }, (_, x) => pixel(shown(context.canvas), x + 1, 0));
  same([context.renderer, row(3)], ["cpu", [RED, GREEN, RED]], "a canvas whose GPU was lost");
  await sleep(700);
  dot(context, "lime", 3);
  await null;
  same([context.renderer, row(4)], ["gpu", [RED, GREEN, RED, GREEN]], "the same, later");
}

/** A page that only copies pixels is quicker without the engine, until it starts to draw. */
export async function mostlyPixels() {
  await init();
  const [context, data] = [ours(640, 480, "auto"), new ImageData(640, 480)];
  for (let frame = 0; frame < 30; frame++) await context.putImageData(data, 0, 0);
  same(context.renderer, "browser", "the renderer of a canvas that is only given pixels");
  for (let count = 0; count < 5000; count++) dot(context, "red", 0);
  await null;
  dot(context, "lime", 1);
  same([context.renderer, pixel(context, 0, 0), pixel(context, 1, 0)], ["cpu", RED, GREEN], "the same, once it draws");
}

export async function withoutWasm() {
  const [warnings, { fetch }] = [[], window];
  console.warn = (text) => warnings.push(text);
  window.fetch = async () => new Response("", { status: 404 });
  await init();
  const context = createContext(newCanvas(8, 8));
  check(context === shown(context.canvas) && context.renderer === "browser", "it is not the browser's own context");
  check(/draw[\w-]*\.wasm: the server answered 404/.test(warnings.join()), `the warnings are ${warnings}`);
  dot(context, "red", 0);
  context.destroy();
  same(pixel(context, 0, 0), RED, "its pixel");
  await fails(() => loadEffect("fire"), "effects.wasm: the server answered 404");
  window.fetch = fetch;
  await init();
  ours(8, 8, "cpu");
}

export async function withScrambledReading() {
  console.warn = () => {};
  await init();
  same(createContext(newCanvas(8, 8)).renderer, "browser", "the renderer");
}

export async function beforeInit() {
  const context = createContext(newCanvas(8, 8));
  context.translate(1, 0);
  dot(context, "red", 0);
  await init();
  dot(context, "lime", 1);
  same([context.renderer, pixel(context, 1, 0), pixel(context, 2, 0)], ["cpu", RED, GREEN], "a context that did not wait");
}

/** As when memory runs out. */
export async function afterATrap() {
  const { instantiateStreaming } = WebAssembly;
  let isBroken = false;
  WebAssembly.instantiateStreaming = async (...values) => {
    const { instance, module } = await instantiateStreaming(...values);
    const trap = () => check(false, "unreachable");
    const play = (...words) => (isBroken ? trap() : instance.exports.player_play(...words));
    return { module, instance: { exports: { ...instance.exports, player_play: play } } };
  };
  const errors = [];
  console.error = (text) => errors.push(text);
  await init();
  const [context, sprite] = [ours(8, 8, "cpu"), browsers(1, 1)];
  dot(sprite, "lime", 0);
  dot(context, "red", 0);
  context.drawImage(sprite.canvas, 1, 0);
  await nextFrame();
  isBroken = true;
  dot(context, "red", 5);
  await null;
  isBroken = false;
  context.drawImage(sprite.canvas, 2, 0);
  await init();
  context.drawImage(sprite.canvas, 3, 0);
  same([errors.length, context.renderer, [0, 1, 2, 3].map((x) => pixel(context, x, 0))], [1, "cpu", [RED, GREEN, GREEN, GREEN]], "the canvas");
}
