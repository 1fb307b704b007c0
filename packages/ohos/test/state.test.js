// What ArkUI's state management does with the objects that an app gives it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone } from "../../../xtask/phone/phone.js";
import { CLEAR, PX, complaints, openCanvas, pixels } from "./support.js";

/** What a `@Prop` makes of a value. It closes the page. */
const copyOf = (phone, value) => phone.show(phone.import("pages/Cards").Copier, { value }).value;

test("the items of a ForEach with no key may hold our objects, and keep their components", async () => {
  const phone = await openPhone({ width: 20, height: 40 });
  const ember = phone.import("emberloop");
  const [context, image] = [new ember.CanvasRenderingContext2D(), new ember.ImageBitmap("media/dot.png")];
  const [path, hidden, layer] = [new ember.Path2D(), new ember.OffscreenCanvas(4, 4), new ember.Layer(4, 4, () => {})];
  const [gradient, pattern] = [context.createLinearGradient(0, 0, 1, 1), context.createPattern(new ember.ImageBitmap("media/dot.png"), "repeat")];
  const [particles, loop] = [new ember.Particles(), ember.startLoop({ draw: () => context.fillRect(0, 0, 1, 1) })];
  const page = phone.show("pages/Cards", { cards: [{ context, extra: [image, path, hidden, layer, gradient, pattern, particles, loop] }] });
  await phone.frames(1);
  const [{ id }] = phone.surfaces;
  path.rect(0, 0, 1, 1);
  gradient.addColorStop(0, "red");
  hidden.getContext("2d").fillStyle = context.createPattern(image, "repeat");
  hidden.getContext("2d").fill(path);
  layer.draw(context);
  particles.play(new ember.Effect("fire"));
  page.rowHeight = 20;
  await phone.frames(1);
  assert.deepEqual(phone.surfaces.map((it) => [it.id, it.box.height]), [[id, 60]]);
});

test("a @Prop's copy of an image draws it, and keeps it alive", async () => {
  for (const isInEngine of [false, true]) {
    const { phone, ember } = await openCanvas();
    const [first, second] = [0, 1].map(() => new ember.OffscreenCanvasRenderingContext2D(8, 8, undefined, PX));
    const draw = (context, image) => context.drawImage(image, 0, 0, 8, 8);
    const read = (context) => pixels(Object.assign(context, { width: 8, height: 8 }));
    draw(first, new ember.ImageBitmap("media/dot.png"));
    const copy = (() => {
      const image = new ember.ImageBitmap("media/dot.png");
      if (isInEngine) draw(new ember.OffscreenCanvasRenderingContext2D(1, 1), image);
      return copyOf(phone, { image }).image;
    })();
    phone.close();
    await phone.collect();
    draw(second, copy);
    assert.notDeepEqual(read(first)(4, 4), CLEAR);
    assert.deepEqual([read(second).data, complaints(phone)], [read(first).data, []]);
  }
});

test("a @Prop's copy of a context is refused, and the context goes on", async () => {
  const { phone, context } = await openCanvas();
  const copy = copyOf(phone, { context }).context;
  assert.throws(() => copy.fillRect(0, 0, 1, 1), /@Prop/);
  assert.throws(() => phone.show("pages/Plain", { context: copy }), /@Prop/);
  phone.show("pages/Plain", { context, ready: () => context.fillRect(0, 0, 1, 1) });
  await phone.frames(1);
  assert.deepEqual([pixels(context)(0, 0)[3], complaints(phone)], [255, []]);
});
