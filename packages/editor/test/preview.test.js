// The gallery, the preview's time and view, and its handles: by mouse, keyboard and touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SPARKS, STAR } from "./samples.js";
import { choose, drag, editing, given, middleOf, settled, shoot, stateAt, still, textOf, type, until, visit, written } from "./support.js";

const pixel = (page, x, y) => page.$eval(".surface canvas", (canvas, place) => [...canvas.getContext("2d").getImageData(...place, 1, 1).data].slice(0, 3).join(), [x, y]);
const handle = (page, id) => page.locator(`[data-handle$="${id}"]`);

test("each thumbnail moves", async () => {
  const page = await visit();
  const pictures = new Map(given.presets.map(({ name }) => [name, new Set()]));
  await until("three pictures of each", async () => {
    for (const [name, picture] of await page.$$eval("[data-preset]", (all) => all.map((it) => [it.dataset.preset, it.toDataURL().length]))) pictures.get(name).add(picture);
    return [...pictures.values()].every((all) => all.size > 3);
  });
  await shoot(page, "gallery");
});

test("scrubbing and stepping give the same state and picture by any way there", async () => {
  const page = await editing("firework");
  const there = await stateAt(page, 40);
  assert(there.count > 100);
  const { x, y, width, height } = await page.locator("#timeline").boundingBox();
  await drag(page, [x + width * 0.1, y + height / 2], width * 0.5, 0);
  const later = Number(await page.inputValue("#timeline"));
  assert.notEqual((await still(page, later)).hash, there.hash);
  for (let tick = later; tick > 41; tick--) await page.keyboard.press("ArrowLeft");
  await page.click("#step-back");
  assert.deepEqual(await still(page, 40), there);
  assert.match(await page.textContent(".figures"), /particles.*ms to simulate.*ms to draw/);
  await shoot(page, "paused");
  await page.click("#seed");
  assert.notEqual((await stateAt(page, 40)).hash, there.hash);
  await page.keyboard.press("Space");
  await until("it to play", async () => Number(await page.inputValue("#timeline")) > 60);
});

test("a drag of the preview moves the effect, and is replayed when time is scrubbed", async () => {
  const page = await editing(SPARKS.replace("rate = 120", "lifetime = 99\nrate_by_distance = 1"));
  await page.click("#zoom");
  const before = await middleOf(handle(page, "offset:main"));
  await drag(page, [100, 200], 200, 0);
  await until("the handle to follow", async () => Math.abs((await middleOf(handle(page, "offset:main")))[0] - before[0] - 200) < 1);
  await page.keyboard.press(".");
  const tick = Number(await page.inputValue("#timeline"));
  const there = await still(page, tick);
  assert(Math.abs(there.count - 200) <= 1, `${there.count} were born`);
  for (const key of [",", ",", ".", "."]) await page.keyboard.press(key);
  assert.deepEqual(await still(page, tick), there);

  await page.focus("#timeline");
  for (const key of ["End", "Space"]) await page.keyboard.press(key);
  await drag(page, [100, 200], -100, 0);
  await type(page.locator("[data-key=rate]").getByRole("textbox"), "5");
  await settled(page);
  assert(Math.abs((await middleOf(handle(page, "offset:main")))[0] - before[0] - 100) < 25, "a change has moved it back");
});

test("the emitter, its shape, its forces and colliders are dragged", async () => {
  const page = await editing(`${SPARKS}shape = { circle = 40 }\n\n[[collider]]\nrect = [-150, 100, 80, 20]\n`);
  await page.click("#zoom");
  for (const [id, dx, dy, expected] of [
    ["center:tag", 90, -70, "attract = { strength = 50, center = [90, -70] }"],
    ["offset:main", -60, -20, "offset = [-60, -20]"],
    ["circle:grip", 15, 0, "shape = { circle = 25 }"],
    ["acceleration:tag", 60, 9.29, "gravity = [240, 320]"],
    ["rect:grip", 20, 10, "rect = [-150, 100, 100, 30]"],
  ]) {
    await drag(page, await middleOf(id.endsWith("tag") ? handle(page, id).locator("span") : handle(page, id)), dx, dy);
    assert((await textOf(page)).includes(expected), await textOf(page));
  }
  await handle(page, "center:tag").press("Shift+ArrowLeft");
  assert.match(await textOf(page), /center = \[80, -70\]/);
  await shoot(page, "handles");
});

test("one emitter can be shown alone, which changes nothing in the file", async () => {
  const page = await editing("explosion");
  const [all, text] = [await stateAt(page), await textOf(page)];
  await page.click("#solo");
  const one = await still(page, given.tick);
  await page.click("[data-emitter='0']");
  assert.equal(new Set([all, one, await still(page, given.tick)].map((it) => it.picture)).size, 3);
  assert.deepEqual([one.count, await textOf(page)], [all.count, text]);
});

test("the background, a screenshot and the zoom change the picture", async () => {
  const page = await editing(SPARKS);
  await page.click("#background-light");
  await until("the colour", async () => (await pixel(page, 5, 300)) === "242,239,233");
  await choose(page, () => page.click("#backdrop"), [written("game.png", STAR)]);
  await type(page.locator(".cluster .number input"), "600");
  await page.click("#zoom");
  await until("the screenshot", async () => (await pixel(page, 160, 40)) === "0,200,90" && (await pixel(page, 150, 40)) === "242,239,233");
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, -120);
  await until("the zoom", async () => (await page.textContent("#zoom")) === "122%" && (await pixel(page, 150, 40)) === "0,200,90");
  await page.reload();
  await settled(page);
  await until("both to be kept", async () => (await pixel(page, 454, 600)) === "0,200,90" && (await page.getAttribute("#background-light", "aria-pressed")) === "true");
});

test("an effect too heavy to play is paused, and can still be changed", async () => {
  const page = await editing("format = 1\n[[emitter]]\nmax_particles = 3000000\nrate = 10000000\nlifetime = 99\nspeed = [0, 500]\nsize = 30\nlook = \"glow\"\n");
  assert.match(await page.textContent("#notice.warning"), /Paused/);
  await type(page.locator("[data-key=rate]").getByRole("textbox"), "60");
  assert.equal((await stateAt(page, 30)).count, 30);
});

for (const [name, viewport] of [["upright", { width: 820, height: 1180 }], ["wide", { width: 1024, height: 768 }]]) {
  test(`on a tablet, ${name}, it is in Chinese and takes touches`, async () => {
    const page = await visit(undefined, { viewport, hasTouch: true, isMobile: true, locale: "zh-CN" });
    await page.getByRole("button", { name: "爱心" }).waitFor();
    await page.getByRole("button", { name: "火花" }).tap();
    await settled(page);
    await page.tap("#zoom");
    const session = await page.context().newCDPSession(page);
    const swipe = async (...fingers) => {
      const at = (share) => fingers.map(([[x, y], dx, dy], id) => ({ id, x: x + dx * share, y: y + dy * share }));
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
      for (const share of [0.25, 0.5, 0.75, 1, 1]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe([await middleOf(handle(page, "offset:main")), 60, -40]);
    assert.match(await textOf(page), /offset = \[60, -40\]/);
    await swipe([[60, 200], -25, 0], [[160, 200], 25, 0]);
    await until("the pinch", async () => (await page.textContent("#zoom")) === "150%");
    await swipe([await middleOf(page.locator("[data-key=rate] .slider").first()), 190, 0]);
    assert.match(await textOf(page), /rate = 500\n/);
    assert.match(await page.textContent(".help"), /发射速率.*持续发射/);
    await shoot(page, `tablet-${name}`);

    const cut = await page.$$eval(".bar > *, .transport > *, .cluster, .help", (all) => all.filter((it) => it.getBoundingClientRect().right > innerWidth || it.getBoundingClientRect().bottom > innerHeight).map((it) => it.id || it.className));
    assert.deepEqual(cut, []);
    await page.tap("#language");
    await page.reload();
    assert.equal(await page.textContent("#save"), "Save");
  });
}

test("the keyboard alone picks a preset and reaches every named control", async () => {
  const page = await visit();
  await page.waitForSelector("[data-open=fire]");
  const tabTo = (selector) => until(selector, async () => (await page.keyboard.press("Tab"), page.$(`${selector}:focus`)));
  await tabTo("[data-open=fire]");
  await page.keyboard.press("Enter");
  await tabTo("[data-key=rate] .number input");
  await page.keyboard.type("333");
  assert.match(await textOf(page), /rate = 333\n/);
  assert.deepEqual(await page.$$eval("button, input, select", (all) => all.filter((it) => !it.ariaLabel && !it.textContent).map((it) => it.outerHTML)), []);
  assert(await page.$eval(".bar", (bar) => bar.scrollWidth <= bar.clientWidth));
});
