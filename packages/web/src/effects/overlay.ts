// One canvas over the whole page, for as long as any effect plays on it.

import { checkRange } from "../../../canvas/src/clock";
import { type EmberloopContext, createContext } from "../create";
import { Effect, type EffectSource, type Particles } from "./effect";
import { load } from "./load";

/** What `playEffect` takes. */
export interface PageOptions {
  /** Where it is, from 0 to 1 across and down the window. They are 0.5 and 0.6 by default. */
  x?: number;
  y?: number;
  /** The factor on its size. It is 1 by default. */
  scale?: number;
  /** How far it is turned clockwise, in radians. */
  rotation?: number;
  /** A CSS colour that multiplies its own. */
  tint?: string;
  /** The seconds after which it makes no more particles. It is 5 by default, and can be `Infinity`. */
  duration?: number;
  /** As for `Effect.play`. */
  seed?: number | bigint;
  /** Plays it even for someone who prefers reduced motion. */
  ignoreReducedMotion?: boolean;
}

/** It resolves when the last particle has gone. */
export interface PageEffect extends Promise<void> {
  /** Removes it at once. */
  stop(): void;
}

interface Playing {
  particles: Particles;
  /** The seconds until it is stopped. */
  remaining: number;
  end(): void;
}

/** Particles are too small and quick for more pixels than this to show. */
const HIGHEST_RATIO = 2;
const STYLE = "position:fixed;inset:0;width:100%;height:100%;margin:0;border:0;padding:0;background:none;pointer-events:none;z-index:2147483647";

const playing = new Set<Playing>();
/** What has been loaded by name or address, so that a button that is pressed again costs nothing. */
const loaded = new Map<string, Promise<Effect>>();
let context: EmberloopContext | null = null;

function effectOf(source: EffectSource | Effect): Promise<Effect> | Effect {
  if (source instanceof Effect) return source;
  if (typeof source !== "string") return load(source);
  if (loaded.size >= 32) loaded.clear();
  const loading = loaded.get(source) ?? load(source);
  loaded.set(source, loading);
  loading.catch(() => loaded.delete(source));
  return loading;
}

export async function playOverPage(source: EffectSource | Effect, options: PageOptions, signal: AbortSignal): Promise<void> {
  const { x = 0.5, y = 0.6, scale = 1, rotation = 0, tint = "white", duration = 5, seed } = options;
  checkRange("duration", duration, 0, Infinity);
  const effect = await effectOf(source);
  if (signal.aborted) return;
  const particles = Object.assign(effect.play({ x: x * innerWidth, y: y * innerHeight, seed }), { scale, rotation, tint });
  particles.teleport(particles.x, particles.y);
  await new Promise<void>((end) => {
    playing.add({ particles, remaining: duration, end });
    signal.addEventListener("abort", () => particles.destroy());
    if (context === null) open();
  });
}

function open(): void {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = STYLE;
  canvas.setAttribute("aria-hidden", "true");
  document.documentElement.append(canvas);
  // The top layer is above even a modal dialog.
  if ("showPopover" in canvas) Object.assign(canvas, { popover: "manual" }).showPopover();
  const own = (context = createContext(canvas));
  let before = NaN;
  requestAnimationFrame(function frame(now) {
    const seconds = Math.min((now - before) / 1000 || 0, 0.1);
    before = now;
    drawFrame(own, canvas, seconds);
    if (playing.size > 0) return void requestAnimationFrame(frame);
    own.destroy();
    canvas.remove();
    context = null;
  });
}

function drawFrame(context: EmberloopContext, canvas: HTMLCanvasElement, seconds: number): void {
  const ratio = Math.min(devicePixelRatio, HIGHEST_RATIO);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.reset();
  context.scale(ratio, ratio);
  for (const one of playing) {
    if ((one.remaining -= seconds) < 0) one.particles.stop();
    one.particles.update(seconds);
    one.particles.draw(context);
    if (one.particles.isFinished && playing.delete(one)) one.end();
  }
}
