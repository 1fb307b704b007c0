// The fixed-step loop.

import { Clock, Samples, checkRange } from "./clock";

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

/** What frames cost. Times are in seconds, over the last 240 frames. */
export interface FrameStats {
  /** Frames a second. */
  fps: number;
  /** The mean time that a frame spent in `update`. */
  updateTime: number;
  /** The mean time that a frame spent in `draw`, with Emberloop's work on this thread. */
  drawTime: number;
  /** The 99th percentile of those two together. */
  p99Time: number;
  /** The frames and the ticks since the start. */
  frames: number;
  ticks: number;
}

/** A loop that is running. */
export interface Loop {
  /** While it is true there are frames but no ticks. Out of sight it has neither, whatever this is. */
  paused: boolean;
  readonly stats: FrameStats;
  /** Ends it for good. An exception in `update` or `draw` does so too. */
  stop(): void;
}

/** A loop that the platform gives its frames to. */
export abstract class FixedLoop implements Loop {
  paused: boolean = false;
  protected isStopped: boolean = false;
  private readonly update?: (dt: number, tick: number) => void;
  private readonly draw?: (alpha: number) => void;
  private readonly tickRate: number;
  private readonly clock: Clock;
  private readonly intervals: Samples = new Samples();
  private readonly updates: Samples = new Samples();
  private readonly totals: Samples = new Samples();
  private frames: number = 0;
  private ticks: number = 0;
  /** When the latest frame was drawn, or NaN. */
  private before: number = NaN;

  constructor(options: LoopOptions) {
    this.update = options.update;
    this.draw = options.draw;
    this.tickRate = options.tickRate ?? 60;
    const maxFrameTime = options.maxFrameTime ?? Math.max(0.1, 1 / this.tickRate);
    checkRange("tickRate", this.tickRate, 1, 1000);
    checkRange("maxFrameTime", maxFrameTime, 0.001, 60);
    const kinds = `${typeof this.update} ${typeof this.draw}`;
    if (!["function function", "function undefined", "undefined function"].includes(kinds)) {
      throw new TypeError("startLoop needs an update or a draw function");
    }
    this.clock = new Clock(this.tickRate, maxFrameTime);
  }

  get stats(): FrameStats {
    const frameTime = this.intervals.mean();
    return {
      fps: frameTime > 0 ? 1000 / frameTime : 0,
      updateTime: this.updates.mean() / 1000,
      drawTime: (this.totals.mean() - this.updates.mean()) / 1000,
      p99Time: this.totals.p99() / 1000,
      frames: this.frames,
      ticks: this.ticks,
    };
  }

  /** It is a field so that it can be passed on by itself. */
  readonly stop: () => void = (): void => {
    if (!this.isStopped) this.end();
    this.isStopped = true;
  };

  /** Asks for no more frames. */
  protected abstract end(): void;

  /** A stopwatch, in milliseconds. */
  protected abstract time(): number;

  /** Hands over what has been drawn. */
  protected abstract endFrame(): void;

  /** Makes the next frame take no time, however late it comes. */
  protected suspend(): void {
    this.clock.suspend();
    this.before = NaN;
  }

  /** Runs the ticks that are due at `now` milliseconds, and then the frame if it `isDrawn`. */
  protected run(now: number, isDrawn: boolean): void {
    let hasThrown = true;
    try {
      const start = this.time();
      this.runTicks(now);
      if (isDrawn && !this.isStopped) this.drawFrame(now, start);
      hasThrown = false;
    } finally {
      if (hasThrown) this.stop();
    }
  }

  private runTicks(now: number): void {
    const update = this.update;
    if (this.paused) this.clock.suspend();
    for (let due = this.paused ? 0 : this.clock.advance(now); due > 0 && !this.isStopped && !this.paused; due--) {
      update?.(1 / this.tickRate, this.ticks++);
    }
  }

  private drawFrame(now: number, start: number): void {
    if (!Number.isNaN(this.before)) this.intervals.add(now - this.before);
    this.before = now;
    const middle = this.time();
    const draw = this.draw;
    draw?.(this.clock.alpha());
    this.endFrame();
    this.updates.add(middle - start);
    this.totals.add(this.time() - start);
    this.frames++;
  }
}
