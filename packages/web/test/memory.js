// Memory is flat, with no help from the garbage collector's timing.

import { createContext, init } from "emberloop";
import { browsers, check, newCanvas, ours, pixel, same, sleep, watchMemories } from "./support.js";

/** Runs `step` so many times, and fails if the second half takes more memory than the first. */
async function staysFlat(steps, step) {
  const memories = watchMemories();
  await init();
  const readings = [];
  for (let index = 1; index <= steps; index++) {
    await step(index);
    if (index % 1000 === 0) await sleep(0);
    if (index % (steps / 2) !== 0) continue;
    window.gc?.();
    readings.push([memories[0].buffer.byteLength, performance.memory?.usedJSHeapSize ?? 0].map((bytes) => bytes / 1e6));
  }
  const [[wasmBefore, heapBefore], [wasm, heap]] = readings;
  const text = `wasm ${wasmBefore.toFixed(1)} then ${wasm.toFixed(1)} MB, script ${heapBefore.toFixed(1)} then ${heap.toFixed(1)} MB`;
  // The script's caches fill and empty in turn.
  check(wasm <= wasmBefore + 2 && wasm < 100 && heap <= heapBefore + 20, text);
  return text;
}

export function frames(renderer, count) {
  let context;
  return staysFlat(count, (frame) => {
    context ??= ours(64, 64, renderer);
    const [gradient, path] = [context.createLinearGradient(0, 0, frame % 64, 64), new Path2D(`M0 0h${frame % 50}v20z`)];
    gradient.addColorStop(0, `hsl(${frame / 7}, 80%, 50%)`);
    const scratch = frame % 2 ? browsers(16, 16) : ours(16, 16, "cpu");
    scratch.fillRect(0, 0, 8, 8);
    context.save();
    context.clip(path);
    context.fillStyle = frame % 5 ? gradient : context.createPattern(scratch.canvas, "repeat");
    context.fill(path);
    context.drawImage(scratch.canvas, 0, 0);
    context.fillText(`${frame} w${frame.toString(36)}`, 0, 20);
    context.restore();
  });
}

export async function droppedContexts(renderer, count) {
  let kept;
  const text = await staysFlat(count, () => {
    const context = createContext(newCanvas(100, 100), { renderer });
    context.fillStyle = "red";
    context.translate(10, 10);
    context.clip(new Path2D("M0 0h50v50h-50z"));
    context.fillRect(0, 0, 5, 5);
    kept ??= context;
  });
  kept.fillRect(20, 20, 70, 70);
  same([pixel(kept, 11, 11), pixel(kept, 40, 40), pixel(kept, 70, 70)], [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 0]], "the one that was kept");
  return text;
}
