// `emberloop edit`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { SPARKS, STAR, png } from "./samples.js";
import { downloaded, drop, given, shoot, textOf, type, until, visit, written } from "./support.js";

async function serve(t, file) {
  const command = spawn(given.command, ["edit", file, "--no-open", "--port", "0", "--site", given.site], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => command.kill());
  return /http\S+/.exec((await once(command.stdout, "data"))[0])[0];
}

const read = (file) => fs.readFileSync(file, "utf8");
const beside = (file, name) => path.join(path.dirname(file), name);
const listing = (file) => fs.readdirSync(path.dirname(file)).sort();
const setRate = (page, rate) => type(page.locator("[data-key=rate]").getByRole("textbox"), rate);

async function save(page) {
  await page.keyboard.press("Control+s");
  await page.waitForSelector("#name:not(.dirty)");
}

test("it saves to the file, with its comments, line endings and permissions", async (t) => {
  const text = `\ufeff${SPARKS.replaceAll("\n", "\r\n")}`;
  const file = written("火 花.toml", text);
  fs.chmodSync(file, 0o640);
  const page = await visit(await serve(t, file));
  await setRate(page, "77");
  await textOf(page);
  await page.reload();
  assert.equal(read(file), text);
  await page.waitForSelector("#name.dirty");
  await save(page);
  assert.deepEqual([read(file), fs.statSync(file).mode & 0o777, listing(file)], [text.replace("120", "77"), 0o640, ["火 花.toml"]]);

  await type(page.locator("[data-key=color] .text"), "reed\n");
  await page.click("#save");
  assert.match(await page.textContent("#notice.error"), /Mend the error first/);
  assert.equal(read(file), text.replace("120", "77"));
});

test("it follows a change from outside, and never overwrites one unasked", async (t) => {
  const file = written("sparks.toml", SPARKS);
  const page = await visit(await serve(t, file));
  fs.writeFileSync(file, SPARKS.replace("120", "31"));
  await until("the change", async () => (await textOf(page)) === read(file));

  await setRate(page, "77");
  fs.writeFileSync(file, SPARKS.replace("120", "32"));
  await page.keyboard.press("Control+s");
  await page.waitForSelector("#conflict");
  await shoot(page, "conflict");
  assert.match(read(file), /rate = 32 /);
  await page.click("#take-theirs");
  await until("their text", async () => (await textOf(page)) === read(file));
  await page.click("#undo");
  fs.writeFileSync(file, SPARKS.replace("120", "33"));
  await page.click("#keep-mine");
  await until("my text", () => read(file) === SPARKS.replace("120", "77"));
});

test("a change from outside while the picker is open is kept", async (t) => {
  const file = written("sparks.toml", `${SPARKS}sprite = "builtin:star"\n`);
  const page = await visit(await serve(t, file));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(".pick")]);
  fs.writeFileSync(file, read(file).replace("120", "31"));
  await until("the change", async () => (await textOf(page)) === read(file));
  await chooser.setFiles([written("star.png", STAR)]);
  await page.waitForSelector("#name.dirty");
  await save(page);
  assert.equal(read(file), `${SPARKS.replace("120", "31")}sprite = "star.png"\n`);
});

test("it makes a new file, and writes a texture under a name that replaces nothing", async (t) => {
  const file = beside(written("star.png", png(9, 9, 9)), "new.toml");
  const page = await visit(await serve(t, file));
  await page.click("[data-open=hit]");
  await drop(page, [written("star.png", STAR)]);
  await save(page);
  assert.deepEqual([listing(file), fs.readFileSync(beside(file, "star.png")), fs.readFileSync(beside(file, "star-2.png"))], [["new.toml", "star-2.png", "star.png"], png(9, 9, 9), STAR]);
  assert.match(read(file), /"star-2\.png"/);
  const fresh = await visit(page.url());
  assert.deepEqual([await textOf(fresh), await fresh.locator(".notice").count()], [read(file), 0]);
});

test("another tool's file is only read", async (t) => {
  const text = JSON.stringify({ lifetime: { min: 1, max: 1 }, frequency: 0.1, behaviors: [{ type: "textureSingle", config: { texture: "star.png" } }] });
  const file = written("pixi.json", text);
  fs.writeFileSync(beside(file, "star.png"), STAR);
  const page = await visit(await serve(t, file));
  assert.match(await page.textContent("#notice"), /nothing left out/);
  assert.deepEqual([path.basename(await downloaded(page)), read(file), listing(file)], ["pixi.zip", text, ["pixi.json", "star.png"]]);
});

test("it answers no other site, and touches no other file", async (t) => {
  const outer = written("secret.txt", "secret");
  const file = beside(outer, "game/sparks.toml");
  fs.mkdirSync(path.dirname(file));
  fs.writeFileSync(file, SPARKS);
  fs.writeFileSync(beside(file, "notes.toml"), "secret");
  fs.writeFileSync(beside(outer, "private.png"), STAR);
  fs.symlinkSync(path.dirname(outer), beside(file, "link"));
  const url = new URL(await serve(t, file));
  const ask = async (target, headers = {}, body = undefined) => {
    const request = http.request({ host: url.hostname, port: url.port, path: target, method: body ? "PUT" : "GET", headers: { "X-Emberloop-Key": url.searchParams.get("key"), ...headers } });
    const [response] = await once(request.end(body && JSON.stringify(body)), "response");
    return { status: response.statusCode, headers: response.headers, text: String(Buffer.concat(await response.toArray())) };
  };
  const { version } = JSON.parse((await ask("/api/state")).text);
  const change = { version, text: SPARKS.replace("120", "1"), textures: {} };

  assert.equal(url.hostname, "127.0.0.1");
  assert.equal((await ask("/")).headers["x-frame-options"], "DENY");
  for (const headers of [{ Host: `rebound.invalid:${url.port}` }, { Origin: "http://other.invalid" }, { Origin: "null" }, { "Sec-Fetch-Site": "same-site" }, { "X-Emberloop-Key": "" }]) {
    assert.deepEqual([(await ask("/api/file/sparks.toml", headers)).status, (await ask("/api/file", headers, change)).status], [403, 403], JSON.stringify(headers));
  }
  for (const target of ["/api/file/notes.toml", "/api/file/..%2Fsecret.txt", "/api/file/..%2Fprivate.png", `/api/file/${encodeURIComponent(outer)}`, "/../../Cargo.toml", "/%2e%2e/"]) assert.equal((await ask(target)).status, 404, target);

  const naming = (name, bytes = STAR, named = name) => ({ version, text: `${SPARKS}sprite = ${JSON.stringify(named)}\n`, textures: { [name]: bytes.toString("base64") } });
  for (const [body, status] of [
    [naming("unnamed.png", STAR, "a.png"), 422], [naming("build.rs"), 422], [naming("a.png", Buffer.from("text")), 422], [naming(beside(outer, "a.png")), 422],
    [naming("../a.png"), 409], [naming("link/a.png"), 409], [{ ...change, version: "0" }, 409], [{ ...change, text: "rate =" }, 422], [{}, 400],
  ]) assert.equal((await ask("/api/file", {}, body)).status, status, JSON.stringify(body));
  assert.deepEqual([read(file), listing(file), listing(outer)], [SPARKS, ["link", "notes.toml", "sparks.toml"], ["game", "private.png", "secret.txt"]]);
  assert.equal((await ask("/api/file", {}, change)).status, 200);
});
