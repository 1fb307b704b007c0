// The package reads an app's API level once, so this rule needs a process of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, openCanvas, pixels } from "./support.js";

process.env.PHONE_TARGET_API = "18";

test("in an app for API 18, a part of a PixelMap is in vp", async () => {
  const { ember, context } = await openCanvas();
  context.drawImage(new ember.ImageBitmap("rawfile/halves.png"), 0, 0);
  context.drawImage(context.getPixelMap(0, 0, 2, 1), 1, 0, 1, 1, 10, 10, 5, 5);
  assert.deepEqual(pixels(context)(38, 38), BLUE);
});
