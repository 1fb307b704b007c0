// What Canvas lacks: batches, layers, filters and the loop.

import { Layer, bloom, drawSprites, fillDiscs, fillGlows, init, startLoop, wave } from "emberloop";
import { alike, browsers, check, compare, fails, ours, pixel, random, same } from "./support.js";

/** On the browser's context these are plain calls, which makes it the reference. */
export async function batches(renderer) {
  await init();
  const next = random(3);
  const discs = Float32Array.from({ length: 9000 }, (_, index) => (index % 3 === 2 ? 1 + 4 * next() : 300 * next()));
  const colors = Uint32Array.from({ length: 3000 }, () => (next() * 2 ** 24) << 8 | 0xc0);
  const atlas = browsers(32, 16);
  for (const [x, fillStyle] of [[0, "red"], [16, "teal"]]) Object.assign(atlas, { fillStyle }).fillRect(x, 0, 16, 12);
  const sprites = Float32Array.from({ length: 200 }, (_, index) => [320 + 260 * next(), 300 * next(), index % 2 ? 24 : -24, 20, 6 * next()][index % 5]);
  const frames = Float32Array.from({ length: 160 }, (_, index) => [index & 4 ? 18 : 2, 0, 12, 16][index % 4]);
  await fails(() => fillDiscs(atlas, [1, 2, 3]), "must be a Float32Array");
  await fails(() => fillDiscs(atlas, discs.subarray(1)), "not 3 for each");
  await fails(() => drawSprites(atlas, atlas.canvas, sprites, { tints: new Uint32Array(3) }), "tints has 3 numbers");
  return compare("batches", renderer, [600, 620], (c) => {
    c.translate(5, 5);
    fillDiscs(c, discs, { colors });
    drawSprites(c, atlas.canvas, sprites, { sources: frames, tints: new Uint32Array(40).fill(0xffffffc0) });
    c.translate(0, 300);
    c.fillStyle = "navy";
    fillGlows(c, discs.subarray(0, 600).map((value, index) => (index % 3 === 2 ? 4 * value : value)));
    drawSprites(c, atlas.canvas, sprites);
  });
}

export async function layers(renderer) {
  await init();
  let paintings = 0;
  const paint = (c) => {
    c.fillStyle = "tomato";
    c.arc(30, 30, 25, 0, 5);
    c.fill();
  };
  const [layer, context, expected] = [new Layer(60, 60, (c) => paint(c, paintings++)), ours(300, 200, renderer), ours(300, 200, renderer)];
  for (let x = 0; x < 20; x++) layer.draw(context, x + 0.3, 0);
  same(paintings, 1, "how often a moving layer is painted");
  context.reset();
  for (const c of [context, expected]) c.setTransform(3, 0, 0, 3, 9, 9);
  layer.draw(context);
  paint(expected);
  layer.invalidate();
  layer.draw(context, 500, 0);
  same(paintings, 3, "how often it is painted, once it has grown and changed");
  const tile = new Layer(50, 50, (c) => c.fillRect(0, 0, 50, 50));
  const tiled = ours(20, 200, renderer);
  tiled.scale(0.77, 0.77);
  for (let y = -7; y < 300; y += 50) tile.draw(tiled, 0, y);
  check(tiled.getImageData(5, 0, 1, 200).data.every((byte, at) => at % 4 !== 3 || byte === 255), "copies of a layer have seams");
  return alike("layer", context, expected, { mean: 0.05, far: 0 });
}

export async function filters(renderer) {
  await init();
  await fails(() => bloom(ours(1, 1, "cpu"), { blur: NaN }), "bloom's blur must be");
  return compare("filters", renderer, [200, 120], (c) => {
    c.fillRect(0, 0, 200, 120);
    c.fillStyle = "#fff";
    c.fillRect(90, 0, 20, 120);
    wave(c, { amplitudeX: 20, wavelength: 120 });
    check([30, 90].every((y) => pixel(c, 100, y)[0] === 0) && pixel(c, 100, 60)[0] === 255, "the bar is not bent");
    const beside = pixel(c, 122, 60)[0];
    bloom(c, { blur: 10 });
    check(pixel(c, 122, 60)[0] > beside + 10, "nothing glows");
  });
}

/** The loop on a display of this test's own. */
export async function loop() {
  let pending = null;
  Object.assign(window, { requestAnimationFrame: (callback) => (pending = callback), cancelAnimationFrame: () => (pending = null) });
  const play = (options, times) => {
    const [ticks, alphas] = [[], []];
    const running = startLoop({ ...options, update: (dt, tick) => ticks.push([dt, tick]), draw: (alpha) => alphas.push(alpha) });
    for (const time of times) typeof time === "function" ? time(running) : pending(time);
    return { ticks, alphas, stats: running.stats, stop: running.stop };
  };
  for (const rate of [24, 60, 90, 144]) {
    const { ticks, alphas, stats } = play({}, Array.from({ length: 10 * rate + 1 }, (_, frame) => 500 + (frame * 1000) / rate));
    same([ticks.length, ticks.at(-1), Math.round(stats.fps)], [600, [1 / 60, 599], rate], `ten seconds at ${rate} Hz`);
    check(alphas.every((alpha) => alpha >= 0 && alpha < 1), "alpha is out of range");
  }
  const next = random(5);
  for (let round = 0; round < 200; round++) {
    let now = 0;
    const times = [0, ...Array.from({ length: 50 }, () => (now += Math.floor(next() * 90)))];
    const tickRate = 1 + Math.floor(next() * 240);
    same(play({ tickRate }, times).ticks.length, Math.floor((now * tickRate) / 1000), "the ticks of uneven frames");
  }
  same(play({ tickRate: 100 }, [0, 25]).alphas.map((alpha) => alpha.toFixed(3)), ["0.000", "0.500"], "alpha");
  same(play({}, [0, 60_000]).ticks.length, 6, "the ticks after a stall");
  same(play({}, [0, () => document.dispatchEvent(new Event("visibilitychange")), 60_000]).ticks.length, 0, "the ticks after being hidden");
  const paused = play({}, [0, (it) => (it.paused = true), 50, 100, (it) => (it.paused = false), 150, 200]);
  same([paused.ticks.length, paused.alphas.length], [3, 5], "the ticks and frames around a pause");
  paused.stop();
  same(pending, null, "a stopped loop's request");
  startLoop({ draw: () => check(false, "a mistake") });
  await fails(() => pending(0), "a mistake");
  same(pending, null, "a failed loop's request");
  await fails(() => startLoop({ draw() {}, tickRate: 0 }), "tickRate must be");
  await fails(() => startLoop({}), "needs an update or a draw");
}

/** For the driver to hide and show the page around. */
export function startCounting() {
  window.loop = startLoop({ update() {} });
}
