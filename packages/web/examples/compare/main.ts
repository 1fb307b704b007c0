// One drawing function, on the browser's canvas or on Emberloop's.

import { type EmberloopContext, createContext, init } from "emberloop";

const form = document.querySelector("form")!;
const field = <Field>(name: string) => form.elements.namedItem(name) as Field;
const COLORS = ["#ff6b8b", "#ffc857", "#5ad2ff", "#9d7bff"];

function drawGalaxy(ctx: CanvasRenderingContext2D, count: number, seconds: number) {
  const { width, height } = ctx.canvas;
  const reach = 0.56 * Math.max(width, height);
  ctx.globalCompositeOperation = "source-over";
  ctx.globalAlpha = 1;
  ctx.fillStyle = "#070a18";
  ctx.fillRect(0, 0, width, height);
  ctx.globalCompositeOperation = "lighter";
  ctx.globalAlpha = Math.min(90 / Math.sqrt(count), 0.9);
  for (let star = 0; star < count; star++) {
    // Multiples of these numbers spread evenly, so no list of stars is needed.
    const [out, aside, size] = [(star * 0.7548777) % 1, ((star * 0.5698403) % 1) - 0.5, (star * 0.618034) % 1];
    const angle = (star % 4) * (Math.PI / 2) + 5.5 * out + 6 * aside ** 3 + 0.25 * aside - seconds * 0.15;
    const [x, y] = [reach * out * Math.cos(angle), 0.5 * reach * out * Math.sin(angle)];
    ctx.fillStyle = COLORS[star % 4];
    ctx.beginPath();
    ctx.arc(width / 2 + 0.96 * x + 0.28 * y, height / 2 - 0.28 * x + 0.96 * y, (0.5 + 2.2 * size ** 4) * devicePixelRatio, 0, Math.PI * 2);
    ctx.fill();
  }
}

let ctx: CanvasRenderingContext2D | EmberloopContext;
/** The times of the latest frames, in milliseconds. */
let times: number[] = [];

/** A canvas keeps its first context, so each choice gets a new one. */
function start() {
  if (ctx && "destroy" in ctx) ctx.destroy();
  const canvas = document.createElement("canvas");
  canvas.width = innerWidth * devicePixelRatio;
  canvas.height = innerHeight * devicePixelRatio;
  document.querySelector("canvas")!.replaceWith(canvas);
  ctx = field<RadioNodeList>("drawer").value === "emberloop" ? createContext(canvas) : canvas.getContext("2d")!;
  times = [];
}

await init();
start();
form.addEventListener("change", start);
addEventListener("resize", start);

requestAnimationFrame(function frame(now) {
  const count = field<HTMLInputElement>("count").valueAsNumber;
  drawGalaxy(ctx, count, now / 1000);

  // From frame to frame is the only measure that takes in the work that a browser puts off.
  times = [...times.slice(-20), now];
  if (times.length > 1) {
    const interval = (now - times[0]) / (times.length - 1);
    const drawer = "renderer" in ctx ? `Emberloop (${ctx.renderer})` : "the browser";
    field<HTMLOutputElement>("time").value = `${interval.toFixed(1)} ms`;
    form.querySelector("small")!.textContent = `a frame, or ${Math.round(1000 / interval)} a second, for ${count.toLocaleString()} circles on ${drawer}`;
  }
  requestAnimationFrame(frame);
});
