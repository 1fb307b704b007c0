// Plays an effect unseen, to find where it shows and how long it lasts.

import { type Effect, type ParticleSystem, createContext } from "emberloop";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Survey {
  box: Box;
  /** The ticks until it finishes, if it did. */
  ticks: number | undefined;
  /** The tick at which it showed the most. */
  fullest: number;
  /** The tick by which little of it was left to see. */
  faded: number;
}

export const TICK = 1 / 60;
const SAMPLES = [3, 7, 12, 20, 30, 45, 60, 80, 110, 150, 200, 260, 360];
const SIDE = 160;
/** The share of its light that may fall outside the box, on each side. */
const STRAYS = 0.012;
/** How far a particle's picture is taken to reach from its centre. */
const REACH = 250;
const PATIENCE_MS = 250;

let context: CanvasRenderingContext2D | undefined;

export function survey(effect: Effect, seed = 1): Survey {
  let area: Box = { left: -REACH, top: -REACH, right: REACH, bottom: REACH };
  const ticks = sample(effect, seed, (particles) => {
    const places = particles.positions();
    const [xs, ys] = [0, 1].map((axis) => Float32Array.from({ length: Math.min(places.length / 2, 2000) }, (_, index) => places[2 * index + axis]).sort());
    if (xs.length === 0) return;
    const [low, high] = [Math.floor(xs.length * STRAYS), Math.floor(xs.length * (1 - STRAYS))];
    area = { left: Math.min(area.left, xs[low] - REACH), top: Math.min(area.top, ys[low] - REACH), right: Math.max(area.right, xs[high] + REACH), bottom: Math.max(area.bottom, ys[high] + REACH) };
  });

  const ctx = (context ??= createContext(new OffscreenCanvas(SIDE, SIDE), { renderer: "cpu" }) as CanvasRenderingContext2D);
  const scale = SIDE / Math.max(area.right - area.left, area.bottom - area.top);
  const [columns, rows] = [new Float64Array(SIDE), new Float64Array(SIDE)];
  let [fullest, faded, most] = [0, 0, 0];
  sample(effect, seed, (particles, tick) => {
    ctx.reset();
    ctx.setTransform(scale, 0, 0, scale, -area.left * scale, -area.top * scale);
    particles.draw(ctx);
    const { data } = ctx.getImageData(0, 0, SIDE, SIDE);
    let light = 0;
    for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
      const alpha = data[4 * pixel + 3];
      columns[pixel % SIDE] += alpha;
      rows[Math.floor(pixel / SIDE)] += alpha;
      light += alpha;
    }
    if (light > most) [fullest, most] = [tick, light];
    if (light > most / 3) faded = SAMPLES[SAMPLES.indexOf(tick) + 1] ?? tick;
  });
  if (most === 0) return { box: area, ticks, fullest, faded };
  const [[left, right], [top, bottom]] = [columns, rows].map((sums) => extent(sums).map((pixel) => pixel / scale));
  return { box: { left: area.left + left, top: area.top + top, right: area.left + right, bottom: area.top + bottom }, ticks, fullest, faded };
}

/** Looks at it now and then, for as long as that is quick, and gives the tick at which it finished. */
function sample(effect: Effect, seed: number, look: (particles: ParticleSystem, tick: number) => void): number | undefined {
  const [particles, deadline] = [effect.play({ seed }), performance.now() + PATIENCE_MS];
  try {
    for (let tick = 1; tick <= SAMPLES.at(-1)! && performance.now() < deadline; tick++) {
      particles.update(TICK);
      if (particles.isFinished) return tick;
      if (SAMPLES.includes(tick)) look(particles, tick);
    }
    return undefined;
  } finally {
    particles.destroy();
  }
}

function extent(sums: Float64Array): [number, number] {
  const total = sums.reduce((a, b) => a + b);
  const past = (share: number): number => {
    let sum = 0;
    return sums.findIndex((value) => (sum += value) > share * total);
  };
  return [past(STRAYS), past(1 - STRAYS) + 1];
}
