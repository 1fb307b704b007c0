// The simulator's own script side.
import assert from "node:assert/strict";
import test from "node:test";
import { openPhone } from "../phone.js";

async function open() {
  const phone = await openPhone({ density: 2, width: 100, height: 300 });
  const { events } = phone.import("own/Sample");
  events.length = 0;
  return { phone, take: () => events.splice(0) };
}

test("a surface lives as long as its component, through rebuilds", async () => {
  const { phone, take } = await open();
  const page = phone.show("own/Sample");
  await phone.frames(1);
  assert.deepEqual(take(), ["appear pane", "created", "changed 200x400", "visible true"]);
  page.cover();
  await phone.frames(1);
  await phone.tap(50, 130);
  await phone.frames(1);
  assert.deepEqual(take(), ["touch 30", "touch 30"]);
  assert.deepEqual(phone.texts, ["a 1", "b 1"]);
  assert.deepEqual(phone.screenshot().at(5, 5), [127, 0, 128, 255]);
  await phone.background(true);
  await phone.background(false);
  page.hasPane = false;
  await phone.frames(1);
  assert.deepEqual(take(), ["visible false", "disappear pane", "destroyed"]);
  assert.equal(phone.liveWindows, 0);
});

test("a tab is built when first shown, and then kept", async () => {
  const { phone, take } = await open();
  const page = phone.show(phone.import("own/Sample").Tabbed);
  await phone.frames(1);
  take();
  page.controller.changeIndex(1);
  await phone.frames(1);
  assert.deepEqual(take(), ["appear second", "created", "changed 200x488", "visible false", "visible true"]);
  assert.equal(phone.surfaces.length, 2);
});

test("scripts have the phone's clock, and none of Node's globals", async () => {
  const { phone } = await open();
  assert.deepEqual([...new Set(phone.import("own/Sample").globalTypes())], ["undefined"]);
  const { setTimeout, Date } = phone.globals;
  const [start, seen] = [Date.now(), []];
  setTimeout(() => Promise.resolve().then(() => seen.push(Date.now() - start)), 30);
  setTimeout(() => seen.push("later"), 30);
  await phone.wait(100);
  assert.deepEqual(seen, [30, "later"]);
});
