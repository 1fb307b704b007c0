// Text looks and measures as the browser's does.

import { createContext, init } from "emberloop";
import { alike, browsers, check, compare, newCanvas, nextFrame, ours, same, watchBrowser } from "./support.js";

const LINES = [
  "AVATAR office 1234567890, Wave! To.", "得分：1,024，“你好”……世界！", "😀 火箭🚀 👩‍👩‍👧 1️⃣ ok", "abc שלום 123 مرحبا", "e\u0301 naïve नमस्ते ไทย", "a\tb\nc  d",
];

function onPaper(context, draw) {
  const calls = context.renderer ? watchBrowser(context) : [];
  context.fillStyle = "#fff";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.fillStyle = "#123";
  draw();
  same(calls, [], "what the browser drew");
}

/** A letter within a word can be a quarter of a pixel from the browser's. */
export async function scripts(renderer) {
  await init();
  return compare("scripts", renderer, [620, 640], (c) => onPaper(c, () => {
    let y = 0;
    for (const font of ["13px sans-serif", "bold 24px serif", "italic 19.5px monospace"]) {
      c.font = font;
      for (const line of LINES) c.fillText(line, 8.3, (y += 33.4));
    }
  }), { mean: 0.35, far: 0.5 });
}

export async function settings(renderer) {
  await init();
  const changes = [
    ...["left", "right", "center", "end"].map((textAlign) => ({ textAlign })),
    ...["top", "hanging", "middle", "ideographic", "bottom"].map((textBaseline) => ({ textBaseline })),
    { direction: "rtl" }, { letterSpacing: "3px" }, { wordSpacing: "9px" }, { fontKerning: "none" }, { font: "small-caps 18px serif" },
    { fillStyle: "#f80" }, { globalAlpha: 0.4 }, { shadowColor: "blue", shadowBlur: 4, shadowOffsetY: 3 }, { filter: "blur(1px)" },
  ];
  return compare("settings", renderer, [1200, 900], (c) => onPaper(c, () => {
    c.scale(1.5, 1.5);
    c.font = "18px sans-serif";
    const gradient = c.createLinearGradient(-60, 0, 60, 0);
    gradient.addColorStop(0, "red");
    gradient.addColorStop(1, "blue");
    const tile = Object.assign(browsers(4, 4), { fillStyle: "green" });
    tile.fillRect(0, 0, 4, 3);
    const draws = [
      ...changes.map((change) => () => Object.assign(c, change).fillText("AV to 42 中", 0, 0)),
      ...[gradient, c.createPattern(tile.canvas, ""), "#ff000030"].map((fillStyle) => () => Object.assign(c, { fillStyle }).fillText("Paint 😀", 0, 0)),
      () => c.fillText("A squeezed line of text", 0, 0, 90),
      () => Object.assign(c, { lineWidth: 2, lineJoin: "round" }).strokeText("Stroke 99", 0, 0),
      () => (c.rotate(-0.3), c.fillText("Turned 7", 0, 0)),
      () => (c.scale(-1, 2), c.fillText("Mirror", 0, 0)),
      () => Object.assign(c, { font: "200px serif" }).fillText("WWWW", -100, 130),
    ];
    draws.forEach((draw, index) => {
      c.save();
      c.translate(130 + 250 * (index % 3), 35 + 50 * Math.floor(index / 3));
      draw();
      c.restore();
    });
  }), { mean: 0.3, far: 0.25 });
}

export async function shadows(renderer) {
  await init();
  const changes = [
    { shadowBlur: 15 }, { shadowBlur: 7.3 }, { shadowBlur: 2 }, { shadowBlur: 90 }, { shadowOffsetX: 2, shadowOffsetY: 2 },
    { shadowBlur: 5, shadowOffsetX: -3.4, shadowOffsetY: 9.6 }, { shadowBlur: 8, globalAlpha: 0.5 }, { shadowBlur: 8, fillStyle: "#0003", strokeStyle: "#0003" },
    { shadowBlur: 6, shadowColor: "#f008" }, { shadowBlur: 6, globalCompositeOperation: "multiply" }, { shadowBlur: 6, filter: "opacity(0.5)" },
  ];
  return compare("shadows", renderer, [900, 720], (c) => onPaper(c, () => {
    Object.assign(c, { font: "bold 26px sans-serif", shadowColor: "#05f" });
    changes.forEach((change, index) => {
      const y = 50 + 60 * index;
      c.save();
      Object.assign(c, change).fillText("Score 1024 得分", 20.3, y);
      c.strokeText("Level 7", 300, y);
      c.fillText("🚀 ok", 480, y);
      // The style and the shadow are still in force.
      c.fillRect(620, y - 20, 40, 20);
      c.strokeRect(680.5, y - 20.5, 40, 20);
      c.transform(1.2, 0.1, 0, 1.2, 760, y);
      c.fillText("Tilt 3", 0, 0);
      c.restore();
    });
    c.shadowOffsetX = 500;
    c.fillText("Only a shadow", -480, 705);
  }), { mean: 0.5, far: 0.25 });
}

/** Past the first few transforms, text is resampled, which softens some of its edges. */
export async function flying(renderer) {
  await init();
  return compare("flying", renderer, [600, 500], (c) => onPaper(c, () => {
    Object.assign(c, { font: "bold 18px sans-serif", lineWidth: 3, strokeStyle: "gold", textAlign: "center" });
    for (let index = 0; index < 80; index++) {
      c.setTransform(1, 0, 0, 1, 30 + 60 * (index % 10), 35 + 60 * Math.floor(index / 10));
      c.rotate(index * 0.13);
      c.scale(0.7 + index / 100, 0.7 + index / 100);
      c.strokeText(`+${index}分`, 0, 0);
      c.fillText(`+${index}分`, 0, 0);
    }
  }), { far: 4 });
}

/** A canvas's language, direction and spacing come from its place in the page. */
export async function places() {
  await init();
  const inside = (html) => () => document.body.appendChild(Object.assign(document.createElement("div"), { innerHTML: html })).querySelector("canvas");
  const size = 'width="300" height="50"';
  const makers = [
    () => newCanvas(300, 50), () => new OffscreenCanvas(300, 50), inside(`<canvas ${size}></canvas>`),
    inside(`<p lang="ja"><canvas ${size}></canvas></p>`), inside(`<p dir="rtl"><canvas ${size}></canvas></p>`), () => newCanvas(300, 50),
    ...["letter-spacing: 2px", "word-spacing: 9px", "font-feature-settings: 'kern' 0"].map((style) => inside(`<p style="${style}"><canvas ${size}></canvas></p>`)),
  ];
  for (const [index, make] of makers.entries()) {
    const pair = [createContext(make()), make().getContext("2d")];
    const calls = watchBrowser(pair[0]);
    for (const c of pair) Object.assign(c, { font: "24px sans-serif" }).fillText("“骨直” Wa 1!", 150, 35);
    if (index < makers.length - 1) same(calls, [], `what the browser drew in place ${index}`);
    alike(`place ${index}`, ...pair, { mean: 0.3, far: 0.3 });
  }
}

export async function measures() {
  await init();
  const pair = [ours(9, 9, "cpu"), browsers(9, 9)];
  for (const change of [{}, { font: "bold 17px serif" }, { textAlign: "center", textBaseline: "top" }, { letterSpacing: "2px" }, { direction: "rtl" }]) {
    for (const line of LINES) {
      const [found, expected] = pair.map((c) => Object.assign(c, change).measureText(line));
      for (const name in expected) same(found[name], expected[name], `${name} of ${line}`);
    }
  }
}

export async function webFonts(renderer, file) {
  await init();
  const pair = [ours(400, 120, renderer), browsers(400, 120)];
  const draw = (family, around = onPaper) => pair.forEach((c) => around(c, () => Object.assign(c, { font: `40px ${family}, monospace` }).fillText("Late font 123", 5, 70)));
  const [added, declared] = [new FontFace("Added", `url(${file})`), new FontFace("Declared", `url(${file}?again)`)];
  document.fonts.add(declared);
  for (const [face, arrive] of [[added, async () => document.fonts.add(await added.load())], [declared, () => declared.loaded]]) {
    draw(face.family);
    const before = pair[0].canvas.toDataURL();
    await arrive();
    draw(face.family);
    check(pair[0].canvas.toDataURL() !== before, `${face.family} is not used once it has loaded`);
    alike(face.family, ...pair, { mean: 0.5, far: 0.4 });
    await nextFrame();
  }

  const { contentDocument, contentWindow } = document.body.appendChild(document.createElement("iframe"));
  contentDocument.fonts.add(await new contentWindow.FontFace("Framed", `url(${new URL(file, location)})`).load());
  pair.splice(0, 2, createContext(contentDocument.createElement("canvas"), { renderer }), contentDocument.createElement("canvas").getContext("2d"));
  draw("Framed", (_, write) => write());
  alike("a frame's own font", ...pair, { mean: 0.5, far: 0.4 });
}
