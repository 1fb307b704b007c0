// Skia's side of the everyday benchmark.
// `src/bench/everyday/peers.rs` says what it reads and writes.

import { readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { HEIGHT, WIDTH, paintImage, scene } from "./scenes.mjs";

// Importing it would open the standard input, which then no longer blocks.
const { process } = globalThis;
const [library, font, name, count] = process.argv.slice(2);
const { createCanvas, GlobalFonts } = createRequire(import.meta.url)(library);
GlobalFonts.registerFromPath(font, "Bundled");

const c = createCanvas(WIDTH, HEIGHT).getContext("2d");

// A decoded image is quicker to draw than another canvas.
const images = await Promise.all([0, 255].map((blue) => {
    const source = createCanvas(32, 32).getContext("2d");
    source.putImageData(paintImage(source.createImageData(32, 32), blue), 0, 0);
    return createRequire(import.meta.url)(library).loadImage(source.canvas.toBuffer("image/png"));
}));

const draw = scene(name, c, images, "Bundled");

/** Reads or writes the whole of a typed array, and gives whether it could. */
function transfer(move, descriptor, array) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let done = 0, step; done < bytes.length; done += step) {
        step = move(descriptor, bytes, done, bytes.length - done);
        if (step === 0) return false;
    }
    return true;
}

const items = new Float32Array(4 * count);
while (transfer(readSync, 0, items)) {
    const start = process.hrtime.bigint();
    draw(items);
    // Calls are only recorded until a pixel is asked for.
    c.getImageData(0, 0, 1, 1);
    const ms = Number(process.hrtime.bigint() - start) / 1e6;
    // Native memory is freed between turns of the event loop, which is in neither side's time.
    await new Promise((resolve) => globalThis.setImmediate(resolve));
    transfer(writeSync, 1, Float64Array.of(ms));
}
transfer(writeSync, 1, c.getImageData(0, 0, WIDTH, HEIGHT).data);
