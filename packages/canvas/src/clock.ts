/** A timestamp this far back is noise, and one further back is from a clock that was reset. In ms. */
const JITTER: number = 50;
/** Progress is counted in nanoseconds times ticks a second, so that every rate divides exactly. */
const ONE_TICK: number = 1e9;
/** The statistics cover this many frames. */
const WINDOW: number = 240;

/** Throws unless `value` is a number from `least` to `most`. */
export function checkRange(name: string, value: number, least: number, most: number): void {
  if (!(typeof value === "number" && value >= least && value <= most)) {
    throw new RangeError(`${name} must be a number from ${least} to ${most}, not ${value}`);
  }
}

/** Decides how many ticks each frame runs, and how far between two ticks it is drawn. */
export class Clock {
  private readonly rate: number;
  private readonly longestFrame: number;
  /** The latest timestamp in whole nanoseconds, or NaN. */
  private latest: number = NaN;
  private progress: number = 0;

  /** `rate` is ticks a second. No frame counts as over `longestFrame` seconds. */
  constructor(rate: number, longestFrame: number) {
    this.rate = rate;
    this.longestFrame = longestFrame;
  }

  /** Moves on to the frame at `now` milliseconds, and gives the ticks to run. The first takes no time. */
  advance(now: number): number {
    const nanoseconds = Math.round(now * 1e6);
    // The extra nanosecond makes up for rounding, which could leave every frame just short of its tick.
    const elapsed = Number.isNaN(this.latest) ? 1 : nanoseconds - this.latest;
    if (!(elapsed < 0 && elapsed >= -JITTER * 1e6)) this.latest = nanoseconds;
    if (elapsed > 0) this.progress += Math.min(elapsed, this.longestFrame * 1e9) * this.rate;
    const due = Math.floor(this.progress / ONE_TICK);
    this.progress -= due * ONE_TICK;
    return due;
  }

  /** How much of the next tick has passed, from 0 to 1. */
  alpha(): number {
    return this.progress / ONE_TICK;
  }

  /** Makes the next frame take no time, however late it comes. */
  suspend(): void {
    this.latest = NaN;
  }
}

/** The latest values of one measure. */
export class Samples {
  private readonly values: number[] = [];
  private next: number = 0;

  add(value: number): void {
    this.values[this.next] = value;
    this.next = (this.next + 1) % WINDOW;
  }

  mean(): number {
    return this.values.reduce((sum: number, value: number) => sum + value, 0) / Math.max(this.values.length, 1);
  }

  p99(): number {
    return this.values.slice().sort((a: number, b: number) => a - b)[Math.floor(0.99 * this.values.length)] ?? 0;
  }
}
