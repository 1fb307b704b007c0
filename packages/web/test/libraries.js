// Other people's libraries, unchanged, draw the browser's picture. Each page draws once, on one kind
// of context, with the same clock and random numbers.

import { random, sleep } from "./support.js";

function script(path) {
  return new Promise((resolve, reject) => document.head.append(Object.assign(document.createElement("script"), { src: `/lib/${path}`, onload: resolve, onerror: reject })));
}

/** A display that shows a frame only when it is told to. */
function takeOverTime() {
  const waiting = [];
  let now = 0;
  Object.assign(window, { requestAnimationFrame: (callback) => waiting.push(callback), cancelAnimationFrame() {} });
  performance.now = () => now;
  Date.now = () => 1e12 + now;
  return async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      now += 17;
      for (const callback of waiting.splice(0)) callback(now);
      await sleep(0);
    }
  };
}

const still = (value) => ({ a: 0, k: value });
const moving = (from, to) => ({ a: 1, k: [{ t: 0, s: from, i: { x: 1, y: 1 }, o: { x: 0, y: 0 } }, { t: 60, s: to }] });
const placed = (position, rotation = still(0)) => ({ o: still(100), r: rotation, p: still(position), a: still([0, 0, 0]), s: still([100, 100, 100]) });
const shapeLayer = (ind, shapes, more) => ({ ty: 4, ind, ip: 0, op: 60, st: 0, sr: 1, ks: placed([200, 150, 0], moving([0], [90])), shapes, ...more });
const star = { ty: "sr", sy: 1, pt: still(6), p: still([0, 0]), r: still(0), ir: still(50), is: still(0), or: still(120), os: still(20) };
const fill = (color) => ({ ty: "fl", c: still(color), o: still(100) });

const DRAWINGS = {
  async "matter-js"(canvas, play) {
    await script("matter-js/build/matter.min.js");
    const { Bodies, Composite, Composites, Engine, Render } = Matter;
    const engine = Engine.create();
    const stack = Composites.stack(60, 10, 6, 4, 4, 4, (x, y, column) => (column % 2 ? Bodies.circle(x, y, 18) : Bodies.polygon(x, y, 3 + column, 22)));
    Composite.add(engine.world, [stack, Bodies.rectangle(200, 290, 400, 20, { isStatic: true })]);
    const render = Render.create({ canvas, engine, options: { width: 400, height: 300, wireframes: false, background: "#fff", showIds: true, showAngleIndicator: true } });
    for (let tick = 0; tick < 60; tick++) Render.world(render, Engine.update(engine, 16) && 0);
    await play(1);
  },

  async kontra(canvas, play) {
    const { GameLoop, Sprite, Text, init } = await import("/lib/kontra/kontra.mjs");
    init(canvas);
    const things = Array.from({ length: 30 }, (_, index) => Sprite({ x: 12 * index, y: 8 * index, dx: 1, width: 30, height: 14, rotation: index, opacity: 0.8, color: `hsl(${12 * index}, 70%, 50%)` }));
    things.push(Text({ text: "Kontra\n得分 120", font: "28px sans-serif", x: 220, y: 30, color: "navy" }));
    GameLoop({ blur: true, update: () => things.forEach((thing) => thing.update()), render: () => things.forEach((thing) => thing.render()) }).start();
    await play(20);
  },

  async phaser(canvas, play) {
    await script("phaser/dist/phaser.min.js");
    let isReady = false;
    function create() {
      this.add.graphics().fillStyle(0xff8800).fillTriangle(0, 40, 20, 0, 40, 40).generateTexture("ship", 40, 40).clear();
      for (let index = 0; index < 12; index++) this.add.image(30 + 30 * index, 60, "ship").setRotation(index / 3).setAlpha(0.9);
      this.add.star(100, 190, 5, 30, 70, 0x44ccff).setStrokeStyle(4, 0xffffff);
      this.add.graphics().lineStyle(3, 0x66ff99).strokeRoundedRect(210, 130, 160, 120, 18);
      this.add.text(225, 170, "Phaser 你好", { font: "24px sans-serif" });
      isReady = true;
    }
    new Phaser.Game({ type: Phaser.CANVAS, canvas, width: 400, height: 300, backgroundColor: "#223", banner: false, audio: { noAudio: true }, scene: { create } });
    while (!isReady) await play(1);
    await play(3);
  },

  async "canvas-confetti"(canvas, play) {
    const { default: confetti } = await import("/lib/canvas-confetti/dist/confetti.module.mjs");
    const shapes = ["square", "circle", "star", confetti.shapeFromPath({ path: "M0 10 L5 0 L10 10z" }), confetti.shapeFromText({ text: "🎉", scalar: 2 })];
    void confetti.create(canvas)({ particleCount: 150, spread: 120, startVelocity: 22, scalar: 2, origin: { y: 0.8 }, shapes });
    await play(15);
  },

  async "chart.js"(canvas, play) {
    await script("chart.js/dist/chart.umd.js");
    const gradient = canvas.getContext("2d").createLinearGradient(0, 0, 0, 300);
    gradient.addColorStop(0, "#f36");
    gradient.addColorStop(1, "#36f2");
    const datasets = [
      { type: "line", label: "趋势", data: [3, 7, 4, 9, 6], tension: 0.4, borderColor: "teal", borderDash: [6, 3] },
      { type: "bar", label: "Sales", data: [5, 3, 8, 6, 2], backgroundColor: gradient, borderRadius: 6 },
    ];
    const options = { responsive: false, animation: false, scales: { y: { title: { display: true, text: "Units" } } } };
    new Chart(canvas, { data: { labels: ["January 2026", "February 2026", "March 2026", "April 2026", "五月"], datasets }, options });
    await play(2);
  },

  async "@tsparticles/slim"(canvas, play) {
    await script("@tsparticles/slim/tsparticles.slim.bundle.min.js");
    await loadSlim(tsParticles);
    const particles = { number: { value: 60 }, size: { value: { min: 4, max: 10 } }, shape: { type: ["circle", "star", "square"] }, move: { enable: true }, links: { enable: true, color: "#08f", distance: 70, width: 2 }, paint: { fill: { enable: true, color: { value: "#f60" } } } };
    await tsParticles.load({ id: "stage", element: canvas.parentElement, options: { fullScreen: false, pauseOnBlur: false, pauseOnOutsideViewport: false, interactivity: { events: { resize: { enable: false } } }, particles } });
    await play(10);
  },

  async "lottie-web"(canvas, play) {
    await script("lottie-web/build/player/lottie_canvas.min.js");
    const gradient = { ty: "gf", t: 1, o: still(100), s: still([-120, 0]), e: still([120, 0]), g: { p: 2, k: still([0, 1, 0.3, 0, 1, 0, 0.4, 1]) } };
    const stroke = { ty: "st", c: still([0, 0.5, 0.3, 1]), o: still(100), w: still(6), lc: 2, lj: 2 };
    const layers = [
      shapeLayer(1, [star, { ty: "tm", s: still(0), e: moving([10], [100]), o: still(0), m: 1 }, stroke]),
      shapeLayer(2, [{ ty: "el", p: still([0, 0]), s: still([150, 150]) }, fill([0.7, 0.7, 0.7, 1])], { td: 1 }),
      shapeLayer(3, [{ ty: "rc", p: still([0, 0]), s: still([300, 60]), r: still(9) }, fill([1, 0.8, 0, 1])], { tt: 2 }),
      shapeLayer(4, [star, fill([1, 1, 1, 1])], { td: 1 }),
      shapeLayer(5, [{ ty: "rc", p: still([0, 0]), s: still([260, 260]), r: still(0) }, gradient], { tt: 1 }),
    ];
    const animationData = { v: "5.7.0", fr: 30, ip: 0, op: 60, w: 400, h: 300, assets: [], layers };
    const animation = lottie.loadAnimation({ renderer: "canvas", autoplay: false, animationData, rendererSettings: { context: canvas.getContext("2d"), clearCanvas: true } });
    animation.addEventListener("error", (event) => reportError(event.nativeError));
    await play(2);
    for (const frame of [10, 40]) await play(1, animation.goToAndStop(frame, true));
  },

  async fabric(canvas, play) {
    const { Canvas, Circle, FabricText, Gradient, Path, Rect, Shadow } = await import("/lib/fabric/dist/index.min.mjs");
    const board = new Canvas(canvas, { backgroundColor: "#fafafa" });
    for (let index = 0; index < 196; index++) board.add(new Circle({ left: 10 + 14 * (index % 28), top: 200 + 14 * Math.floor(index / 28), radius: 6, fill: `hsl(${index * 2},70%,50%)` }));
    const fill = new Gradient({ coords: { x1: 0, y1: 0, x2: 120, y2: 0 }, colorStops: [{ offset: 0, color: "gold" }, { offset: 1, color: "crimson" }] });
    const card = new Rect({ left: 90, top: 80, width: 120, height: 80, rx: 12, angle: 15, fill, shadow: new Shadow("rgba(0,0,0,0.5) 4px 4px 10px") });
    board.add(card, new FabricText("Fabric 画布", { left: 290, top: 50, fontSize: 30 }), new Path("M0 0C40 -50 80 50 120 0", { left: 290, top: 130, fill: "", stroke: "teal", strokeWidth: 4 }));
    board.setActiveObject(card);
    board.renderAll();
    await play(2);
  },
};

export const names = () => Object.keys(DRAWINGS);

/** Every 2D context that the library asks for becomes ours, unless `renderer` is "browser". It gives how many did. */
export async function draw(name, renderer) {
  const made = [];
  if (renderer !== "browser") {
    const { createContext, init } = await import("emberloop");
    await init();
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, options) {
        return kind === "2d" ? made[made.push(createContext(this, { ...options, renderer })) - 1] : getContext.call(this, kind, options);
      };
    }
  }
  document.body.innerHTML = '<div style="width: 400px; height: 300px"><canvas width="400" height="300"></canvas></div>';
  Math.random = random(11);
  const { requestAnimationFrame } = window;
  await DRAWINGS[name](document.querySelector("canvas"), takeOverTime());
  // The driver's screenshot waits for real frames. The library has asked for its last.
  Object.assign(window, { requestAnimationFrame });
  return made.filter((context) => context.renderer === renderer).length;
}
