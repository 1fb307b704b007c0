// One canvas over the whole page, for as long as any effect plays on it.

import { type PageOptions, Staging } from "../../../canvas/src/page";
import { type EmberloopContext, createContext } from "../create";
import { Effect, type EffectSource, type ParticleSystem } from "./effect";
import { load } from "./load";

interface Playing {
  system: ParticleSystem;
  staging: Staging;
  orders: Orders;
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

/** What the page has since asked of an effect. */
export interface Orders {
  isStopped?: boolean;
  isDestroyed?: boolean;
}

export async function playOverPage(source: EffectSource | Effect, options: PageOptions, orders: Orders): Promise<void> {
  const staging = new Staging(typeof source === "string" ? source : "", options, 5);
  const effect = await effectOf(source);
  if (orders.isStopped || orders.isDestroyed) return;
  const system = effect.play(staging.play);
  await new Promise<void>((end) => {
    playing.add({ system, staging, orders, end });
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
  for (const one of playing) {
    const { system, staging, orders } = one;
    if ((staging.remaining -= seconds) < 0 || orders.isStopped) system.stop();
    if (orders.isDestroyed) system.destroy();
    system.update(seconds);
    context.setTransform(ratio, 0, 0, ratio, staging.x * width, staging.y * height);
    system.draw(context);
    if (system.isFinished && playing.delete(one)) one.end();
  }
}
