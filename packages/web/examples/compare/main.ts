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

type Drawer = "browser" | "emberloop";
const choice = field<RadioNodeList>("drawer");
/** The milliseconds from frame to frame of each, at the present count. */
let results: Partial<Record<Drawer, number>> = {};
let ctx: CanvasRenderingContext2D | EmberloopContext;
/** When the latest frames began. */
let times: number[] = [];

/** A canvas keeps its first context, so each choice gets a new one. */
function start() {
  if (ctx && "destroy" in ctx) ctx.destroy();
  const canvas = document.createElement("canvas");
  canvas.width = innerWidth * devicePixelRatio;
  canvas.height = innerHeight * devicePixelRatio;
  document.querySelector("canvas")!.replaceWith(canvas);
  ctx = choice.value === "emberloop" ? createContext(canvas) : canvas.getContext("2d")!;
  times = [];
}

/** They take turns, since on one thread each would slow the other. */
function timeBoth() {
  [results, choice.value] = [{}, "browser"];
  start();
  showResults();
}

function showResults() {
  for (const drawer of ["browser", "emberloop"] as const) {
    const ms = results[drawer];
    field<HTMLOutputElement>(drawer).value = ms === undefined ? "" : `${Math.round(1000 / ms)} fps`;
  }
  const circles = `${field<HTMLInputElement>("count").valueAsNumber.toLocaleString()} circles`;
  const ratio = (results.browser ?? NaN) / (results.emberloop ?? NaN);
  let verdict = `${ratio.toFixed(1)} times the browser’s frame rate, with ${circles}.`;
  if (Number.isNaN(ratio)) verdict = `Timing ${circles} on each…`;
  else if (Math.abs(ratio - 1) < 0.1) verdict = `Level with ${circles}. If both keep up with the display, add more.`;
  field<HTMLOutputElement>("verdict").value = verdict;
}

await init();
timeBoth();
form.addEventListener("change", (event) => (event.target === field("count") ? timeBoth() : start()));
addEventListener("resize", timeBoth);
document.addEventListener("visibilitychange", () => (times = []));

requestAnimationFrame(function frame(now) {
  drawGalaxy(ctx, field<HTMLInputElement>("count").valueAsNumber, now / 1000);

  // From frame to frame is the only measure that takes in the work that a browser puts off.
  times.push(now);
  if (times.length > 8 && now - times[3] > 1000) {
    // The first few warm it up.
    results[choice.value as Drawer] = (now - times[3]) / (times.length - 4);
    times = times.slice(-4);
    showResults();
    if (results.emberloop === undefined) {
      choice.value = "emberloop";
      start();
    }
  }
  requestAnimationFrame(frame);
});
