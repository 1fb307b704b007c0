// The options of an effect that plays by itself.

import { checkRange } from "./clock";
import { PlayOptions } from "./playback";

/** Where and how an effect plays by itself. */
export interface PageOptions extends PlayOptions {
  /** Where it is, from 0 to 1 across and down. They are 0.5 and 0.6 by default, but snow starts at the top and rain ends at the bottom. */
  x?: number;
  y?: number;
  /** The seconds after which it makes no more particles. It is 5 for `playEffect`, and can be `Infinity`. */
  duration?: number;
}

/** Those options, checked and with their defaults. */
export class Staging {
  readonly x: number;
  readonly y: number;
  /** The seconds until it is stopped. */
  remaining: number;
  /** For a system at the origin, which is moved to its place as it is drawn and so follows a resize. */
  readonly play: PlayOptions;

  /** `name` is the preset's, if it is one. `duration` is for options that have none. */
  constructor(name: string, options: PageOptions, duration: number) {
    this.x = options.x ?? 0.5;
    this.y = options.y ?? (name === "snow" ? 0 : name === "rain" ? 1 : 0.6);
    this.remaining = options.duration ?? duration;
    checkRange("x, as a fraction of the width,", this.x, -2, 3);
    checkRange("y, as a fraction of the height,", this.y, -2, 3);
    checkRange("duration", this.remaining, 0, Infinity);
    this.play = { rotation: options.rotation, scale: options.scale, tint: options.tint, seed: options.seed, tickRate: options.tickRate };
  }
}
