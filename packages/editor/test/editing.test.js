// The forms, the history, and what becomes of a mistake.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import schema from "emberloop/effect-schema.json" with { type: "json" };
import { SPARKS } from "./samples.js";
import { address, drag, editing, given, middleOf, settled, shoot, stateAt, still, textOf, type, until } from "./support.js";

const row = (page, key) => page.locator(`[data-key=${key}]`).first();
const section = (page, name) => page.click(`[data-section=${name}] > .heading`);

test("a number is typed, stepped or slid, and only its own text changes", async () => {
  const page = await editing(SPARKS);
  const before = await stateAt(page);
  await type(row(page, "rate").getByRole("textbox"), "２４０");
  assert.equal(await textOf(page), SPARKS.replace("120", "240"));
  assert.equal((await still(page, given.tick)).count, 2 * before.count);
  await page.keyboard.press("Shift+ArrowUp");
  assert.equal(await textOf(page), SPARKS.replace("120", "250"));
  await drag(page, await middleOf(row(page, "rate").locator(".slider")), 400, 0);
  assert.equal(await textOf(page), SPARKS.replace("120", "500"));
  assert.match(await page.textContent(".help"), /rate.*0 to 10,000,000 \/s · default 0.*Steady births/);
  await row(page, "size").locator(".random").click();
  await row(page, "rate").locator(".clear").click();
  assert.equal(await textOf(page), SPARKS.replace("[10, 20]", "15").replace(/rate.*\n/, ""));
});

test("a search finds a setting by its words, or by those within it", async () => {
  const page = await editing(SPARKS);
  for (const [words, key] of [["spread", "direction"], ["noise", "forces"], ["loop", "duration"], ["拖尾", "trail"]]) {
    await page.fill("#search", words);
    assert.deepEqual([await row(page, key).count(), await row(page, "lifetime").count()], [1, 0], words);
  }
});

test("curves and gradients are edited as pictures", async () => {
  const page = await editing(SPARKS);
  const [curve, gradient] = [row(page, "size_over_life"), row(page, "color_over_life")];
  await middleOf(gradient);
  const { width, height } = await curve.locator(".plot").boundingBox();
  await drag(page, await middleOf(curve.locator(".key").nth(1)), -width / 4, -height / 4);
  await curve.getByRole("combobox").selectOption("quad-out");
  assert.match(await textOf(page), /size_over_life = \{ values = \[1, 0.75, 0\], at = \[0, 0.25, 1\], ease = \["linear", "quad-out"\] \}\n/);
  await page.mouse.dblclick(...(await middleOf(gradient.locator(".picture"))));
  assert.match(await textOf(page), /color_over_life = \["white", "#ff8080", "red"\]/);
  await type(gradient.locator(".text"), "gold\n");
  await shoot(page, "curves");
  await gradient.locator(".key").nth(0).press("ArrowRight");
  await gradient.locator(".key").nth(2).press("Delete");
  assert.match(await textOf(page), /color_over_life = \{ values = \["white", "gold"\], at = \[0.01, 0.5\] \}/);
});

test("emitters are added, renamed, moved and removed, and their sub-emitters follow", async () => {
  const page = await editing(SPARKS);
  for (const [name, key] of [["trail", "trail"], ["collision", "collision"], ["spawn", "spawn"]]) {
    await section(page, name);
    await row(page, key).locator(".add").first().click();
  }
  await row(page, "on").getByRole("combobox").selectOption("collision");
  assert.match(await textOf(page), /trail = 0.3\ncollision = \{ bounce = 0.5 \}\nspawn = \{ on = "collision", emitter = "child", count = 6 \}\n\n\[\[emitter\]\]\nname = "child".*\[\[collider\]\]/s);
  assert((await stateAt(page, 58)).count > 125, "no children were born");
  await shoot(page, "modules");

  await page.click("[data-emitter='1']");
  await section(page, "general");
  const name = page.locator("[data-section=general] [data-key=name] input");
  await type(name, "sparks\n");
  assert.match(await page.textContent(".bubble"), /Another emitter/);
  await type(name, "碎片\n");
  await page.click("#earlier");
  assert.match(await textOf(page), /name = "碎片".*# The only one.\n\[\[emitter\]\].*emitter = "碎片"/s);
  await page.click("#copy-emitter");
  await page.click("#add-emitter");
  assert.deepEqual(await page.locator("[data-emitter]").allTextContents(), ["碎片", "碎片 2", "sparks", "emitter"]);
  await page.click("[data-emitter='0']");
  await page.click("#remove-emitter");
  assert.doesNotMatch(await textOf(page), /spawn|"碎片"/);
  assert.equal(await page.locator("#problem").count(), 0);
});

test("a file's sections and colours stay as they were written", async () => {
  const text = `${SPARKS}color = "oklch(0.628 0.2577 29.23)"\n\n# first\n[emitter.burst]\ncount = 3 # few\n`;
  const page = await editing(text);
  await row(page, "burst").locator(".add").first().click();
  await type(row(page, "color").getByLabel("Opacity"), "0");
  assert.equal(await textOf(page), `${text.replace("[emitter.burst]", "[$&]").replace(/oklch.*\)/, "#ff000000")}\n[[emitter.burst]]\ncount = 40\n`);
});

test("every key of the schema has a control, and each that is added leaves a good effect", async () => {
  const page = await editing("format = 1\n[[emitter]]\nrate = 9\n", { viewport: { width: 900, height: 700 } });
  await page.keyboard.press(".");
  const seen = new Set(["format", "emitter"]);
  const check = async (what) => {
    await settled(page);
    assert.equal(await page.locator("#problem").allTextContents().then(String), "", what);
    for (const key of await page.$$eval("[data-key], [data-table]", (all) => all.map((it) => it.dataset.key ?? it.dataset.table))) seen.add(key);
  };
  const useAll = async (selector, use) => {
    for (let next; (next = await page.$(`.fields ${selector}:not([data-used])`)) !== null;) {
      const label = await next.evaluate((it) => ((it.dataset.used = ""), it.ariaLabel ?? it.textContent));
      await use(next);
      await check(label);
    }
  };
  const press = (element) => element.click();
  const tryEach = async (select) => {
    for (const value of await select.$$eval("option", (all) => all.map((it) => it.value).reverse())) await select.selectOption(value).then(() => check(value));
  };
  for (const owner of ["[data-emitter='0']", "#whole"]) {
    await page.click(owner);
    await useAll("[aria-expanded=false]", press);
    await useAll("[data-add]", press);
    for (let depth = 0; depth < 3; depth++) {
      await useAll("select[aria-label=Kind]", tryEach);
      await useAll(".control > .add", press);
      await useAll("[aria-expanded=false]", press);
      await useAll("[role=switch]:not([aria-label=Refill])", press);
    }
    await useAll(".row > .control > select:not([aria-label=Texture], [aria-label=Emitter], [aria-label=Kind])", tryEach);
  }
  const keys = Object.values(schema.tables).flatMap((table) => table.fields.map((field) => field.key));
  assert.deepEqual(keys.filter((key) => !seen.has(key)), []);
});

test("a drag or a run of typing is one step, and the history survives a reload", async () => {
  const page = await editing(SPARKS);
  await drag(page, await middleOf(row(page, "rate").locator(".slider")), 400, 0);
  await type(row(page, "lifetime").getByRole("textbox"), "2.5");
  const [slid, typed] = [SPARKS.replace("120", "500"), await textOf(page)];
  await page.reload();
  assert.equal(await textOf(page), typed);
  for (const [keys, text] of [["Control+z", slid], ["Control+z", SPARKS], ["Control+Shift+z", slid], ["Control+y", typed]]) {
    await page.keyboard.press(keys);
    assert.equal(await textOf(page), text);
  }

  const second = await page.context().newPage();
  await second.goto(address);
  await second.click("#undo");
  await textOf(second);
  await page.reload();
  assert.deepEqual([await textOf(page), await textOf(second)], [typed, slid]);
  await second.close();
  await page.reload();
  const third = await page.context().newPage();
  await third.goto(address);
  assert.equal(await textOf(third), slid, "a reload has hidden the latest work");
});

test("a bad value gets a message at its place, and the last good effect plays on", async () => {
  const page = await editing(SPARKS);
  const good = await stateAt(page);
  await type(row(page, "rate").getByRole("textbox"), "-5");
  assert.equal(await row(page, "rate").getByRole("alert").textContent(), "It must be from 0 to 10,000,000.");
  for (const text of ["20000000", "90*2", "1,5"]) {
    await type(row(page, "rate").getByRole("textbox"), text);
    assert.deepEqual([await textOf(page), await row(page, "rate").getByRole("textbox").inputValue()], [SPARKS, text]);
  }
  await type(row(page, "rate").getByRole("textbox"), "555");
  await page.keyboard.press("Escape");
  assert.equal(await textOf(page), SPARKS);
  await type(row(page, "color").locator(".text"), "reed\n");
  assert.match(await row(page, "color").getByRole("alert").textContent(), /must be a CSS colour/);
  await page.click("#reveal");
  assert.equal(await page.textContent(".cm-lintRange-error"), `"reed"`);
  await shoot(page, "bad-value");

  await page.keyboard.type("【");
  await until("the cause", async () => /Line 13.*write a plain `\[`/.test(await page.textContent("#problem")));
  assert(await row(page, "rate").getByRole("textbox").isDisabled());
  await page.reload();
  assert.equal((await stateAt(page)).hash, good.hash);
  await type(page.locator(".cm-content"), "");
  await page.keyboard.insertText(SPARKS.replace("120", "60"));
  await page.waitForSelector("#problem", { state: "detached" });
  assert.equal(await row(page, "rate").getByRole("textbox").inputValue(), "60");
});

test("the forms stand any value in any place", async () => {
  const page = await editing(SPARKS);
  await page.keyboard.press("t");
  await page.keyboard.press(".");
  for (const heading of await page.$$(".heading[aria-expanded=false]")) await heading.click();
  const keys = (table) => schema.tables[table].fields.map((field) => field.key);
  for (const value of ["nan", `"x"`, "[]", "[[], {}]", "{ values = 1, line = 2, rect = 3, gravity = true }", "1979-05-27"]) {
    const pairs = (table) => keys(table).filter((key) => key !== "emitter").map((key) => `${key} = ${value}\n`).join("");
    for (const text of [`format = 1\nemitter = ${value}\n`, `${pairs("effect")}[[emitter]]\n${pairs("emitter")}`]) {
      await type(page.locator(".cm-content"), "");
      await page.keyboard.insertText(text);
      await page.waitForSelector("#problem");
      assert.equal(await textOf(page), text);
    }
  }
});

test("names and links from a file stay text", async () => {
  const name = "<img src=x onerror=alert(1)><a href=//example.invalid>";
  const page = await editing(`format = 1\n[[emitter]]\nname = "${name}"\nsprite = ["${name.replaceAll("/", "")}.png", "https://example.invalid/a.png"]\nrate = 9\n`);
  assert.equal(await page.textContent("[data-emitter]"), name);
  assert.match(await page.textContent(".notices"), /(?=.*<img src=x)(?=.*example\.invalid\/a\.png)/s);
  assert.equal(await page.locator("img, a").count(), 0);
});

test("the sample of the released format shows in every form, unchanged", async () => {
  const text = fs.readFileSync(given.sample, "utf8");
  const page = await editing(text);
  for (const heading of await page.$$(".heading[aria-expanded=false]")) await heading.click();
  for (const chip of await page.$$("[data-emitter], #whole")) await chip.click();
  assert.deepEqual([await textOf(page), await page.locator("#problem").count()], [text, 0]);
  await page.click("#whole");
  await shoot(page, "whole-effect");
});
