// Replays the recorded Canvas cases and scenes that are served at /cases/.

import { init } from "emberloop";
import { alike, browsers, check, loadImage, ours, pixel, watchBrowser } from "./support.js";

function fromRuns([width, height, runs]) {
  const data = new ImageData(width, height);
  let at = 0;
  for (const [count, ...rgba] of runs) for (const end = at + 4 * count; at < end; at += 4) data.data.set(rgba, at);
  return data;
}

async function play({ width, height, steps }, renderer) {
  const objects = { ctx: ours(width, height, renderer) };
  const byBrowser = watchBrowser(objects.ctx);
  const valueOf = (value) => {
    if (Array.isArray(value)) return value.map(valueOf);
    return value?.ref ? (objects[value.ref].canvas ?? objects[value.ref]) : value?.num ? Number(value.num) : value;
  };
  for (const step of steps) {
    const [target, values] = [objects[step.on], valueOf(step.args ?? [])];
    if (step.new === "Canvas") objects[step.as] = ours(...values, renderer);
    else if (step.new === "Path2D") objects[step.as] = new Path2D();
    else if (step.new) objects[step.as] = step.new === "Image" ? await createImageBitmap(fromRuns(values)) : fromRuns(values);
    else if (step.set) target[step.set] = valueOf(step.value);
    else if (step.pixel) {
      const [x, y] = step.pixel;
      const found = target.data ? [...target.data.slice(4 * (y * target.width + x)).slice(0, 4)] : pixel(target, x, y);
      check(found.every((byte, index) => Math.abs(byte - step.rgba[index]) <= step.tolerance), `(${step.pixel}) is ${found}, not ${step.rgba}`);
    } else {
      if (step.call === "roundRect") values[4] = values[4].map(([x, y]) => ({ x, y }));
      const result = step.call === "setTransform" && !target.canvas ? target.setTransform(new DOMMatrix(values)) : target[step.call](...values);
      if (step.as) objects[step.as] = result;
      if ("returns" in step) check(result === step.returns, `${step.call} gave ${result}`);
    }
  }
  check(byBrowser.length === 0, `the browser drew: ${byBrowser}`);
  return objects.ctx;
}

/** Gives how many passed, and a line for each that failed. */
export async function all(renderer, files, scenes) {
  await init();
  const [failed, text] = [[], async (name) => (await fetch(`/cases/${name}`)).text()];
  let count = 0;
  const attempt = (name, test) => test(count++).catch((error) => failed.push(`${name}: ${error.message}`));
  for (const file of files) {
    for (const line of (await text(file)).split("\n").filter((line) => line.trim())) {
      const one = JSON.parse(line);
      await attempt(one.name, () => play(one, renderer));
    }
  }
  for (const name of scenes) {
    await attempt(name, async () => {
      const drawn = await play(JSON.parse(await text(`scenes/${name}.json`)), renderer);
      const reference = browsers(drawn.canvas.width, drawn.canvas.height);
      reference.drawImage(await loadImage(`/cases/scenes/${name}.png`), 0, 0);
      alike(name, drawn, reference);
    });
  }
  return { passed: count - failed.length, failed };
}
