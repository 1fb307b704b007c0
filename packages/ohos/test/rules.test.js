// ArkUI's own rules, most of them at three px to the vp.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLACK, BLUE, CLEAR, GREEN, PX, RED, WHITE, complaints, inked, near, openCanvas, pixels, random } from "./support.js";

test("it starts with ArkUI's defaults", async () => {
  const { context } = await openCanvas();
  const { width, height, textAlign, textBaseline, direction, font, miterLimit, filter } = context;
  assert.deepEqual([width, height, textAlign, textBaseline, direction, miterLimit, filter], [40, 30, "left", "alphabetic", "inherit", 10, "none"]);
  assert.match(font, / 14px sans-serif$/);
  context.strokeRect(2.5, 2.5, 10, 10);
  assert.deepEqual([6, 7, 8].map((x) => pixels(context)(x, 20)), [CLEAR, BLACK, CLEAR], "a line is one px wide");
});

/** Every length is `k` units, but those that are always px. */
function scene(ember, context, k, unit) {
  const gradient = context.createRadialGradient(9 * k, 9 * k, k, 9 * k, 9 * k, 8 * k);
  gradient.addColorStop(0, "#f00");
  gradient.addColorStop(1, "#8000f0ff");
  context.fillStyle = gradient;
  context.fillRect(k, k, 16 * k, 16 * k);
  context.translate(20 * k, 2 * k);
  context.transform(1, 0.2, 0, 1, k, k);
  Object.assign(context, { lineWidth: 2 * k, lineDashOffset: k, shadowColor: "#00f", shadowBlur: 2, shadowOffsetX: k, shadowOffsetY: 2 * k });
  context.setLineDash([4 * k, 2 * k]);
  const path = new ember.Path2D(unit);
  path.arc(8 * k, 8 * k, 6 * k, 0, 5);
  context.stroke(path);
  context.setTransform(1, 0, 0, 1, 0, 18 * k);
  Object.assign(context, { font: "8vp", fillStyle: "#333", shadowColor: "", filter: "blur(0.2vp)" });
  context.fillText("Wavy", k, 8 * k, 15 * k);
}

test("a drawing in vp is that in px at three times the numbers", async () => {
  const pictures = [];
  for (const [k, unit] of [[1, undefined], [3, PX]]) {
    const { ember, context } = await openCanvas({ unit });
    assert.equal(context.width, 40 * k);
    scene(ember, context, k, unit);
    pictures.push(pixels(context).data);
  }
  assert.ok(pictures[0].filter(Boolean).length > 8000);
  const premultiplied = (data) => Array.from(data, (byte, at) => (at % 4 === 3 ? byte : (byte * data[at | 3]) / 255));
  near(...pictures.map(premultiplied), 3);
});

test("each path has a unit of its own, and SVG data is px", async () => {
  const { ember, context } = await openCanvas();
  const [inPx, moved] = [new ember.Path2D(PX), new ember.Path2D()];
  inPx.rect(3, 3, 6, 6);
  moved.addPath(inPx, new ember.Matrix2D().translate(10, 0));
  for (const [path, box] of [[inPx, [3, 3, 9, 9]], [new ember.Path2D("M3 3h9v6h-9z"), [3, 3, 12, 9]], [new ember.Path2D(moved), [33, 3, 39, 9]]]) {
    context.reset();
    context.fill(path);
    assert.deepEqual(inked(context), box);
  }
  assert.throws(() => context.fill({ rect() {} }), /Path2D must be imported from 'emberloop'/);
});

test("the path goes through the transform of the moment at which it is drawn", async () => {
  const { context } = await openCanvas();
  context.rect(0, 0, 2, 2);
  context.translate(10, 10);
  context.fill();
  assert.deepEqual(inked(context), [30, 30, 36, 36]);
});

test("colours have their alpha first, and can be numbers", async () => {
  const { context } = await openCanvas();
  const colors = [
    ["#80ff0000", [255, 0, 0, 128]], ["#80f0", [0, 255, 0, 136]], [0x0000ff, BLUE], [0x8000ff00, [0, 255, 0, 128]], [0, BLACK], ["16711680", RED],
    ["green", GREEN], ["gray", [192, 192, 192, 255]], [" rgba(0, 0, 255, 0.5)", [0, 0, 255, 128]], ["orange", [255, 165, 0, 255]], ["hsl(0, 100%, 50%)", RED],
    ["no colour", WHITE], ["", WHITE], [undefined, WHITE], [null, WHITE],
  ];
  for (const [style, wanted] of colors) {
    for (const name of ["fill", "stroke"]) {
      context.reset();
      context.lineWidth = 4;
      context[`${name}Style`] = 0xffffff;
      context[`${name}Style`] = style;
      context[`${name}Rect`](0, 0, 5, 5);
      assert.deepEqual(pixels(context)(1, 1), wanted, `${name}Style = ${style}`);
    }
  }
  context.fillStyle = 0x123456;
  assert.equal(context.fillStyle, 0xff123456);
});

test("values that the web refuses or throws for are taken as ArkUI takes them", async () => {
  const { phone, context } = await openCanvas();
  Object.assign(context, { lineCap: "round", lineWidth: 5, globalCompositeOperation: "xor", imageSmoothingEnabled: true });
  context.save();
  Object.assign(context, { lineCap: "blunt", lineWidth: 0, globalCompositeOperation: "none", globalAlpha: 7, imageSmoothingEnabled: false });
  assert.deepEqual([context.lineCap, context.lineWidth, context.globalCompositeOperation, context.globalAlpha], ["butt", 1 / 3, "source-over", 1]);
  context.restore();
  assert.deepEqual([context.lineCap, context.imageSmoothingEnabled], ["round", false]);
  context.arc(5, 5, -1, 0, 7);
  context.ellipse(5, 5, -1, 1, 0, 0, 7);
  context.fill();
  context.fillStyle = context.createRadialGradient(0, 0, -1, 0, 0, NaN);
  context.fillStyle.addColorStop(2, "red");
  context.fillRect(0, 0, 9, 9);
  context.globalAlpha = -1;
  context.strokeRect(0, 0, 9, 9);
  assert.equal(inked(context), null);
  assert.deepEqual(complaints(phone), []);
});

test("with no antialiasing, tiles meet with no seam at any density", async () => {
  const seams = async (antialias, density) => {
    const { ember, context } = await openCanvas({ antialias, density });
    const tile = new ember.ImageBitmap("media/dot.png");
    for (let x = 0; x < 40; x += 2.5) context.fillRect(x, 0, 2.5, 15);
    for (let x = 0; x < 40; x += 2.5) context.drawImage(tile, x, 15, 2.5, 16);
    return pixels(context).data.filter((byte, at) => at % 4 === 3 && byte < 255).length;
  };
  for (const density of [1, 2.75, 3, 3.25, 3.5]) assert.equal(await seams(false, density), 0, `at ${density}`);
  assert.ok((await seams(true, 3.25)) > 0);
});

test("a Matrix2D has ArkUI's order and names", async () => {
  const { ember, context } = await openCanvas();
  const numbers = (m) => [m.scaleX, m.rotateY, m.rotateX, m.scaleY, m.translateX, m.translateY];
  near(numbers(new ember.Matrix2D().scale(2, 3).translate(4, 5)), [2, 0, 0, 3, 4, 5], 0);
  near(numbers(new ember.Matrix2D().rotate(Math.PI / 2, 1, 0)), [0, 1, -1, 0, 1, -1], 1e-9);
  const turned = () => new ember.Matrix2D().rotate(1, 2, 3).scale(2);
  near(numbers(turned().multiply(turned().invert())), [1, 0, 0, 1, 0, 0], 1e-9);
  context.setTransform(new ember.Matrix2D(PX).translate(30, 6));
  near(numbers(context.getTransform()), [1, 0, 0, 1, 10, 2], 1e-9);
  context.setTransform();
  near(numbers(context.getTransform()), [1, 0, 0, 1, 0, 0], 0);
});

test("ImageData is px, and its places are vp", async () => {
  const { phone, ember, context } = await openCanvas();
  context.fillStyle = "#f00";
  context.fillRect(1, 1, 1, 1);
  const read = context.getImageData(0, 0, 2, 2);
  assert.deepEqual([read.width, read.height, new ember.ImageData(2, 1).width, new ember.ImageData(2, 1, undefined, PX).width], [6, 6, 6, 2]);
  for (const [place, box] of [[[10, 5], [33, 18, 36, 21]], [["10px", "5vp"], [13, 18, 16, 21]], [[10, 5, 1, 1, 1, 1], [30, 15, 33, 18]], [["-4", "-4"], [0, 0, 2, 2]]]) {
    context.reset();
    context.putImageData(read, ...place);
    assert.deepEqual(inked(context), box);
  }
  context.reset();
  context.translate(2, 0);
  context.putImageData(context.createImageData(1, 2), 1, 1);
  assert.deepEqual([inked(context), pixels(context)(9, 3)], [[9, 3, 12, 9], WHITE]);
  assert.throws(() => context.putImageData(new ember.ImageData(2, 2, new Uint8ClampedArray(16)), 0, 0), /6x6 px need 144 bytes, not 16/);
  assert.throws(() => new ember.ImageData(1e5, 1e5), /over the limit/);
  assert.deepEqual(complaints(phone), []);
});

test("an ImageBitmap comes from a path, a resource or a map, and has one pixel to the px", async () => {
  const { phone, ember, context } = await openCanvas();
  const { $r, $rawfile } = phone.globals;
  context.drawImage(new ember.ImageBitmap("rawfile/halves.png"), 0, 0);
  const address = context.toDataURL();
  for (const source of ["rawfile/halves.png", $rawfile("halves.png"), context.getPixelMap(0, 0, 2, 1), address]) {
    const bitmap = new ember.ImageBitmap(source);
    assert.equal(bitmap.width, source === address ? 40 : 2);
    context.reset();
    context.drawImage(bitmap, 1, 1);
    assert.deepEqual([inked(context), pixels(context)(3, 3), pixels(context)(8, 5)], [[3, 3, 9, 6], RED, BLUE]);
    context.drawImage(bitmap, 1, 0, 1, 1, 10, 10, 5, 5);
    assert.deepEqual(pixels(context)(38, 38), BLUE);
    bitmap.close();
    context.drawImage(bitmap, 0, 0);
    assert.deepEqual([bitmap.width, pixels(context)(0, 0)], [0, CLEAR]);
  }
  assert.equal(new ember.ImageBitmap($r("app.media.dot"), PX).height, 2);
  assert.deepEqual(complaints(phone), []);
  for (const source of ["absent.png", $rawfile("absent.png"), $rawfile("effects/tiles.toml")]) assert.equal(new ember.ImageBitmap(source).width, 0);
  assert.deepEqual(complaints(phone).map((line) => /ImageBitmap of (\S+):/.exec(line)[1]), ["absent.png", "absent.png", "effects/tiles.toml"]);
  assert.throws(() => context.drawImage(new phone.globals.ImageBitmap("media/dot.png"), 0, 0), /imported from 'emberloop'/);
});

test("a PixelMap is drawn as it is now, and its parts are px", async () => {
  const { phone, ember, context } = await openCanvas();
  context.drawImage(new ember.ImageBitmap("rawfile/halves.png"), 0, 0);
  const map = context.getPixelMap(0, 0, 2, 1);
  const hidden = new ember.OffscreenCanvasRenderingContext2D(4, 1);
  hidden.drawImage(map, 0, 0);
  map.flipSync(true, false);
  hidden.drawImage(map, 2, 0);
  context.transferFromImageBitmap(hidden.transferToImageBitmap());
  assert.deepEqual([0, 3, 6, 9].map((x) => pixels(context)(x, 0)), [RED, BLUE, BLUE, RED]);
  for (const wanted of [RED, BLUE]) {
    await phone.frames(1);
    context.drawImage(map, 3, 0, 3, 3, 10, 10, 5, 5);
    assert.deepEqual(pixels(context)(38, 38), wanted);
    map.flipSync(true, false);
  }
  await map.release();
  await phone.frames(1);
  context.setPixelMap(map);
  assert.deepEqual(complaints(phone), []);
});

test("a camera's PixelMap is not read, and the log says why once", async () => {
  const { phone, ember, context } = await openCanvas();
  const { NV21 } = phone.import("@kit.ImageKit").image.PixelMapFormat;
  const info = { size: { width: 4, height: 4 }, pixelFormat: NV21 };
  const map = { getImageInfoSync: () => info, getPixelBytesNumber: () => 24, readPixelsSync: assert.fail, readPixelsToBufferSync: assert.fail };
  for (let frame = 0; frame < 3; frame++) await phone.frames(1).then(() => context.drawImage(map, 0, 0));
  assert.equal(new ember.ImageBitmap(map).width, 0);
  assert.deepEqual(complaints(phone).map((line) => line.includes("convert it to RGBA_8888")), [true, true]);
});

test("a pattern has one pixel to the px, can mirror, and outlives its bitmap", async () => {
  const { phone, ember, context } = await openCanvas();
  const bitmap = new ember.ImageBitmap("rawfile/halves.png");
  const [plain, mirror, moved] = ["repeat", "mirror", "repeat"].map((name) => context.createPattern(bitmap, name));
  moved.setTransform(new ember.Matrix2D().translate(1, 0));
  bitmap.close();
  await phone.collect();
  for (const [pattern, wanted] of [[plain, [RED, BLUE, RED, BLUE]], [mirror, [RED, BLUE, BLUE, RED]], [moved, [BLUE, RED, BLUE, RED]]]) {
    context.fillStyle = pattern;
    context.fillRect(0, 0, 10, 10);
    assert.deepEqual([1, 4, 7, 10].map((x) => pixels(context)(x, 7)), wanted);
    assert.equal(context.fillStyle, pattern);
  }
  assert.equal(context.createPattern(bitmap, "repeat"), null);
});

test("an OffscreenCanvas keeps its picture until its size changes", async () => {
  const { ember, context } = await openCanvas();
  const canvas = new ember.OffscreenCanvas(2.5, 2);
  const hidden = canvas.getContext("2d");
  hidden.fillStyle = "#f00";
  hidden.fillRect(0, 0, 9, 9);
  const first = canvas.transferToImageBitmap();
  canvas.width = 2.5;
  assert.deepEqual([...hidden.getImageData(0, 0, 1, 1).data.slice(0, 4)], RED);
  canvas.width = 4;
  hidden.fillRect(3, 0, 1, 1);
  context.transferFromImageBitmap(first);
  context.transferFromImageBitmap(canvas.transferToImageBitmap());
  assert.deepEqual([6, 7, 9].map((x) => pixels(context)(x, 0)), [RED, CLEAR, BLACK]);
  assert.equal(new ember.OffscreenCanvas(0, 5).transferToImageBitmap().height, 0);
  assert.throws(() => new ember.OffscreenCanvas(6000, 1), /a canvas of 18000x3 px is over the limit/);
});

test("a layer is drawn with the operator that it began with", async () => {
  const { context } = await openCanvas();
  context.fillStyle = "#00f";
  context.fillRect(0, 0, 20, 20);
  context.globalCompositeOperation = "destination-in";
  context.saveLayer();
  context.globalCompositeOperation = "source-over";
  context.fillStyle = "#f00";
  context.fillRect(1, 1, 2, 2);
  context.translate(10, 10);
  context.rect(0, 0, 15, 2);
  context.clip();
  context.fillRect(0, 0, 15, 15);
  context.restoreLayer();
  assert.deepEqual([inked(context), pixels(context)(4, 4), pixels(context)(20, 20)], [[3, 3, 60, 36], BLUE, CLEAR]);
  context.fillRect(0, 0, 1, 1);
  assert.deepEqual(pixels(context)(0, 0), RED, "the transform and the clip come back, but not the styles");
});

test("random calls with random values never reach the engine as a fault", async () => {
  const { phone, ember, context } = await openCanvas({ antialias: false });
  const next = random(19);
  const pick = (list) => list[Math.floor(next() * list.length)];
  const number = () => pick([0, 1, -1, 1e30, NaN, Infinity, undefined, ...Array(30).fill(next() * 50 - 5)]);
  const numbers = () => Array.from({ length: 8 }, number);
  const other = new ember.OffscreenCanvasRenderingContext2D(9, 9);
  const methods = "save restore saveLayer restoreLayer translate scale rotate transform setTransform resetTransform beginPath moveTo lineTo arc arcTo rect ellipse bezierCurveTo closePath fillRect strokeRect clearRect".split(" ");
  const calls = [
    ...methods.map((name) => (on) => on[name](...numbers().map((it) => it ?? NaN))),
    ...["fill", "stroke", "clip", "reset"].map((name) => (on) => on[name]()),
    ...["lineWidth", "globalAlpha", "shadowBlur", "shadowOffsetX", "lineDashOffset", "fillStyle", "strokeStyle"].map((name) => (on) => (on[name] = number())),
    (on) => (on.shadowColor = pick(["red", ""])),
    (on) => (on.font = `${number()}vp`),
    (on) => (on.globalCompositeOperation = pick(["copy", "lighter", "xor", ""])),
    (on) => on.fillText(pick(["a\n分", "\ud800", "\0"]), ...numbers()),
    (on) => on.drawImage(other.transferToImageBitmap(), ...numbers().slice(0, pick([2, 4, 8]))),
    (on) => on.putImageData(context.getImageData(...numbers().map((it) => it % 20)), ...numbers().slice(0, pick([2, 6]))),
    (on) => (on.fillStyle = on.createPattern(other.transferToImageBitmap(), pick(["mirror", "clamp", null]))),
  ];
  for (let count = 0; count < 20_000; count++) {
    pick(calls)(pick([context, other]));
    if (count % 500 === 0) await phone.frames(1);
  }
  context.reset();
  context.fillRect(1, 1, 1, 1);
  assert.deepEqual([inked(context), complaints(phone).filter((line) => !line.includes("font"))], [[3, 3, 6, 6], []]);
});
