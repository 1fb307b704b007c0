import { checkRange } from "./clock";

/** An update counts as no longer than this many seconds, so that a pause does not end in a burst of work. */
const LONGEST_UPDATE: number = 0.25;
const FARTHEST: number = 1e7;

/** What `Effect.play` takes. */
export interface PlayOptions {
  /** Where it starts. Each is 0 by default. */
  x?: number;
  y?: number;
  /** A whole number from 0. The same one gives the same particles, here and in Rust. It is random by default. */
  seed?: number | bigint;
  /** The ticks a second that it is simulated at. It is 60 by default. */
  tickRate?: number;
}

/** A seed that is given, once checked, or else a random one. */
export function seedOf(given: number | bigint | undefined): bigint {
  const seed = given ?? Math.floor(Math.random() * 2 ** 53);
  if (!(typeof seed === "bigint" || Number.isInteger(seed)) || BigInt.asUintN(64, BigInt(seed)) !== BigInt(seed)) {
    throw new RangeError(`a seed must be a whole number from 0 and below 2 ** 64, not ${seed}`);
  }
  return BigInt(seed);
}

/** A particle system in the engine. */
export interface System {
  step(): void;
  place(x: number, y: number, rotation: number, scale: number, isAtOnce: boolean): void;
  tune(rate: number, tint: number): void;
  start(): void;
  stop(): void;
  clear(): void;
  burst(count: number): void;
  count(): number;
  isFinished(): boolean;
  positions(): Float32Array;
  free(): void;
}

/** An effect that is playing. Once it has finished it holds no memory in the engine. */
export abstract class Playback {
  /** Where it is, in the coordinates that it is drawn in. Particles are born along the way to a new place. */
  x: number;
  y: number;
  /** How far it is turned clockwise, in radians. */
  rotation: number = 0;
  /** The factor on its size, speeds and forces. */
  scale: number = 1;
  /** The factor on its rates of birth. */
  rateScale: number = 1;
  /** The packed colour that multiplies those of new particles. */
  protected tintColor: number = -1;
  protected system: System | null = null;
  /** The seconds in a tick. */
  protected readonly dt: number;
  /** How many ticks the system is ahead of the time given, from 0 to 1, and how many the last update took. */
  private ahead: number = 0;
  private lastUpdate: number = 0;

  constructor(x: number, y: number, tickRate: number) {
    checkRange("tickRate", tickRate, 1, 1000);
    this.x = x;
    this.y = y;
    this.dt = 1 / tickRate;
  }

  /** How many particles are alive. */
  get count(): number {
    return this.system === null ? 0 : this.system.count();
  }

  /** Whether it has no particles, and will make none unless it is started or asked for a burst. */
  get isFinished(): boolean {
    this.catchUp();
    return this.system === null;
  }

  /** Moves it, with particles born along the way. */
  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  /** Moves it, with nothing born on the way. */
  teleport(x: number, y: number): void {
    this.moveTo(x, y);
    if (this.system !== null) this.place(this.system, true);
  }

  /** Lets `seconds` pass. It runs whole ticks, so its particles do not depend on the frame rate. */
  update(seconds: number): void {
    if (typeof seconds !== "number" || Number.isNaN(seconds)) throw new TypeError(`update takes seconds, not ${seconds}`);
    const system = this.system;
    if (system === null) return;
    this.place(system, false);
    this.lastUpdate = Math.min(Math.max(seconds, 0), Math.max(LONGEST_UPDATE, this.dt)) / this.dt;
    for (this.ahead -= this.lastUpdate; this.ahead < -1e-6; this.ahead++) system.step();
    if (system.isFinished()) this.destroy();
  }

  /** Starts its emitters again. */
  start(): void {
    this.catchUp();
    if (this.system === null) this.begin();
    else this.system.start();
  }

  /** Stops births. The particles that it has live out their lives. */
  stop(): void {
    if (this.system !== null) this.system.stop();
  }

  /** Emits `count` particles in the next update. */
  burst(count: number): void {
    checkRange("a burst's count", count, 0, 16e6);
    this.catchUp();
    let system = this.system;
    if (system === null) {
      system = this.begin();
      system.stop();
      system.clear();
    }
    this.place(system, false);
    system.burst(count);
  }

  /** The x and y of each living particle, as of the latest tick. */
  positions(): Float32Array {
    return this.system === null ? new Float32Array(0) : this.system.positions();
  }

  /** Removes it at once, and frees its memory. */
  destroy(): void {
    if (this.system !== null) this.system.free();
    this.system = null;
  }

  /** A new system at (`x`, `y`). */
  protected abstract newSystem(): System;

  /** Destroys a system that has finished, on a platform whose `System.isFinished` can be late. */
  protected catchUp(): void {}

  /** How far through its latest tick it is, `alpha` of the way through the latest update. */
  protected between(alpha: number): number {
    return 1 - this.ahead - (1 - alpha) * this.lastUpdate;
  }

  private begin(): System {
    this.check();
    const system = this.newSystem();
    this.system = system;
    this.ahead = 0;
    this.place(system, true);
    return system;
  }

  private check(): void {
    checkRange("an effect's x", this.x, -FARTHEST, FARTHEST);
    checkRange("an effect's y", this.y, -FARTHEST, FARTHEST);
    checkRange("an effect's rotation", this.rotation, -1e30, 1e30);
    checkRange("an effect's scale", this.scale, -1e4, 1e4);
    checkRange("an effect's rateScale", this.rateScale, 0, 1e4);
  }

  private place(system: System, isAtOnce: boolean): void {
    this.check();
    system.place(this.x, this.y, this.rotation, this.scale, isAtOnce);
    system.tune(this.rateScale, this.tintColor);
  }
}
