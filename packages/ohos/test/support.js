import assert from "node:assert/strict";
import { openPhone } from "../../../xtask/phone/phone.js";

export const PX = 1;
export const [CLEAR, BLACK, WHITE] = [[0, 0, 0, 0], [0, 0, 0, 255], [255, 255, 255, 255]];
export const [RED, GREEN, BLUE, YELLOW] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];

/** A phone with one canvas that fills it, and is ready. */
export async function openCanvas({ antialias = true, unit, width = 40, height = 30, ...screen } = {}) {
  const phone = await openPhone({ width, height, ...screen });
  const ember = phone.import("emberloop");
  const context = new ember.CanvasRenderingContext2D(new ember.RenderingContextSettings(antialias), unit);
  const page = phone.show("pages/Plain", { context });
  await phone.frames(1);
  return { phone, ember, context, page };
}

/** The straight colour at a place in px, in a picture of the whole context. */
export function pixels(context) {
  const { width, data } = context.getImageData(0, 0, context.width, context.height);
  return Object.assign((x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))], { width, data });
}

/** The left, top, right and bottom in px of all that is at least half opaque. */
export function inked(context) {
  const { width, data } = pixels(context);
  const box = [Infinity, Infinity, 0, 0];
  for (let at = 0; at < data.length / 4; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    if (data[4 * at + 3] >= 128) box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  }
  return box[2] === 0 ? null : box;
}

export function near(found, wanted, tolerance, what = "") {
  const [list, others] = [found, wanted].map((it) => [it].flat());
  assert.ok(list.length === others.length && list.every((it, index) => Math.abs(it - others[index]) <= tolerance), `${what} ${found} is not ${wanted}`);
}

/** The lines of the log that tell of trouble. */
export const complaints = (phone) => phone.log.filter((line) => /^log [EW]/.test(line));

/** Numbers from 0 to 1 that depend on the seed alone. */
export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
