// The web's rules for arguments, values and exceptions. The browser's own context is the reference.

import { init } from "emberloop";
import { browsers, check, compare, newCanvas, ours, pixel, random, same, watchBrowser } from "./support.js";

function outcome(action, context) {
  try {
    const value = action(context);
    return typeof value === "number" ? Math.fround(value).toPrecision(5) : (JSON.stringify(value) ?? "undefined");
  } catch (error) {
    return `${error.constructor.name} ${error.name}`;
  }
}

/** Fails unless each action has the same outcome on a fresh context of each kind. */
function agree(actions) {
  const wrong = actions.flatMap((action) => {
    const [found, expected] = [ours(40, 40, "cpu"), browsers(40, 40)].map((context) => outcome(action, context));
    return found === expected ? [] : [`${action.label ?? action}: ${found}, not ${expected}`];
  });
  check(wrong.length === 0, `${wrong.length} of ${actions.length} differ:\n${wrong.slice(0, 40).join("\n")}`);
  return `${actions.length} agree`;
}

const labelled = (label, action) => Object.assign(action, { label });

export async function members() {
  await init();
  const [context, native] = [ours(10, 10, "cpu"), browsers(10, 10)];
  const own = Object.getPrototypeOf(context);
  same(Object.getOwnPropertyNames(CanvasRenderingContext2D.prototype).filter((name) => !Object.hasOwn(own, name)), [], "what is missing");
  check(context instanceof CanvasRenderingContext2D && Object.keys(context).length === 0, "it does not look like a context");
  const names = Object.keys(CanvasRenderingContext2D.prototype).filter((name) => name !== "canvas" && typeof native[name] !== "function");
  return agree([
    ...names.map((name) => labelled(name, (c) => c[name])),
    (c) => [String(c), c.constructor.name, c.canvas.getContext("2d") === c, c.canvas.getContext("webgl")],
    (c) => [c.createLinearGradient(0, 0, 1, 1), c.createPattern(newCanvas(1, 1), "")].map((it) => [String(it), it instanceof CanvasGradient, it instanceof CanvasPattern]),
    (c) => (c.fillStyle = c.createConicGradient(0, 1, 1)) === c.fillStyle,
    () => [String(new Path2D()), Path2D.name, new Path2D() instanceof Path2D, {} instanceof Path2D],
    (c) => [c.getContextAttributes().alpha, c.getTransform() instanceof DOMMatrix, c.measureText("") instanceof TextMetrics],
  ]);
}

const ODD = [undefined, null, NaN, Infinity, -1, 0, 0.5, 3, "2", "", "nonsense", true, {}, [], [4], Symbol("s"), 5n];

export async function properties() {
  await init();
  const values = {
    fillStyle: ["red", "RED", "#F00", "#ff000080", "rgb(1 2 3 / 50%)", "hsl(120, 100%, 25%)", "transparent", "oklch(70% 0.1 200)", "currentColor", { toString: () => "blue" }],
    strokeStyle: ["rgba(1,2,3,0.3)"], shadowColor: ["lime", "#0000"],
    globalAlpha: [1.5], lineWidth: [], miterLimit: [], lineDashOffset: [], shadowBlur: [], shadowOffsetX: [], shadowOffsetY: [], imageSmoothingEnabled: [],
    lineCap: ["round", "ROUND"], lineJoin: ["bevel"], globalCompositeOperation: ["lighter", "hue", "Copy", "darker"], imageSmoothingQuality: ["high"],
    font: ["20px serif", "bold 12pt Arial, sans-serif", "italic 2em 'A b'", "12px", "inherit", "small-caps 600 13px/2 monospace", "11px serif", "12px serif"],
    textAlign: ["center", "left", "middle"], textBaseline: ["top", "hanging"], direction: ["rtl"], letterSpacing: ["2px", "1em", "2"], wordSpacing: ["1px"],
    fontKerning: ["none"], fontStretch: ["condensed"], fontVariantCaps: ["small-caps"], textRendering: ["optimizeSpeed"],
    filter: ["none", "blur(2px)", "blur(2)", "blur(-1px)", "blur(1em)", "hue-rotate(1turn) sepia(50%)", "drop-shadow(1px 2px red)", "url(#a)", "bloom(1)", "blur(1px) x"],
  };
  // Firefox lacks the standard's "normal".
  const operators = [["normal", "source-over"], ["clear", "clear"]].map(([name, browsersName]) => labelled(`${name} after multiply`, (c) => {
    const paint = (globalCompositeOperation, fillStyle, width) => Object.assign(c, { globalCompositeOperation, fillStyle }).fillRect(0, 0, width, 9);
    paint("multiply", "red", 30);
    paint(c.renderer ? name : browsersName, "blue", 20);
    const set = c.globalCompositeOperation;
    paint("lighter", "lime", 10);
    return [set, ...[5, 15, 25].map((x) => pixel(c, x, 0))];
  }));
  const themes = ["fillStyle", "strokeStyle", "shadowColor"].map((name) => labelled(`${name} through a change of theme`, (c) => {
    document.body.append(c.canvas);
    return ["red", "blue"].map((color) => {
      c.canvas.style.color = color;
      const before = c[name];
      Object.assign(c, { [name]: "currentColor" }).fillRect(0, 0, 1, 1);
      return [before, c[name], pixel(c, 0, 0)];
    });
  }));
  const settings = Object.entries(values).flatMap(([name, own]) => [...own, ...ODD].map((value) => labelled(`${name} = ${String(value)}`, (c) => {
    c.save();
    c[name] = value;
    const set = c[name];
    c.restore();
    // After a save, Chromium gives no spacing at all in place of the usual one.
    return [typeof set === "number" ? Math.fround(set) : set === "" ? "0px" : set, c[name]];
  })));
  return agree([...settings, ...operators, ...themes]);
}

export async function calls() {
  await init();
  const [data, image] = [new ImageData(2, 2), newCanvas(4, 4)];
  const usual = {
    translate: [1, 2], scale: [1, 2], rotate: [1], transform: [1, 2, 3, 4, 5, 6], setTransform: [1, 2, 3, 4, 5, 6], setLineDash: [[1, 2, 3]],
    moveTo: [1, 2], lineTo: [1, 2], quadraticCurveTo: [1, 2, 3, 4], bezierCurveTo: [1, 2, 3, 4, 5, 6], arcTo: [1, 2, 3, 4, 5], arc: [1, 2, 3, 4, 5],
    ellipse: [1, 2, 3, 4, 5, 6, 7], rect: [1, 2, 3, 4], roundRect: [1, 2, 3, 4, 1], fillRect: [1, 2, 3, 4], strokeRect: [1, 2, 3, 4], clearRect: [1, 2, 3, 4],
    fill: [new Path2D(), "evenodd"], stroke: [new Path2D()], clip: [new Path2D(), "evenodd"], isPointInPath: [1, 2, "nonzero"], isPointInStroke: [1, 2],
    fillText: ["a", 1, 2, 3], strokeText: ["a", 1, 2], measureText: ["a"], drawImage: [image, 0, 0, 1, 1, 0, 0, 2, 2], createPattern: [image, "repeat"],
    createLinearGradient: [1, 2, 3, 4], createRadialGradient: [1, 2, 3, 4, 5, 6], createConicGradient: [1, 2, 3],
    getImageData: [1, 2, 3, 4], createImageData: [1, 2], putImageData: [data, 1, 2, 0, 0, 1, 1],
  };
  const call = (name, values) => labelled(`${name}(${values.map(String)})`, (c) => {
    const [result, { a, b, c: third, d, e, f }] = [c[name](...values), c.getTransform()];
    return [result instanceof ImageData ? [result.width, result.height] : String(result), [a, b, third, d, e, f].map((it) => it.toFixed(3)), c.getLineDash()];
  });
  const stop = (values) => labelled(`addColorStop(${values.map(String)})`, (c) => c.createLinearGradient(0, 0, 1, 1).addColorStop(...values));
  const variants = (values) => [
    ...values.map((_, count) => values.slice(0, count)), values,
    ...values.flatMap((_, place) => ODD.map((odd) => values.with(place, odd))),
  ];
  return agree([
    ...Object.entries(usual).flatMap(([name, values]) => variants(values).map((it) => call(name, it))),
    ...variants([0.5, "red"]).map(stop),
    ...[[[]], [[1, 2, 3, 4, 5]], [[{ x: -1 }]], [new DOMPoint(1, 2)], [new Set([1, 2])]].map((radii) => call("roundRect", [0, 0, 9, 9, ...radii])),
    ...[{ a: 2 }, { m41: 3 }, { a: 1, m11: 2 }, new DOMMatrix().rotate(30)].map((matrix) => call("setTransform", [matrix])),
    ...[newCanvas(0, 4), new Image()].flatMap((source) => [call("drawImage", [source, 0, 0]), call("createPattern", [source, "repeat"])]),
  ]);
}

export async function colors() {
  await init();
  const next = random(7);
  const pick = (...choices) => choices[Math.floor(next() * choices.length)];
  const number = (most) => pick(Math.floor(next() * most), next() * most, (next() * most).toFixed(1), -1, 2 * most, ".5", "1.", "1e1", "");
  const [context, native] = [ours(1, 1, "cpu"), browsers(1, 1)];
  for (let round = 0; round < 4000; round++) {
    const [gap, unit] = [pick(",", ", ", " ", " , "), pick("%", "%", "%", "")];
    const alpha = pick("", `${gap.includes(",") || next() < 0.1 ? gap : pick("/", " / ")}${pick(number(1), `${number(100)}%`)}`);
    const text = pick(
      `${pick("rgb", "rgba")}(${[number(255), number(255), number(255)].join(gap)}${alpha})`,
      `${pick("hsl", "hsla")}(${[number(720), number(100) + unit, number(100) + unit].join(gap)}${alpha})`,
      `#${Math.floor(next() * 2 ** 32).toString(pick(16, 17)).slice(0, pick(3, 4, 5, 6, 8))}`,
    );
    const [found, expected] = [context, native].map((c) => {
      c.fillStyle = "#fff";
      c.fillRect(0, 0, 1, 1);
      c.fillStyle = text;
      c.fillRect(0, 0, 1, 1);
      return pixel(c, 0, 0);
    });
    check(found.every((byte, index) => Math.abs(byte - expected[index]) <= 2), `${text} is ${found}, not ${expected}`);
  }

  const wide = ours(1, 1, "auto", { colorSpace: "display-p3" });
  const gradient = wide.createLinearGradient(0, 0, 1, 0);
  gradient.addColorStop(0, "color(display-p3 1 0 0)");
  for (const paint of [() => gradient, () => wide.createPattern(wide.canvas, "repeat")]) {
    Object.assign(wide, { fillStyle: paint() }).fillRect(0, 0, 1, 1);
    check(pixel(wide, 0, 0)[0] > 250, `the red of ${wide.fillStyle} on a wide canvas is ${pixel(wide, 0, 0)}`);
  }
}

const SVG = [
  "M10 10h30v30H10z m5 5l20 0 0 20z", "M10,40 C10,0 50,0 50,40 S90,80 90,40z", "M5 50Q25 0 45 50T85 50t10 10", "M20 30a20 10 30 1 0 30 10z",
  "M10 30A5 5 0 0 1 70 30A30 20 0 0020 50", "m10 10 40 0-20 40.5.5-3e1z", "M10 10 L60 10 L60 60 L oops 10 60", "L10 10 60 60 10 60", "M10 10A0 5 0 0 0 60 60h-50",
];

export async function paths(renderer) {
  await init();
  return compare("paths", renderer, [500, 300], (c) => {
    const calls = c.renderer ? watchBrowser(c) : [];
    SVG.forEach((data, index) => {
      c.setTransform(1, 0, 0, 1, 100 * (index % 5), 90 * Math.floor(index / 5));
      c.fillStyle = "#08f";
      c.fill(new Path2D(data));
      c.lineWidth = 3;
      c.stroke(new Path2D(data));
    });
    const [ring, all] = [new Path2D(), new Path2D()];
    ring.arc(0, 0, 20, 1, 6);
    ring.roundRect(-8, -8, 16, 16, [2, { x: 6, y: 3 }]);
    for (const x of [50, 120, 190]) all.addPath(ring, new DOMMatrix().translate(x, 0).rotate(x).scale(1, 0.8));
    all.addPath(all, { e: 230 });
    c.setTransform(1, 0, 0, 1, 0, 240);
    c.stroke(new Path2D(all));
    c.clip(all, "evenodd");
    c.translate(0, 10);
    c.fillRect(0, -50, 500, 100);
    same(calls, [], "what the browser drew");
  }, { mean: 0.6, far: 0.3 });
}

/** Whatever is called, in whatever order, the engine goes on, and the picture stays near the browser's. */
export async function randomCalls(renderer, rounds) {
  await init();
  const errors = [];
  console.error = (text) => errors.push(text);
  const image = await createImageBitmap(new ImageData(Uint8ClampedArray.from({ length: 256 }, (_, index) => index * 7), 8));
  for (let seed = 1; seed <= rounds; seed++) {
    const next = random(seed * 7919);
    const pick = (...choices) => choices[Math.floor(next() * choices.length)];
    const n = () => (next() < 0.9 ? next() * 80 - 8 : pick(0, -0, NaN, Infinity, 1e-30, 1e9, -3e38, 1e300, 65536.5));
    const [c, other] = [ours(64, 64, renderer), ours(16, 16, "cpu")];
    const paint = () => pick("#f008", "teal", c.createRadialGradient(1, 2, 3, 30, 30, 40), c.createPattern(pick(image, other.canvas), "repeat"));
    const actions = [
      () => c[pick("save", "restore", "beginPath", "closePath", "fill", "stroke", "clip", "resetTransform", "reset")](),
      () => c[pick("translate", "scale", "rotate", "transform", "moveTo", "lineTo", "arcTo", "arc", "ellipse", "rect", "roundRect", "bezierCurveTo")](n(), n(), n(), n(), n(), n(), n()),
      () => pick(c, other)[pick("fillRect", "strokeRect", "clearRect")](n(), n(), n(), n()),
      () => (c[pick("lineWidth", "globalAlpha", "shadowBlur", "shadowOffsetX", "miterLimit", "lineDashOffset")] = n()),
      () => (c[pick("fillStyle", "strokeStyle", "shadowColor")] = paint()),
      () => (c.globalCompositeOperation = pick("source-over", "copy", "xor", "hue", "destination-in")),
      () => (c.filter = pick("none", `blur(${n()}px)`, `drop-shadow(${n()}px ${n()}px) invert(1)`)),
      () => c.setLineDash([n(), n()]),
      () => c.drawImage(pick(image, other.canvas, c.canvas), n(), n(), n(), n(), n(), n(), n(), n()),
      () => Object.assign(c, { font: `${n()}px serif` })[pick("fillText", "strokeText")](pick("a1", "中😀", "\ud800", "אב"), n(), n()),
      () => c.putImageData(c.getImageData(n(), n(), 9, -9), n(), n()),
      () => (pick(c, other).canvas.width = pick(0, 7, 64, 64)),
    ];
    for (let step = 0; step < 80; step++) outcome(pick(...actions));
    c.canvas.width = 64;
    c.fillStyle = "#0f0";
    c.fillRect(0, 0, 9, 9);
    same([errors, c.renderer, pixel(c, 1, 1)], [[], renderer, [0, 255, 0, 255]], `the end of seed ${seed}`);
  }
}

/** The usual snippet starts a path of its own, and returns the context. */
export async function pagesOwnMethods() {
  await init();
  const [{ prototype }, c] = [CanvasRenderingContext2D, ours(20, 20, "cpu")];
  const { roundRect, arcTo } = prototype;
  prototype.roundRect = function (x, y, width, height) {
    this.beginPath();
    this.rect(x, y, width, height);
    return this;
  };
  c.rect(10, 10, 10, 10);
  c.roundRect(0, 0, 10, 10, 5).fill();
  same([pixel(c, 0, 0)[3], pixel(c, 15, 15)[3]], [255, 0], "what the page's roundRect covers");

  for (const [name, original] of Object.entries({ roundRect, arcTo })) {
    prototype[name] = function (...values) {
      return original.apply(this, values);
    };
  }
  c.reset();
  c.roundRect(0, 0, 10, 10, 5);
  c.fill();
  same([pixel(c, 0, 0)[3], pixel(c, 5, 5)[3]], [0, 255], "what ours covers while every method is wrapped");
  c.roundRect = () => "its own";
  same([c.roundRect(), ours(1, 1, "cpu").roundRect(0, 0, 1, 1)], ["its own", undefined], "a method of one context");
}
