// The fixed-step loop.

import { Clock, Samples, checkRange } from "../../canvas/src/clock";
import { engine } from "./engine";

/** What `startLoop` takes. */
export interface LoopOptions {
  /** Advances the game by one tick, which is always `dt` seconds. `tick` counts from 0. */
  update?: (dt: number, tick: number) => void;
  /** Draws a frame. `alpha`, from 0 to 1, is how far to blend from the last tick but one to the last. */
  draw?: (alpha: number) => void;
  /** Ticks a second, from 1 to 1,000. It is 60 by default. */
  tickRate?: number;
  /** The most seconds that one frame counts as, so that a stall does not jump the game. It is 0.1 by default. */
  maxFrameTime?: number;
}

/** Means over the last 120 frames. Times are milliseconds. */
export interface FrameStats {
  /** Frames a second. */
  fps: number;
  /** From one frame to the next, and the longest of those. */
  frameTime: number;
  longestFrameTime: number;
  /** In `update`, for each frame. */
  updateTime: number;
  /** In `draw`, with Emberloop's rendering. What the browser or a GPU does later is not in it. */
  drawTime: number;
  /** The frames and the ticks since the start. */
  frames: number;
  ticks: number;
}

/** A loop that is running. */
export interface Loop {
  /** While it is true there are frames but no ticks. A hidden page has neither, whatever this is. */
  paused: boolean;
  readonly stats: FrameStats;
  /** Ends it for good. An exception in `update` or `draw` does so too. */
  stop(): void;
}

/** Calls `update` at a fixed rate, whatever the display's, and `draw` once for each frame. */
export function startLoop({ update, draw, tickRate = 60, maxFrameTime = Math.max(0.1, 1 / tickRate) }: LoopOptions): Loop {
  checkRange("tickRate", tickRate, 1, 1000);
  checkRange("maxFrameTime", maxFrameTime, 0.001, 60);
  if ([update, draw].some((it) => it !== undefined && typeof it !== "function") || (update ?? draw) === undefined) {
    throw new TypeError("startLoop needs an update or a draw function");
  }
  const clock = new Clock(tickRate, maxFrameTime);
  const [intervals, updates, draws] = [new Samples(), new Samples(), new Samples()];
  const page = globalThis.document as Document | undefined;
  let [frames, ticks, before, isStopped] = [0, 0, NaN, false];

  const suspend = (): void => {
    clock.suspend();
    before = NaN;
  };
  const run = (now: number): void => {
    if (!Number.isNaN(before)) intervals.add(now - before);
    before = now;
    if (loop.paused) clock.suspend();
    const start = performance.now();
    for (let due = loop.paused ? 0 : clock.advance(now); due > 0 && !isStopped && !loop.paused; due--) update?.(1 / tickRate, ticks++);
    if (isStopped) return;
    const middle = performance.now();
    draw?.(clock.alpha());
    engine.endFrame();
    updates.add(middle - start);
    draws.add(performance.now() - middle);
    frames++;
  };
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame);
    try {
      if (page?.hidden) suspend();
      else run(now);
    } catch (error) {
      loop.stop();
      throw error;
    }
  };
  let request = requestAnimationFrame(frame);
  page?.addEventListener("visibilitychange", suspend);

  const loop: Loop = {
    paused: false,
    get stats() {
      const frameTime = intervals.mean();
      const fps = frameTime > 0 ? 1000 / frameTime : 0;
      return { fps, frameTime, longestFrameTime: intervals.most(), updateTime: updates.mean(), drawTime: draws.mean(), frames, ticks };
    },
    stop() {
      isStopped = true;
      cancelAnimationFrame(request);
      page?.removeEventListener("visibilitychange", suspend);
    },
  };
  return loop;
}
