// The recorded Canvas cases and scenes, on a component whose vp is one px.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { shared } from "../../../xtask/phone/phone.js";
import { requireTool } from "../../../xtask/phone/places.js";
import { DIFFERENCES, inArkUi } from "./differences.js";
import { complaints, near, openCanvas } from "./support.js";

const folder = path.join(shared ?? "", "canvas");
const skip = !(shared && fs.existsSync(folder)) && "SKIPPED: there are no cases in ../shared/canvas";

async function play({ width, height, steps }) {
  const { phone, ember, context } = await openCanvas({ width, height, density: 1 });
  const [objects, settings] = [{ ctx: context }, new ember.RenderingContextSettings(true)];
  const dataOf = ([width, height, runs]) =>
    new ember.ImageData(width, height, Uint8ClampedArray.from(runs.flatMap(([count, ...rgba]) => Array(count).fill(rgba).flat())));
  const make = {
    Canvas: (size) => new ember.OffscreenCanvasRenderingContext2D(...size, settings),
    Path2D: () => new ember.Path2D(),
    ImageData: dataOf,
    Image(values) {
      const hidden = make.Canvas(values.slice(0, 2));
      hidden.putImageData(dataOf(values), 0, 0);
      return hidden.transferToImageBitmap();
    },
  };
  // ArkUI draws bitmaps, and not canvases.
  const asSource = (it) => (it === context ? new ember.ImageBitmap(it.getPixelMap(0, 0, width, height)) : it.transferToImageBitmap?.() ?? it);
  const valueOf = (it) => (Array.isArray(it) ? it.map(valueOf) : it?.ref ? asSource(objects[it.ref]) : it?.num ? Number(it.num) : it);
  for (const step of steps) {
    const [target, values] = [objects[step.on], valueOf(step.args ?? [])];
    if (step.new) objects[step.as] = make[step.new](values);
    else if (step.set) target[step.set] = valueOf(step.value);
    else if (step.pixel) {
      const [x, y] = step.pixel;
      const found = target.data?.slice(4 * (y * target.width + x)).slice(0, 4) ?? target.getImageData(x, y, 1, 1).data;
      near([...found], step.rgba, step.tolerance, `at ${step.pixel},`);
    } else if (step.call === "setTransform" && target instanceof ember.CanvasPattern) {
      const [scaleX, rotateY, rotateX, scaleY, translateX, translateY] = values;
      target.setTransform(Object.assign(new ember.Matrix2D(), { scaleX, rotateY, rotateX, scaleY, translateX, translateY }));
    } else {
      if (step.call === "roundRect") values[4] = values[4].map(([x, y]) => (assert.ok(Object.is(x, y), "a corner is oval"), x));
      objects[step.as] = target[step.call](...values);
    }
  }
  await phone.settle();
  assert.deepEqual(complaints(phone), []);
  return phone;
}

test("every case passes, but for those in which ArkUI differs", { skip }, async (t) => {
  const files = fs.readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const cases = files.flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").trim().split("\n")).map((line) => JSON.parse(line));
  const [wrong, differing] = [[], new Map()];
  const failure = (...how) => play(...how).then(() => undefined, (error) => error.message);
  for (const one of cases) {
    const cause = await failure(one);
    if (cause === undefined) continue;
    const difference = DIFFERENCES.find(({ applies }) => applies(one.steps));
    const stillFails = difference?.inArkUi ? await failure({ ...one, steps: inArkUi(one.steps) }) : undefined;
    if (difference === undefined || stillFails) wrong.push(`${one.name}: ${stillFails ?? cause}`);
    else differing.set(difference, [...(differing.get(difference) ?? []), one.name]);
  }
  for (const [it, names] of differing) t.diagnostic(`${names.length}: ${it.rule}${it.inArkUi ? "; they pass in ArkUI's words" : ""}: ${names.join(" ")}`);
  t.diagnostic(`${cases.length - wrong.length - [...differing.values()].flat().length} of ${cases.length} pass as they are`);
  assert.equal(wrong.length, 0, wrong.join("\n"));
});

test("each scene, in ArkUI's words, shows in the window as Chromium draws it", { skip }, async (t) => {
  const scenes = path.join(folder, "scenes");
  for (const name of fs.readdirSync(scenes).filter((name) => name.endsWith(".json"))) {
    const scene = JSON.parse(fs.readFileSync(path.join(scenes, name), "utf8"));
    const phone = await play({ ...scene, steps: inArkUi(scene.steps) });
    const { data } = phone.surfaces[0].picture;
    const wanted = requireTool("pngjs").PNG.sync.read(fs.readFileSync(path.join(scenes, name.replace(".json", ".png")))).data;
    const errors = Array.from(data, (byte, at) => Math.abs(byte - (at % 4 === 3 ? wanted[at] : (wanted[at] * wanted[at | 3]) / 255)));
    const mean = errors.reduce((sum, error) => sum + error) / data.length;
    const far = (400 * errors.filter((_, at) => at % 4 === 0 && Math.max(...errors.slice(at, at + 4)) > 32).length) / data.length;
    const text = `${name}: a mean error of ${mean.toFixed(2)}, and ${far.toFixed(2)}% far off`;
    t.diagnostic(text);
    // The limits are those of every other host.
    assert.ok(data.length === wanted.length && mean <= 2 && far <= 1.5, text);
  }
});
