// Effects, batches, layers and filters.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openPhone, shared } from "../../../xtask/phone/phone.js";
import { BLUE, CLEAR, GREEN, RED, complaints, inked, near, openCanvas, pixels } from "./support.js";

const BACKGROUND = [16, 24, 40, 255];
const lit = (shot) => shot.data.filter((byte, at) => at % 4 === 0 && Math.abs(byte - BACKGROUND[0]) > 24).length;

test("an effect gives the particles that it gives in Rust, at any frame rate", async () => {
  const { ember } = await openCanvas();
  // The library's own tests hold this file to what a `ParticleSystem` gives.
  const wanted = JSON.parse(fs.readFileSync(new URL("fountain.json", import.meta.url), "utf8"));
  for (const hertz of [20, 60, 144]) {
    const particles = (await ember.loadEffect("fountain")).play({ x: 10, y: 20, seed: 2n ** 63n + 7n });
    for (let frame = 0; frame < hertz; frame++) particles.update(1 / hertz);
    assert.deepEqual([particles.count, ...new Uint32Array(particles.positions().buffer).slice(0, 6)], wanted);
  }
});

test("an effect finishes at the same tick however late the engine's news is, and seldom asks", async () => {
  const { phone, ember } = await openCanvas();
  const [effect, ends] = [new ember.Effect("explosion"), []];
  for (const isPaced of [false, true]) {
    const [particles, calls] = [effect.play({ seed: 3 }), phone.nativeCalls];
    let ticks = 0;
    for (; !particles.isFinished; ticks++) {
      if (isPaced) await phone.frames(1);
      particles.update(1 / 60);
    }
    ends.push(ticks);
    if (isPaced) assert.ok(phone.nativeCalls - calls < ticks + 12, `${phone.nativeCalls - calls} calls in ${ticks} frames`);
    particles.burst(5);
    particles.update(1 / 60);
    assert.ok(particles.count >= 5 && !particles.isFinished);
  }
  assert.ok(ends[0] > 30 && ends[0] === ends[1], `${ends}`);
});

test("a group plays effects until each has finished, and a system has a hash", async () => {
  const { phone, ember, context } = await openCanvas();
  const [group, effect] = [new ember.Particles(), new ember.Effect("format = 1\n[[emitter]]\nburst = 4\nlifetime = 0.2\nspeed = 0\nsize = 6")];
  const [one, twin] = [1, 2].map(() => group.play(effect, { x: 10, y: 10, tint: 0xff0000, seed: 1 }));
  const other = group.play(effect, { x: 30, y: 10, tint: "#00f", seed: 1 });
  group.update(0.1);
  group.draw(context);
  assert.deepEqual([group.count, pixels(context)(30, 30), pixels(context)(90, 30)], [12, RED, BLUE]);
  assert.ok(one.stateHash === twin.stateHash && one.stateHash !== other.stateHash && one.stateHash >= 2n ** 32n);
  other.clear();
  effect.destroy();
  assert.throws(() => effect.play(), /has been destroyed/);
  group.update(1 / 60);
  assert.deepEqual([other.isFinished, other.stateHash, group.count], [true, 0n, 8]);
  for (let frame = 0; frame < 20; frame++) await phone.frames(1).then(() => group.update(1 / 60));
  assert.deepEqual([group.systems, complaints(phone)], [[], []]);
});

test("an effect finds its texture among the rawfiles, and follows the context", async () => {
  const { phone, ember, context } = await openCanvas();
  for (const source of ["effects/tiles.toml", phone.globals.$rawfile("effects/tiles.toml")]) {
    const particles = (await ember.loadEffect(source)).play({ x: 10, y: 10 });
    particles.update(0.1);
    context.reset();
    context.translate(10, 0);
    particles.draw(context);
    assert.deepEqual([inked(context), pixels(context)(48, 30), pixels(context)(72, 30)], [[42, 21, 78, 39], RED, BLUE]);
  }
});

test("a bad effect gets an error that names the file, the place and the cause", async () => {
  const { ember } = await openCanvas();
  const faults = [
    ["sparkle", /no preset "sparkle"; there are .*confetti/],
    ["effects/absent.toml", /cannot read effects\/absent.toml/],
    ["halves.png", /^Error: halves.png: /],
    ["format = 1\n[[emitter]]\nrat = 5", /the effect: line 3.*rate/s],
  ];
  for (const [source, message] of faults) await assert.rejects(ember.loadEffect(source), message);
  assert.match(new ember.Effect('format = 1\n[[emitter]]\nsprite = "gone.png"').warnings.join(), /gone.png.*no such file/s);
  assert.throws(() => new ember.Effect("fire").play({ seed: -1 }), /a seed must be/);
});

const theirs = path.join(shared ?? "", "effects");
test("other tools' effects play", { skip: !(shared && fs.existsSync(theirs)) && "SKIPPED: there are no files in ../shared/effects" }, async () => {
  const { phone, ember } = await openCanvas();
  phone.rawfileFolders.push(theirs);
  for (const [folder, end] of [["plist", ".plist"], ["pex", ".pex"]]) {
    const [name] = fs.readdirSync(path.join(theirs, folder), { recursive: true }).filter((name) => name.endsWith(end)).sort();
    const particles = new ember.Effect(`${folder}/${name}`).play({ seed: 1 });
    particles.update(0.2);
    assert.ok(particles.count > 0, name);
  }
});

test("the component plays a preset in one line, and lets touches through", async () => {
  for (const source of "fire smoke snow rain fountain vortex confetti galaxy rocket firework explosion coins portal".split(" ")) {
    const phone = await openPhone();
    const page = phone.show("pages/OneLine", { source });
    await phone.frames(source === "explosion" ? 4 : source === "snow" ? 40 : 12, 15);
    await phone.tap("Under");
    const shot = phone.screenshot();
    shot.save(`effect-${source}`);
    assert.ok(lit(shot) > (source === "rain" ? 20_000 : 300) && page.clicks === 1, `${source} lights ${lit(shot)} pixels`);
    assert.deepEqual(complaints(phone), []);
  }
});

test("the component's tint reaches the particles that an effect starts with", async () => {
  const phone = await openPhone();
  phone.show("pages/OneLine", { source: "snow", options: { tint: "#f00" } });
  await phone.frames(3);
  const shot = phone.screenshot();
  assert.ok(lit(shot) > 300 && shot.data.every((byte, at) => at % 4 !== 1 || byte <= BACKGROUND[1]));
});

test("the component follows the page's state", async () => {
  const disc = (color) => `format = 1\n[[emitter]]\nburst = 1\nlifetime = 9\nspeed = 0\nsize = 12\ncolor = "${color}"`;
  const phone = await openPhone({ width: 100, height: 100 });
  const page = phone.show("pages/Changing", { source: disc("red") });
  const seen = (x) => phone.frames(4).then(() => phone.screenshot().at(3 * x, 150));
  assert.deepEqual(await seen(25), RED);
  page.across = 0.75;
  assert.deepEqual(await seen(75), RED);
  page.source = disc("blue");
  assert.deepEqual([await seen(75), phone.liveDisplaySyncs, complaints(phone)], [BLUE, 1, []]);
});

test("drawing on a context that no component shows says so, once", async () => {
  const phone = await openPhone({ width: 100, height: 100 });
  const context = new (phone.import("emberloop").CanvasRenderingContext2D)();
  for (let frame = 0; frame < 3; frame++) await phone.frames(1).then(() => context.fillRect(0, 0, 9, 9));
  assert.match(complaints(phone).join("\n"), /^.*an EmberloopCanvas, not a Canvas.*$/);
});

test("the editor's lines play its file", async () => {
  const phone = await openPhone({ width: 100, height: 100 });
  phone.show(phone.import("entry/src/main/ets/Play").Play);
  await phone.frames(4);
  await phone.tap("Play");
  await phone.frames(4);
  assert.deepEqual([phone.screenshot().at(150, 150), phone.overlays, complaints(phone)], [GREEN, 1, []]);
  await phone.frames(30, 15);
  assert.equal(phone.overlays, 0);
});

test("the component says when it has finished, and then rests", async () => {
  const phone = await openPhone({ width: 100, height: 100 });
  const page = phone.show("pages/OneLine", { source: "fire", options: { duration: 0.2 } });
  await phone.frames(60, 15);
  assert.deepEqual([page.finishes, phone.liveDisplaySyncs, lit(phone.screenshot())], [1, 0, 0]);
  phone.show("pages/OneLine", { source: "absent.toml" });
  await phone.frames(2);
  assert.match(complaints(phone).join(), /cannot read absent.toml/);
});

test("an effect plays over the page, and leaves nothing", async () => {
  const phone = await openPhone({ width: 100, height: 100 });
  const page = phone.show("pages/OneLine", { source: "fire", options: { duration: 0 } });
  const [first, second] = [1, 2].map((seed) => phone.import("emberloop").playEffect(phone.uiContext, "explosion", { seed }));
  await phone.frames(6);
  await phone.tap("Under");
  assert.ok(lit(phone.screenshot()) > 300 && phone.overlays === 2 && page.clicks === 1);
  first.destroy();
  await phone.frames(60, 15);
  await Promise.all([first.finished, second.finished]);
  assert.deepEqual([phone.overlays, phone.liveWindows, phone.liveDisplaySyncs, complaints(phone)], [0, 1, 0, []]);
});

test("batches are in the context's unit", async () => {
  const { ember, context } = await openCanvas();
  ember.fillDiscs(context, Float32Array.of(5, 5, 2, 15, 5, 2), { colors: Uint32Array.of(0xffff0000, 0xff00ff00) });
  assert.deepEqual([inked(context), pixels(context)(15, 15), pixels(context)(45, 15)], [[9, 9, 51, 21], RED, GREEN]);
  context.reset();
  context.fillStyle = context.createLinearGradient(0, 0, 1, 0);
  context.fillStyle.addColorStop(0, "#00f");
  ember.fillDiscs(context, Float32Array.of(5, 5, 2));
  ember.drawSprites(context, new ember.ImageBitmap("rawfile/halves.png"), Float32Array.of(20, 20, 4, 4, 0), { sources: Float32Array.of(0, 0, 3, 3) });
  assert.deepEqual([inked(context), pixels(context)(15, 15), pixels(context)(60, 60)], [[9, 9, 66, 66], BLUE, RED]);
  assert.throws(() => ember.fillDiscs(context, new Float32Array(4)), /discs has 4 numbers/);
  assert.throws(() => ember.fillDiscs({}, new Float32Array(3)), /fillDiscs needs a context/);
});

test("a layer is painted once, and is as sharp as the same calls", async () => {
  const { ember, context } = await openCanvas();
  let paintings = 0;
  const paint = (on) => {
    paintings++;
    on.strokeRect(0.5, 0.5, 8, 8);
    on.fillRect(2.1, 2.1, 3, 3);
  };
  paint(context);
  const [direct, layer] = [pixels(context).data, new ember.Layer(10, 10, paint)];
  for (let frame = 0; frame < 3; frame++) {
    context.reset();
    layer.draw(context, 0.1, 0);
  }
  near([...pixels(context).data], [...direct], 1);
  assert.equal(paintings, 2);
});

test("bloom and wave are in the context's unit", async () => {
  const { ember, context } = await openCanvas();
  context.fillStyle = "#fff";
  context.fillRect(18, 0, 4, 30);
  ember.wave(context, { amplitudeX: 5, wavelength: 20 });
  near(inked(context), [39, 0, 81, 90], 1);
  context.reset();
  context.fillStyle = "#fff";
  context.fillRect(18, 13, 4, 4);
  ember.bloom(context, { blur: 2 });
  assert.ok(pixels(context)(48, 45)[3] > 10);
  assert.deepEqual(pixels(context)(10, 45), CLEAR);
});
