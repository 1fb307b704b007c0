// A browser, the built site, and ways to use the editor as a person does.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

export const given = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "given.json"), "utf8"));
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "editor-"));

// A plain server of files, with the site in a folder of it.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
const server = http.createServer((request, response) => {
  const file = path.join(given.site, new URL(request.url, "http://site").pathname.replace("/tools/editor/", "").replace(/^$/, "index.html"));
  fs.readFile(file, (error, bytes) => (error ? response.writeHead(404).end() : response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" }).end(bytes)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const address = `http://127.0.0.1:${server.address().port}/tools/editor/`;

const program = process.env.CHROMIUM ?? "chromium";
const executablePath = ["", ...process.env.PATH.split(path.delimiter)].map((folder) => path.join(folder, program)).find((file) => fs.existsSync(file));
assert(executablePath, `${program} is not installed`);
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--force-color-profile=srgb"] });
const faults = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

/** The editor in a browser that has never seen it. */
export async function visit(url = address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, locale: "en-US", permissions: ["clipboard-read", "clipboard-write"], ...options });
  context.setDefaultTimeout(60_000);
  context.on("weberror", (it) => faults.push(it.error().stack));
  context.on("request", (it) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(it.url()) || faults.push(`it fetched ${it.url()}`));
  const page = await context.newPage();
  // Catching these takes a moment to set up, which a key would not wait for.
  page.on("filechooser", () => {});
  await page.goto(url);
  await page.waitForSelector(".stage");
  return page;
}

/** The editor on a preset, or on the text of a file. */
export async function editing(source, options) {
  const page = await visit(address, options);
  if (source.includes("\n")) await open(page, [written("test.toml", source)]);
  else await page.click(`[data-open=${source}]`);
  await settled(page);
  return page;
}

export function written(name, contents) {
  const file = path.join(fs.mkdtempSync(path.join(scratch, "given-")), name);
  fs.writeFileSync(file, contents);
  return file;
}

export async function until(what, condition) {
  for (const deadline = Date.now() + 60_000; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    const found = await condition();
    if (found) return found;
    assert(Date.now() < deadline, `waited in vain for ${what}`);
  }
}

/** Waits until files have been read, and the preview shows the latest change. */
export async function settled(page) {
  await page.waitForSelector(".stage[aria-busy=false]");
}

export async function choose(page, press, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press()]);
  await chooser.setFiles(files);
}

export async function open(page, files) {
  await choose(page, () => page.keyboard.press("Control+o"), files);
  await page.waitForSelector("input[type=file]", { state: "detached" });
  await settled(page);
}

/** Drags files in from the desktop. */
export async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  await page.waitForSelector("body:not(.dropping)");
  await settled(page);
}

/** The path of what a press downloads. */
export async function downloaded(page, press = () => page.keyboard.press("Control+s")) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  return written(download.suggestedFilename(), fs.readFileSync(await download.path()));
}

/** The text that is being edited, from the draft that the browser keeps. */
export async function textOf(page) {
  await settled(page);
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const base = await done(indexedDB.open("keyval-store"));
    const read = (key) => done(base.transaction("keyval").objectStore("keyval").get(key));
    for (let turn = 0; turn < 4; turn++) await read("");
    return (await read(JSON.parse(sessionStorage.getItem(sessionStorage.key(0))).key)).work.text;
  });
}

/** Goes to a tick with the keys, and gives the state and the picture there. */
export async function stateAt(page, tick = given.tick) {
  await settled(page);
  await page.focus("#timeline");
  for (const key of [".", "r", ...".".repeat(tick)]) await page.keyboard.press(key);
  return still(page, tick);
}

export async function still(page, tick) {
  await settled(page);
  const figures = await page.waitForSelector(`.figures[data-tick="${tick}"]`);
  const picture = await page.evaluate(async () => {
    const canvas = document.querySelector(".surface canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(await crypto.subtle.digest("SHA-1", data)).join("");
  });
  return { hash: await figures.getAttribute("data-hash"), count: Number(await figures.getAttribute("data-count")), picture };
}

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(page, [x, y], dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 5 });
  await page.mouse.up();
}

export async function type(locator, text) {
  await locator.click();
  await locator.page().keyboard.press("Control+a");
  await locator.page().keyboard.type(text);
}

export async function shoot(page, name) {
  await page.screenshot({ path: path.join(given.out, `${name}.png`) });
}
