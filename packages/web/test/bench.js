// The pages of the package's benchmarks. The peer's page never imports the package.

import { HEIGHT, WIDTH, movingItems, paintImage, scene, squareMeans } from "/peers/scenes.mjs";

async function contextFor(renderer) {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
  if (renderer === "browser") return canvas.getContext("2d");
  const { createContext, init } = await import("emberloop");
  await init();
  return createContext(canvas, { renderer });
}

/** Leaves a function that draws a frame as `window.frame`. */
export async function prepare(renderer, name, count) {
  const context = (window.context = await contextFor(renderer));
  const images = await Promise.all([0, 255].map((blue) => createImageBitmap(paintImage(new ImageData(32, 32), blue))));
  const draw = scene(name, context, images, "sans-serif");
  const { items, advance } = movingItems(count);
  window.advance = advance;
  window.frame = () => draw(items);
}

/** The milliseconds of each of so many frames: drawn, rasterised and put on the canvas. */
export async function time(frames) {
  const times = [];
  while (times.length < frames) {
    window.advance();
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    window.frame();
    // The package shows its frame in a microtask, and the browser only records calls until a pixel is asked for.
    await null;
    window.context.getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  return times;
}

/** Draws in every frame as a page would, with no reading. `window.count` tells how many there have been. */
export function play() {
  let frames = 0;
  window.count = () => frames;
  requestAnimationFrame(function next() {
    window.advance();
    window.frame();
    frames++;
    requestAnimationFrame(next);
  });
}

/** The mean of each channel over squares of 16 pixels. */
export function summary() {
  return squareMeans(window.context.getImageData(0, 0, WIDTH, HEIGHT).data);
}

/** The scene of `xtask/games/probe/web/bench.js`, as an effect. */
export async function crowd(renderer) {
  const [context, { loadEffect }] = [await contextFor(renderer), await import("emberloop")];
  const emitter = {
    rate: 50_000, maxParticles: 125_000, lifetime: [1.5, 2.5], shape: { rect: [1000, 440] }, speed: [10, 50],
    color: "#ff9800", size: 4, alpha: 0.5, alphaOverLife: [1, 0],
  };
  const particles = (await loadEffect({ emitter, prewarm: 3 })).play({ x: 640, y: 360, seed: 1 });
  window.context = context;
  window.advance = () => particles.update(1 / 60);
  window.frame = () => {
    context.fillRect(0, 0, WIDTH, HEIGHT);
    particles.draw(context);
  };
  play();
}
