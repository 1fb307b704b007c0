// Particle effects.

import { Particles, convertEffect, init, loadEffect, loadPresets, playEffect } from "emberloop";
import { alike, browsers, check, difference, fails, nextFrame, ours, pixel, same } from "./support.js";

const fetched = () => performance.getEntriesByType("resource").map((entry) => entry.name.split("/").pop()).filter((name) => name.endsWith(".wasm"));

function advanced(effect, ticks, options) {
  const particles = effect.play({ seed: 7, ...options });
  for (let tick = 0; tick < ticks; tick++) particles.update(1 / 60);
  return particles;
}

/** The bits of each particle's place, for the driver to hold against Rust's. */
export async function positions(name, seed, ticks) {
  return [...new Uint32Array(advanced(await loadEffect(name), ticks, { x: 200, y: 300, seed }).positions().buffer)];
}

export async function presets(renderer, names) {
  await init();
  for (const name of names) {
    const particles = advanced(await loadEffect(name), 25, { x: 150, y: 170 });
    const pair = [ours(300, 260, renderer), browsers(300, 260)];
    for (const context of pair) {
      context.fillStyle = "#102030";
      context.fillRect(0, 0, 300, 260);
      Object.assign(context, { globalAlpha: 0.9, shadowBlur: 5, shadowColor: "red" }).scale(0.9, 0.9);
      particles.draw(context);
      context.shadowBlur = 0;
      context.fillRect(0, 200, 40, 40);
      context.strokeStyle = "#fff";
      context.strokeRect(2, 2, 320, 280);
    }
    check(particles.count > 0, `${name} has no particles`);
    alike(name, ...pair, { mean: 1, far: 0.3 });
  }
  check(!fetched().includes("import.wasm"), "a preset downloads the importers");
}

export async function control() {
  const effect = await loadEffect({ emitter: { rate: 600, lifetime: 0.5, speed: [0, 10], size: 20, colorOverLife: ["white", "white"] } });
  const [steady, uneven] = [advanced(effect, 60), effect.play({ seed: 7 })];
  for (let frame = 0; frame < 144; frame++) uneven.update(1 / 144);
  same(uneven.positions(), [...steady.positions()], "the particles at another frame rate");
  check(steady.count > 250 && advanced(effect, 60, { seed: 8n }).positions()[0] !== steady.positions()[0], "another seed gives the same");

  const context = ours(100, 100, "cpu");
  steady.teleport(50, 50);
  steady.tint = "lime";
  steady.update(0.1);
  steady.draw(context);
  same(pixel(context, 50, 50), [0, 255, 0, 255], "a moved and tinted effect");
  steady.stop();
  for (let tick = 0; tick < 40; tick++) steady.update(1 / 60);
  same([steady.isFinished, steady.count], [true, 0], "a stopped effect");
  steady.burst(5);
  steady.update(1 / 60);
  same(steady.count, 5, "a burst after the end");
  steady.destroy();
  steady.draw(context);

  const [group, burst] = [new Particles(), await loadEffect({ emitter: { burst: 4, lifetime: 0.2, speed: 0, size: 10 } })];
  group.play(burst, { x: 20, y: 20, tint: "red" });
  group.update(0.15);
  const later = group.play(burst, { x: 80, y: 20, scale: 3 });
  group.update(1 / 60);
  group.draw(context);
  same([group.count, ...pixel(context, 20, 20), ...pixel(context, 90, 20)], [8, 255, 0, 0, 255, 255, 255, 255, 255], "a group");
  group.update(0.1);
  check(group.systems.length === 1 && group.systems[0] === later, "a group keeps what has finished");
  later.restart();
  group.update(0.15);
  same(group.count, 4, "a restarted effect");
  later.clear();
  same(group.count, 0, "a cleared effect");
  const snow = await loadEffect("snow");
  const [plain, large] = [1, 2].map((scale) => Math.max(...snow.play({ scale, seed: 1 }).positions()));
  check(large > 1.7 * plain, "the scale misses prewarmed particles");

  await fails(() => effect.play({ x: NaN }), "an effect's x must be");
  await fails(() => effect.play({ seed: 0.5 }), "a seed must be");
  await fails(() => uneven.update(), "update takes seconds");
  await fails(() => (uneven.tint = "blurple"), "not a colour");
}

export async function files(paths) {
  const hasInk = (effect) => {
    const context = ours(300, 300, "cpu");
    advanced(effect, 30, { x: 150, y: 150 }).draw(context);
    return difference(context, browsers(300, 300)).mean > 0.01;
  };
  const text = 'format = 1\n[[emitter]]\nburst = 9\nsize = 30\nsprite = "../probe/assets/橙 tile.png"\n';
  for (const source of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, ...paths, new URL(paths[0], location.href)]) {
    const effect = await loadEffect(source);
    check(hasInk(effect), `${source} draws nothing`);
    same(effect.warnings.filter((warning) => warning.includes("cannot")), [], `the failures of ${source}`);
  }
  const [tile, named] = ["/probe/assets/橙 tile.png", text.replace("../probe/assets/橙 ", "./")];
  const bytes = new Uint8Array(await (await fetch(tile)).arrayBuffer());
  for (const [source, options] of [
    ...[tile, new URL(tile, location.href).href, `data:image/png;base64,${btoa(String.fromCharCode(...bytes))}`].map((sprite) => [{ emitter: { burst: 9, size: 30, sprite } }]),
    [named, { textures: { "tile.png": tile } }], [`data:,${encodeURIComponent(named)}`, { textures: { "./tile.png": tile } }], [named, { read: () => bytes }],
  ]) {
    const effect = await loadEffect(source, options);
    check(hasInk(effect) && effect.warnings.length === 0, `a texture by its address: ${effect.warnings}`);
  }
  const pixi = { lifetime: { min: 1, max: 1 }, frequency: 0.01, maxParticles: 50, pos: { x: 0, y: 0 }, behaviors: [] };
  console.warn = () => {};
  check(hasInk(await loadEffect(pixi)), "a PixiJS object draws nothing");
  check((await loadEffect({ emitter: { sprite: "none.png" } })).warnings[0].includes("404"), "a missing texture gives no warning");

  const loop = { emitter: {} };
  loop.emitter.forces = loop;
  for (const [source, message] of [
    ["fier", 'there is no preset "fier"; there are fire'], ["none.toml", "cannot load none.toml: the server answered 404"], [null, "not null"],
    ["format = 1\n[[emitter]]\nrat = 3\n", "line 3, column 1"], [{ emitter: { rat: 3 } }, "rate"], [{ emitter: { rate: NaN } }, "emitter.rate cannot be NaN"],
    [{ emitter: { 'a"\n': 1 } }, "the effect:"], [loop, "nested too deeply"], ["<plist>", "the effect:"], ["index.html", "a web page"],
  ]) await fails(() => loadEffect(source), message);
}

export async function tools() {
  const fire = (await loadPresets()).get("fire");
  const files = new Map([["a/火.toml", new TextEncoder().encode(fire)]]);
  const read = (path) => files.get(path) ?? Promise.reject(new Error("it is lost"));
  const [byName, byPath] = [await loadEffect("fire"), await loadEffect("a/火.toml", { read })];
  const playing = advanced(byPath, 9);
  check(playing.stateHash === advanced(byName, 9).stateHash && playing.stateHash !== advanced(byName, 10).stateHash, "the hash does not follow the state");
  await fails(() => loadEffect("b.toml", { read }), "cannot load b.toml: it is lost");

  byPath.destroy();
  playing.update(1 / 60);
  playing.draw(ours(100, 100, "cpu"));
  check(playing.stateHash === advanced(byName, 10).stateHash, "what was playing has not gone on");
  await fails(() => byPath.play(), "has been destroyed");

  const { text, textures } = await convertEffect("/probe/assets/spark.pex");
  same([...textures.keys()], ["spark.png"], "the textures of a pex");
  files.set("spark.toml", new TextEncoder().encode(text)).set("spark.png", textures.get("spark.png"));
  const pair = [ours(200, 200, "cpu"), ours(200, 200, "cpu")];
  for (const [index, effect] of [await loadEffect("/probe/assets/spark.pex"), await loadEffect("spark.toml", { read })].entries()) advanced(effect, 30, { x: 100, y: 100 }).draw(pair[index]);
  check(difference(...pair).mean === 0 && difference(pair[0], browsers(200, 200)).mean > 0, "a converted effect looks different");
}

export async function overThePage() {
  const brief = { emitter: { burst: 50, lifetime: 0.3, speed: [0, 30], size: 60, color: "lime" } };
  const [first, second] = [playEffect(brief), playEffect("fire", { duration: Infinity })];
  while (!document.querySelector("canvas")) await nextFrame();
  check(document.elementFromPoint(innerWidth / 2, innerHeight / 2) !== document.querySelector("canvas"), "it takes the page's clicks");
  await first.finished;
  same(document.querySelectorAll("canvas").length, 1, "the canvases while one effect still plays");
  second.destroy();
  await second.finished;
  same(document.querySelectorAll("canvas").length, 0, "the canvases afterward");
  await fails(() => playEffect("nothing").finished, "no preset");
  await fails(() => playEffect("fire", { x: 180 }).finished, "a fraction of the width");
  const stopped = playEffect("fire", { duration: Infinity });
  while (!document.querySelector("canvas")) await nextFrame();
  stopped.stop();
  await stopped.finished;
  window.confetti = playEffect("confetti", { seed: 1 });
}

export async function withReducedMotion() {
  await playEffect("confetti").finished;
  same([fetched(), document.querySelector("canvas")], [[], null], "what is downloaded and shown");
}
