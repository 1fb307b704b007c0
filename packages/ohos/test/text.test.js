import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { complaints, inked, near, openCanvas, pixels } from "./support.js";

test("the font is read as ArkUI reads it", async () => {
  const { context } = await openCanvas();
  const fonts = [
    ["bold 20vp", "normal 700 60px sans-serif"], ["serif 10px italic", "italic 400 10px serif"], ["300 monospace", "normal 300 10px monospace"],
    ["12pt Arial", "normal 400 10px monospace"], ["bolder 8px/2 'Nowhere Sans', sans-serif", "normal 900 8px sans-serif"],
  ];
  for (const [given, wanted] of fonts) assert.equal(Object.assign(context, { font: given }).font, wanted);
});

test("Chinese and emoji come from the system's fonts", async () => {
  const { phone, context } = await openCanvas({ width: 240, height: 120 });
  context.font = "24vp sans-serif";
  near(context.measureText("得分").width, 48, 0.01);
  context.fillText("得分 Score 12 🎉🚀", 8, 32);
  const { data } = pixels(context);
  assert.ok(data.filter((byte, at) => at % 4 === 0 && data[at + 3] > 200 && byte - data[at + 2] > 80).length > 500, "the emoji have colours");
  Object.assign(context, { font: "bold 30vp", textAlign: "center", textBaseline: "middle", lineWidth: 4, strokeStyle: "#036", fillStyle: "#fff" });
  for (const name of ["strokeText", "fillText"]) context[name]("你好，鸿蒙", 120, 80);
  await phone.frames(1);
  phone.screenshot().save("text");
  assert.deepEqual(complaints(phone), []);
});

test("text lies where its metrics say, for every alignment and baseline", async () => {
  const { context } = await openCanvas({ width: 200, height: 120 });
  for (const textAlign of ["left", "center", "right", "start", "end"]) {
    for (const textBaseline of ["alphabetic", "top", "middle", "bottom", "ideographic", "hanging"]) {
      context.reset();
      Object.assign(context, { font: "20vp", textAlign, textBaseline, direction: "rtl" });
      context.fillText("Hqp", 100, 60);
      const it = context.measureText("Hqp");
      const box = [100 - it.actualBoundingBoxLeft, 60 - it.actualBoundingBoxAscent, 100 + it.actualBoundingBoxRight, 60 + it.actualBoundingBoxDescent];
      near(inked(context), box.map((side) => 3 * side), 1.5, `${textAlign} ${textBaseline}:`);
      // It is the paragraph that is placed, and not the em square.
      const above = { top: 0, middle: it.height / 2, bottom: it.height }[textBaseline];
      if (above !== undefined) near(it.fontBoundingBoxAscent, above, 1e-4);
    }
  }
});

test("a newline starts a line, and a text can be squeezed and spaced", async () => {
  const { context } = await openCanvas({ width: 200, height: 120 });
  context.font = "20vp";
  const [one, two] = ["HH", "HH\nH"].map((text) => context.measureText(text));
  near([two.width, two.height], [one.width, 2 * one.height], 1e-4);
  context.fillText("HH\nH", 10, 30);
  near(inked(context)[3], 3 * (30 + one.height), 1);
  context.clearRect(0, 0, 200, 120);
  context.textAlign = "right";
  context.fillText("HHHHHHHH", 100, 30, 40);
  near([inked(context)[0], inked(context)[2]], [180, 300], 3);
  context.letterSpacing = "5vp";
  near(context.measureText("HH").width, one.width + 10, 0.01);
});

test("a font of the app's own goes by the name that it is given", async () => {
  const { phone, ember, context } = await openCanvas();
  const widths = () => ["i", "W"].map((text) => Object.assign(context, { font: "20vp 'My Mono'" }).measureText(text).width);
  assert.ok(widths()[0] < widths()[1] / 2);
  const file = new Uint8Array(fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf"));
  ember.registerFont({ familyName: "My Mono", familySrc: file.buffer });
  assert.equal(widths()[0], widths()[1]);
  assert.throws(() => ember.registerFont({ familyName: "X", familySrc: phone.globals.$rawfile("halves.png") }), /halves.png: this is not a TrueType/);
  assert.throws(() => ember.registerFont({ familyName: "X", familySrc: "absent.ttf" }), /cannot read absent.ttf/);
});
