// What ArkUI's state management does with the objects that an app gives it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone } from "../../../xtask/phone/phone.js";

test("the items of a ForEach with no key may hold our objects, and keep their components", async () => {
  const phone = await openPhone({ width: 20, height: 40 });
  const ember = phone.import("emberloop");
  const [context, image] = [new ember.CanvasRenderingContext2D(), new ember.ImageBitmap("media/dot.png")];
  const [path, hidden, layer] = [new ember.Path2D(), new ember.OffscreenCanvas(4, 4), new ember.Layer(4, 4, () => {})];
  const [gradient, pattern] = [context.createLinearGradient(0, 0, 1, 1), context.createPattern(new ember.ImageBitmap("media/dot.png"), "repeat")];
  const page = phone.show("pages/Cards", { cards: [{ context, extra: [image, path, hidden, layer, gradient, pattern] }] });
  await phone.frames(1);
  const [{ id }] = phone.surfaces;
  path.rect(0, 0, 1, 1);
  gradient.addColorStop(0, "red");
  hidden.getContext("2d").fillStyle = context.createPattern(image, "repeat");
  hidden.getContext("2d").fill(path);
  layer.draw(context);
  page.rowHeight = 20;
  await phone.frames(1);
  assert.deepEqual(phone.surfaces.map((it) => [it.id, it.box.height]), [[id, 60]]);
});
