// What goes in and comes out: presets, other tools' files, images, links, GIFs and code.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { STAR, SPARKS } from "./samples.js";
import { address, downloaded, drop, editing, given, open, settled, shoot, stateAt, textOf, type, visit, written } from "./support.js";

/** Saves what is open, opens something else and then that, and finds the same state and picture. */
async function checkReopens(page, name, hash) {
  await page.keyboard.press("f");
  const [first, saved] = [await stateAt(page), await downloaded(page)];
  assert.equal(await page.locator("#problem, #warnings, #notice.error").allTextContents().then(String), "", name);
  if (hash !== null) assert.equal(first.hash, hash, `${name} differs from its native run`);
  await open(page, [written("other.toml", SPARKS)]);
  await open(page, [saved]);
  assert.deepEqual(await stateAt(page), first, name);
  return saved;
}

test("every preset opens, saves and reopens to the state that it has natively", async () => {
  const page = await editing("blank");
  assert(given.presets.length >= 24);
  for (const { name, text, hash } of given.presets) {
    await page.keyboard.press("p");
    await page.click(`[data-open=${name}]`);
    await settled(page);
    assert.equal(fs.readFileSync(await checkReopens(page, name, hash), "utf8"), text);
  }
});

test("so does every file of another tool; a sheet or an image becomes an emitter's sprite", { skip: given.files.length === 0 && "there are none" }, async () => {
  const page = await editing(SPARKS);
  for (const { paths, hash } of given.files) {
    await open(page, [written("plain.toml", SPARKS)]);
    await drop(page, paths);
    assert.match(await textOf(page), /\.png"/, `${paths[0]}: ${await page.locator(".notices").textContent()}`);
    await checkReopens(page, paths[0], hash);
  }
  console.log(`${given.files.filter((it) => it.hash !== null).length} effects, and ${given.files.filter((it) => it.hash === null).length} sheets and images`);
});

const PEX = `<particleEmitterConfig><texture name="star.png"/><maxParticles value="50"/><particleLifeSpan value="1"/><speed value="90"/><angleVariance value="180"/>
<startParticleSize value="30"/><startColor red="1" green="1" blue="1" alpha="1"/><wobble value="3"/><blendFuncSource value="1"/><blendFuncDestination value="771"/></particleEmitterConfig>`;

test("an import says what it left out, and is done again when its image comes", async () => {
  const page = await editing("blank");
  await drop(page, [written("火花.pex", PEX)]);
  assert.match(await page.textContent("#notice"), /(?=.*wobble)(?=.*star\.png)(?=.*Drop what is missing)/s);
  await shoot(page, "import");
  const without = await stateAt(page);
  await drop(page, [written("Star.PNG", STAR)]);
  assert.doesNotMatch(await page.textContent("#notice"), /star\.png/);
  assert.notEqual((await stateAt(page)).picture, without.picture);
  assert.deepEqual(Object.keys(unzipSync(fs.readFileSync(await downloaded(page)))), ["火花.toml", "火花.png"]);
});

test("a texture that is missing is named, and keeps its folder when it comes", async () => {
  const page = await editing(`${SPARKS}sprite = "../images/star.png"\n`);
  assert.match(await page.textContent("#warnings"), /images\/star\.png/);
  await drop(page, [written("star.png", STAR)]);
  const saved = await checkReopens(page, "a texture in another folder", null);
  assert.deepEqual(Object.keys(unzipSync(fs.readFileSync(saved))), ["effects/test.toml", "images/star.png"]);
});

test("a file reads the same however it was saved", async () => {
  const page = await editing(SPARKS);
  const [clean, windows] = [await stateAt(page), SPARKS.replaceAll("\n", "\r\n")];
  for (const bytes of [`\ufeff${windows}`, Buffer.from(`\ufeff${windows}`, "utf16le"), zipSync({ "a/e.toml": Buffer.from(SPARKS), "__MACOSX/a/._e.toml": STAR })]) {
    await open(page, [written(bytes[0] === 80 ? "e.zip" : "E.TOML", bytes)]);
    assert.deepEqual([await stateAt(page), await textOf(page)], [clean, SPARKS]);
  }
});

test("a bad file gets its name, place and cause, and changes nothing", async () => {
  const page = await editing(SPARKS);
  const bomb = Buffer.from(zipSync({ "a.toml": randomBytes(300_000) }));
  bomb.writeUInt32LE(300_000_000, bomb.lastIndexOf("PK\x01\x02") + 24);
  for (const [name, bytes, message] of [
    ["cut.pex", PEX.slice(0, 90), /cut\.pex: line 1, column/],
    ["gbk.toml", Buffer.from("format = 1\n# \xbb\xf0\n", "latin1"), /gbk\.toml: line 2, column 3: this is not UTF-8/],
    ["none.toml", "", /none\.toml is empty/],
    ["cut.png", STAR.subarray(0, 30), /cut\.png is not a PNG/],
    ["cut.zip", "PK", /cut\.zip is damaged/],
    ["bomb.zip", bomb, /over 256 MiB/],
  ]) {
    await drop(page, [written(name, bytes)]);
    assert.match(await page.textContent("#notice.error"), message);
    assert.equal(await textOf(page), SPARKS);
  }
});

test("a link holds the effect and its textures", async () => {
  const page = await editing("blank");
  await drop(page, [written("星.png", STAR)]);
  await page.keyboard.press("f");
  const state = await stateAt(page);
  await page.click("#link");
  await page.waitForSelector("#notice.done");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await visit(link);
  assert.deepEqual([await stateAt(other), other.url()], [state, address]);
  assert.match(await (await visit(link.slice(0, -40))).textContent("#notice.error"), /The link is damaged/);
});

test("a GIF has the size and length that were asked for, and moves", async () => {
  const page = await editing("portal");
  await page.click("#gif");
  for (const [label, text] of [["Width", "320"], ["Height", "240"], ["Length", "0.4"]]) await type(page.locator(`dialog [aria-label=${label}]`), text);
  await page.click("#make-gif");
  await page.waitForSelector("dialog img");
  await shoot(page, "gif");
  const bytes = [...fs.readFileSync(await downloaded(page, () => page.click("#download-gif")))];
  const frames = await page.evaluate(async (bytes) => {
    const [decoder, found] = [new ImageDecoder({ data: Uint8Array.from(bytes), type: "image/gif" }), []];
    await decoder.tracks.ready;
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const [{ image }, ctx] = [await decoder.decode({ frameIndex }), new OffscreenCanvas(320, 240).getContext("2d")];
      ctx.drawImage(image, 0, 0);
      found.push([image.displayWidth, image.displayHeight, image.duration, ctx.getImageData(0, 0, 320, 240).data.reduce((sum, it, at) => sum + (at % 4 === 2 ? it : 0))]);
    }
    return found;
  }, bytes);
  assert.deepEqual(frames.map((it) => it.slice(0, 3)), Array(10).fill([320, 240, 40_000]));
  assert.equal(new Set(frames.map((it) => it[3])).size, 10);
  assert(frames[5][3] > 320 * 240 * 50, "it shows little but the background");
});

test("the lines that play it name its file, as text", async () => {
  const page = await editing("blank");
  await type(page.locator("#name"), `it's "$&" 50%#`);
  await page.click("#use");
  for (const [language, part] of [["TypeScript", `loadEffect("./it's _$&_ 50%25%23.toml")`], ["ArkTS", `$rawfile("it's _$&_ 50%#.toml")`], ["Rust", `load("it's _$&_ 50%#.toml")`]]) {
    await page.click(`[data-language=${language}]`);
    await page.click("#copy-code");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert((await page.evaluate(() => navigator.clipboard.readText())).includes(part), language);
  }
  await shoot(page, "use");
  await page.keyboard.press("Escape");
  assert.equal(path.basename(await downloaded(page)), "it's _$&_ 50%#.toml");
});
