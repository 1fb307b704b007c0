// Nothing leaks, and nothing is used once it is freed: the simulator ends the run at such a use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone } from "../../../xtask/phone/phone.js";
import { BLUE, PX, RED, complaints, openCanvas, pixels, random } from "./support.js";

const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(2);

test("two components come and go 100 times, with resizes and hiding", async (t) => {
  const phone = await openPhone({ width: 120, height: 200 });
  const [ember, next, sizes] = [phone.import("emberloop"), random(5), []];
  const smoke = new ember.Effect("smoke");
  for (let cycle = 0; cycle < 100; cycle++) {
    const page = phone.show("pages/Pair");
    const [image, particles] = [new ember.ImageBitmap("media/dot.png"), smoke.play({ x: 60, y: 90, seed: 1 })];
    // Nothing is stopped or closed, as an app might forget to.
    ember.startLoop({
      update: (dt) => particles.update(dt),
      draw() {
        for (const [context, color] of [[page.upper, "#f00"], [page.lower, "#00f"]]) {
          context.fillStyle = color;
          context.fillRect(0, 0, context.width, context.height);
          context.drawImage(image, 9, 9);
          context.fillText("分", 20, 20);
          particles.draw(context);
        }
      },
    });
    const changes = [
      () => (page.upperHeight = 10 + 80 * next()),
      () => (page.hasUpper = !page.hasUpper),
      () => (page.isLowerHidden = !page.isLowerHidden),
      () => phone.resize(100 + 40 * next(), 200),
      () => phone.background(true).then(() => phone.background(false)),
    ];
    for (let change = 0; change < 6; change++) {
      await phone.frames(1, 60, { settle: next() < 0.3 });
      await changes[Math.floor(next() * changes.length)]();
    }
    Object.assign(page, { hasUpper: true, isLowerHidden: false });
    await phone.frames(3);
    assert.deepEqual(phone.surfaces.map(({ picture }) => [...picture.data.subarray(0, 4)]).sort(), [BLUE, RED], `in cycle ${cycle}`);
    await phone.frames(1, 60, { settle: false });
    phone.close();
    await phone.frames(2);
    const { liveWindows, liveBuffers, liveMappings, openFences, liveDisplaySyncs } = phone;
    assert.deepEqual([liveWindows, liveBuffers, liveMappings, openFences, liveDisplaySyncs], [0, 0, 0, 0, 0], `in cycle ${cycle}`);
    if (cycle % 10 === 9) await phone.collect().then(() => sizes.push([phone.heapBytes, phone.threads]));
  }
  const [first, last] = [sizes[0], sizes.at(-1)];
  t.diagnostic(`the library holds ${megabytes(first[0])} MB after 10 cycles, and ${megabytes(last[0])} MB after 100`);
  assert.ok(last[0] - first[0] < 64 << 10 && last[1] === first[1], `${sizes.join(" ")}`);
  assert.deepEqual(complaints(phone), []);
});

test("a component's pixels are freed as it goes, with no collection", async () => {
  const { phone, context } = await openCanvas({ width: 360, height: 780 });
  context.fillRect(0, 0, 100, 100);
  await phone.frames(1);
  const before = phone.heapBytes;
  phone.close();
  await phone.settle();
  assert.ok(before - phone.heapBytes > 4 * 1080 * 2340);
});

test("bitmaps and hidden canvases that are dropped are freed by the collector", async () => {
  const { phone, ember, context } = await openCanvas();
  await phone.collect();
  const before = phone.heapBytes;
  for (let frame = 0; frame < 40; frame++) {
    const hidden = new ember.OffscreenCanvasRenderingContext2D(500, 500, undefined, PX);
    hidden.fillRect(0, 0, 500, 500);
    context.fillStyle = context.createPattern(hidden.transferToImageBitmap(), "repeat");
    context.fillRect(0, 0, 9, 9);
    await phone.frames(1);
  }
  context.fillStyle = "#000";
  context.fillRect(0, 0, 9, 9);
  await phone.collect();
  assert.ok(phone.heapBytes - before < 4 << 20, `${megabytes(phone.heapBytes - before)} MB are left`);
});

test("more pixels than the engine takes are parked in the script, and come back whole", async () => {
  const { phone, ember, context } = await openCanvas();
  const { engine } = phone.import("emberloop/src/main/ets/ohos/src/engine");
  const kept = Array.from({ length: 120 }, (_, index) => {
    const hidden = new ember.OffscreenCanvasRenderingContext2D(1000, 1000, undefined, PX);
    hidden.fillStyle = index + 1;
    hidden.rect(0, 0, 2, 2);
    hidden.clip();
    hidden.fillRect(0, 0, 1, 1);
    return [hidden, hidden.transferToImageBitmap()];
  });
  let held = 0;
  engine.residency.forEach(({ bytes }) => (held += bytes));
  assert.ok(held < 400 << 20, `the engine holds ${megabytes(held)} of 915 MB`);
  for (const index of [0, 1, 60, 119]) {
    const [hidden, bitmap] = kept[index];
    hidden.fillRect(1, 0, 9, 1);
    context.drawImage(hidden.transferToImageBitmap(), 0, 0);
    context.drawImage(bitmap, 0, 1);
    const color = [0, 0, index + 1, 255];
    assert.deepEqual([[0, 0], [1, 0], [2, 0], [0, 3]].map((place) => pixels(context)(...place)), [color, color, [0, 0, 0, 0], color]);
  }
  assert.deepEqual(complaints(phone), []);
});

test("drawing on a hidden component for a long time takes bounded memory", async () => {
  const { phone, ember, context } = await openCanvas();
  const galaxy = new ember.Effect("galaxy").play({ x: 20, y: 15 });
  galaxy.update(0.2);
  await phone.background(true);
  await phone.collect();
  const before = phone.heapBytes;
  for (let frame = 0; frame < 400; frame++) {
    galaxy.draw(context);
    for (let index = 0; index < 1000; index++) context.fillRect(index % 40, 1, 0.5, 0.5);
    await phone.wait(16);
    assert.ok(phone.heapBytes - before < 48 << 20, `it has grown by ${megabytes(phone.heapBytes - before)} MB`);
  }
});
