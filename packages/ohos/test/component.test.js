// The component, its frames and its loop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone } from "../../../xtask/phone/phone.js";
import { BLACK, BLUE, RED, YELLOW, complaints, inked, near, openCanvas } from "./support.js";

/** Makes `work` give how many calls it made into the library. */
const counting = (phone, work) => async () => {
  const before = phone.nativeCalls;
  await work();
  return phone.nativeCalls - before;
};

test("it is transparent, keeps its pixels, and takes touches and gestures", async () => {
  const { phone, context, page } = await openCanvas();
  const heard = [];
  Object.assign(page, { touched: ({ touches: [{ x, y }] }) => heard.push([x, y]), tapped: () => heard.push("tap") });
  context.fillStyle = "#800000ff";
  context.fillRect(0, 0, 10, 10);
  await phone.frames(3);
  context.fillStyle = "#f00";
  context.fillRect(20, 0, 10, 10);
  await phone.tap(12, 7);
  await phone.frames(1);
  const shot = phone.screenshot();
  near([shot.at(5, 5), shot.at(45, 5), shot.at(65, 5)].flat(), [[127, 127, 128, 255], YELLOW, RED].flat(), 1);
  assert.deepEqual(heard, [[12, 7], [12, 7], "tap"]);
});

test("a new size or density clears it and calls onReady, and nothing else does", async () => {
  const { phone, context, page } = await openCanvas();
  const sizes = [];
  page.ready = () => sizes.push([context.width, context.height, context.lineWidth, inked(context)]);
  for (const screen of [[40, 30, 3], [50, 20, 3], [75, 30, 2]]) {
    context.lineWidth = 9;
    context.fillRect(0, 0, 5, 5);
    await phone.background(true);
    phone.resize(...screen);
    await phone.background(false);
    await phone.frames(2);
  }
  assert.deepEqual(sizes, [[50, 20, 1 / 3, null], [75, 30, 1 / 2, null]]);
  assert.deepEqual([phone.surfaces[0].picture.width, phone.screenshot().at(1, 1)], [150, YELLOW]);
});

test("a context tells of its components, and is harmless with none", async () => {
  const { phone, context } = await openCanvas();
  const heard = [];
  for (const name of ["onAttach", "onDetach"]) context.on(name, () => heard.push(name));
  phone.close();
  context.fillRect(0, 0, 9, 9);
  assert.deepEqual([context.width, context.toDataURL(), context.getImageData(0, 0, 1, 1).data[3]], [0, "", 0]);
  phone.show("pages/Plain", { context, ready: () => context.fillRect(0, 0, 1, 1) });
  await phone.frames(1);
  assert.deepEqual([heard, phone.screenshot().at(1, 1), phone.screenshot().at(4, 4)], [["onDetach", "onAttach"], BLACK, YELLOW]);
  assert.throws(() => phone.show("pages/Plain", { context: {} }), /imported from 'emberloop'/);
});

test("a frame of 2,000 shapes, text, an image and an effect is one call", async () => {
  const { phone, ember, context } = await openCanvas();
  const [image, fire] = [new ember.ImageBitmap("media/dot.png"), new ember.Effect("fire").play()];
  const loop = ember.startLoop({
    update: (dt) => fire.update(dt),
    draw(alpha) {
      context.clearRect(0, 0, context.width, context.height);
      for (let index = 0; index < 2000; index++) {
        context.fillStyle = ["#f00", "orange"][index % 2];
        context.beginPath();
        context.arc(index % 40, index / 70, 1, 0, 2 * Math.PI);
        context.fill();
      }
      context.fillText(`${loop.stats.frames}`, context.measureText("Score").width, 9);
      context.drawImage(image, 0, 0);
      fire.draw(context, alpha);
    },
  });
  await phone.frames(3);
  const calls = counting(phone, () => phone.frames(1));
  const counts = [];
  for (let frame = 0; frame < 30; frame++) counts.push(await calls());
  loop.stop();
  assert.deepEqual(counts, Array(30).fill(1));
});

test("the loop has the same ticks at any rate", async () => {
  for (const hertz of [30, 60, 90, 120]) {
    const { phone, ember, context } = await openCanvas();
    const loop = ember.startLoop({ update() {}, draw: () => context.fillRect(0, 0, 1, 1) });
    await phone.frames(hertz + 1, hertz);
    loop.stop();
    near([loop.stats.ticks, loop.stats.frames, loop.stats.fps], [60, hertz + 1, hertz], 0.01);
    assert.equal(phone.liveDisplaySyncs, 0);
  }
});

test("it sleeps while hidden, wakes with no jump, and shows what was drawn meanwhile", async () => {
  const phone = await openPhone({ width: 40, height: 80 });
  const page = phone.show("pages/Pair");
  const loop = phone.import("emberloop").startLoop({ update() {}, draw: () => page.lower.fillRect(0, 0, 1, 1) });
  const hiders = [(isHidden) => (page.isLowerHidden = isHidden), (isHidden) => phone.background(isHidden)];
  for (const [index, hide] of hiders.entries()) {
    await phone.frames(3);
    await hide(true);
    await phone.frames(2);
    const [{ ticks }, { flushes }] = [loop.stats, phone.surfaces[1]];
    assert.equal(await counting(phone, () => phone.frames(60))(), 0);
    page.lower.fillStyle = ["#f00", "#00f"][index];
    page.lower.fillRect(5, 5, 5, 5);
    await phone.frames(1);
    assert.deepEqual([loop.stats.ticks, phone.surfaces[1].flushes], [ticks, flushes]);
    await hide(false);
    await phone.frames(3);
    near(loop.stats.ticks, ticks + 1.5, 0.5);
    assert.deepEqual(phone.screenshot().at(20, 140), [RED, BLUE][index]);
  }
  phone.close();
  await phone.frames(2);
  assert.deepEqual([phone.liveDisplaySyncs, complaints(phone)], [0, []]);
});

test("a loop follows its drawing to another canvas, or away from ours", async () => {
  const { phone, ember, context } = await openCanvas();
  let target = context;
  const loop = ember.startLoop({ update() {}, draw: () => target?.fillRect(0, 0, 1, 1) });
  await phone.frames(2);
  phone.close();
  await phone.frames(2);
  assert.equal(phone.liveDisplaySyncs, 0);
  target = phone.show("pages/Plain").context;
  await phone.frames(3);
  assert.deepEqual(phone.screenshot().at(1, 1), BLACK);
  target = undefined;
  phone.close();
  const { ticks } = loop.stats;
  await phone.frames(5);
  loop.stop();
  near(loop.stats.ticks, ticks + 4, 1);
});

test("a faint fill in every frame fades a trail out wholly", async () => {
  const { phone, context } = await openCanvas();
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 9, 9);
  context.fillStyle = "#10000000";
  for (let frame = 0; frame < 120; frame++) await phone.wait(8).then(() => context.fillRect(0, 0, 40, 30));
  await phone.frames(1);
  assert.deepEqual([phone.screenshot().at(1, 1), phone.screenshot().at(99, 1)], [BLACK, BLACK]);
});

test("a picture that does not move comes back after the background, and after a refused buffer", async () => {
  const { phone, context } = await openCanvas();
  for (const call of ["RequestBuffer", "FlushBuffer"]) {
    phone.failOnce(call);
    const { flushes } = phone.surfaces[0];
    context.fillRect(0, 0, 5, 5);
    for (let tries = 0; phone.surfaces[0].flushes === flushes; tries++) {
      assert.ok(tries < 500, "it is never offered again");
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }
  await phone.background(true);
  await phone.background(false);
  await phone.frames(1);
  assert.deepEqual([phone.screenshot().at(1, 1), complaints(phone)], [BLACK, []]);
});

test("behind a slow display the loop skips drawing, and never waits", async () => {
  const { phone, ember, context } = await openCanvas();
  const loop = ember.startLoop({ update() {}, draw: () => context.fillRect(loop.stats.frames, 0, 1, 1) });
  phone.delay("RequestBuffer", 50_000);
  await phone.frames(31, 60, { settle: false });
  await phone.untilDelayed();
  assert.deepEqual([loop.stats.frames, loop.stats.ticks, phone.delayedCalls], [2, 30, 1]);
  phone.delay("RequestBuffer", 0);
  await phone.settle();
  await phone.frames(3);
  loop.stop();
  assert.deepEqual(inked(context), [0, 0, 15, 3]);
});

test("a timer that outruns the display is held back, and loses none of its drawing", async () => {
  for (const [clears, most] of [[false, 3], [true, 9]]) {
    const { phone, context } = await openCanvas();
    const [surface, start] = [phone.surfaces[0], phone.surfaces[0].flushes];
    let [drawn, waiting, flushes] = [0, 0, start];
    phone.delay("RequestBuffer", 20);
    const timer = phone.globals.setInterval(() => {
      if (clears) context.clearRect(0, 0, 40, 30);
      context.fillRect(drawn++, 0, 1, 1);
      [waiting, flushes] = [surface.flushes === flushes ? waiting + 1 : 0, surface.flushes];
      assert.ok(waiting <= most, `${waiting} frames wait`);
    }, 10);
    await phone.wait(400);
    phone.globals.clearInterval(timer);
    await phone.settle();
    const shot = phone.screenshot();
    assert.equal(Array.from({ length: 40 }, (_, x) => shot.at(3 * x, 0)[0]).filter((red) => red === 0).length, clears ? 1 : 40);
    assert.deepEqual([drawn, shot.at(119, 0)], [40, BLACK]);
    assert.ok(surface.flushes - start < 40, "frames that wait together are shown as one");
  }
});

test("a component can go, and an app be hidden, in the middle of a frame", async () => {
  for (const call of ["RequestBuffer", "fence", "FlushBuffer"]) {
    for (const leave of [(phone) => phone.close(), (phone) => phone.background(true)]) {
      const { phone, context } = await openCanvas();
      for (let frame = 0; frame < 7; frame++) {
        await phone.frames(1);
        if (frame === 6) phone.delay(call, 50_000);
        context.fillRect(0, 0, 5, 5);
      }
      await phone.untilDelayed();
      await leave(phone);
      await phone.wait(1);
      assert.equal(phone.delayedCalls, 1, "the UI thread has not waited");
      phone.delay(call, 0);
      phone.close();
      await phone.settle();
      assert.deepEqual([phone.liveWindows, phone.liveBuffers, phone.openFences, complaints(phone)], [0, 0, 0, []]);
    }
  }
});

test("a window that has gone is no trouble, however long the UI thread takes to say so", async () => {
  const { phone, context } = await openCanvas();
  phone.delay("RequestBuffer", 50_000);
  context.fillRect(0, 0, 5, 5);
  await phone.untilDelayed();
  phone.close();
  phone.delay("RequestBuffer", 0);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await phone.settle();
  assert.deepEqual(complaints(phone), []);
});

test("a window that refuses every frame of an animation is told of once", async () => {
  const { phone, context } = await openCanvas();
  phone.failAlways("RequestBuffer");
  for (let frame = 0; frame < 5; frame++) {
    context.fillRect(0, 0, 5, 5);
    await phone.frames(1);
  }
  assert.equal(complaints(phone).filter((line) => line.includes("a frame was not shown")).length, 1);
  assert.equal(phone.surfaces[0].flushes, 1);
});

test("a window that cannot be had, or a size past the limit, is told of", async () => {
  const phone = await openPhone({ width: 20, height: 20 });
  phone.failOnce("CreateNativeWindowFromSurfaceId");
  phone.show("pages/Plain");
  await phone.frames(1);
  phone.resize(1, 6000);
  await phone.frames(1);
  assert.deepEqual(complaints(phone).map((line) => /window failed|over the limit/.exec(line)?.[0]), ["window failed", "over the limit"]);
});
