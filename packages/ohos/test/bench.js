// `bench.js SKIA [NAME...]` times the package and Skia in turn, and prints a line of JSON for each scene.
// `SKIA` is the folder of `@napi-rs/canvas`, which makes a native call for each Canvas call as ArkUI does.
import { createRequire } from "node:module";
import { HEIGHT, WIDTH, movingItems, paintImage, scene, squareMeans } from "../../../xtask/peers/skia/scenes.mjs";
import { openCanvas } from "./support.js";

const [library, ...names] = process.argv.slice(2);
const skia = createRequire(import.meta.url)(library);
skia.GlobalFonts.registerFromPath(new URL("../../../crates/emberloop-text/fonts/Inter-Latin.ttf", import.meta.url).pathname, "Bundled");

const COUNTS = {
  "discs": 2000, "turned-discs": 2000, "gradient-discs": 2000, "lines": 2000, "triangles": 2000, "round-rects": 2000,
  "outlined-numbers": 1000, "scaled-sprites": 2000, "erase": 1000,
};
const [WARM_UP, FRAMES] = [20, 41];

const erase = (c) => (items) => {
  c.globalCompositeOperation = "source-over";
  c.fillStyle = "#e94560";
  c.fillRect(0, 0, WIDTH, HEIGHT);
  c.globalCompositeOperation = "destination-out";
  for (let at = 0; at < items.length; at += 4) {
    c.beginPath();
    c.arc(items[at], items[at + 1], 5 + 45 * items[at + 2], 0, 2 * Math.PI);
    c.fill();
  }
};

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

async function measure(name) {
  const { phone, ember, context } = await openCanvas({ width: WIDTH, height: HEIGHT, density: 1, strict: false });
  const [native, { engine }] = ["libemberloop.so", "emberloop/src/main/ets/ohos/src/engine"].map(phone.import);
  const [theirs, tile, ourTile] = [skia.createCanvas(WIDTH, HEIGHT), skia.createCanvas(32, 32)].map((it) => it.getContext("2d")).concat(new ember.OffscreenCanvasRenderingContext2D(32, 32));
  for (const it of [tile, ourTile]) it.putImageData(paintImage(it.createImageData(32, 32), 0), 0, 0);
  const images = [ourTile.transferToImageBitmap(), await skia.loadImage(tile.canvas.toBuffer("image/png"))];
  // ArkUI's `lighter` is the web's `lighten`.
  const [ours, peer] = [context, theirs].map((c, side) => (name === "erase" ? erase(c) : scene(name, c, [images[side]], "Bundled", "lighten")));
  const { items, advance } = movingItems(COUNTS[name]);
  const samples = { ui_ms: [], frame_ms: [], calls: [], peer_ui_ms: [], peer_frame_ms: [] };
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    advance();
    const [before, start] = [phone.nativeCalls, performance.now()];
    ours(items);
    await null;
    const [sent, calls] = [performance.now(), phone.nativeCalls - before];
    // An empty buffer, to wait until the frame is in the window.
    native.submit(new ArrayBuffer(8), 0, false, engine.sent++);
    const shown = performance.now();
    peer(items);
    const recorded = performance.now();
    theirs.getImageData(0, 0, 1, 1);
    const found = [sent - start, shown - start, calls, recorded - shown, performance.now() - shown];
    if (frame >= WARM_UP) Object.values(samples).forEach((list, index) => list.push(found[index]));
    await new Promise(setImmediate);
  }
  const [one, other] = [context, theirs].map((it) => {
    const { data } = it.getImageData(0, 0, WIDTH, HEIGHT);
    return squareMeans(data.map((byte, at) => (at % 4 === 3 ? byte : (byte * data[at | 3]) / 255)));
  });
  const error = one.reduce((sum, mean, at) => sum + Math.abs(mean - other[at]), 0) / one.length;
  if (!(error <= 4)) throw new Error(`the pictures of ${name} differ by ${error} on average`);
  return { name, count: COUNTS[name], ...Object.fromEntries(Object.entries(samples).map(([key, list]) => [key, median(list)])) };
}

for (const name of names.length > 0 ? names : Object.keys(COUNTS)) console.log(JSON.stringify(await measure(name)));
