import { checkRange } from "./clock";

/** An update counts as no longer than this many seconds, so that a pause does not end in a burst of work. */
const LONGEST_UPDATE: number = 0.25;
const FARTHEST: number = 1e7;

/** What `Effect.play` takes. */
export interface PlayOptions {
  /** Where it starts. Each is 0 by default. */
  x?: number;
  y?: number;
  /** How far it is turned clockwise, in radians. */
  rotation?: number;
  /** The factor on its size, speeds and forces. It is 1 by default. */
  scale?: number;
  /** A colour that multiplies those of its particles, as the context's `fillStyle` takes one. */
  tint?: string | number;
  /** A whole number from 0. The same one gives the same particles, here and in Rust. It is random by default. */
  seed?: number | bigint;
  /** The ticks a second that it is simulated at. It is 60 by default. */
  tickRate?: number;
}

/** A seed that is given, once checked, or else a random one. */
function seedOf(given: number | bigint | undefined): bigint {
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
  restart(): void;
  stop(): void;
  clear(): void;
  burst(count: number): void;
  count(): number;
  isFinished(): boolean;
  positions(): Float32Array;
  stateHash(): bigint;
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
  protected system: System | null = null;
  /** The seconds in a tick. */
  protected readonly dt: number;
  protected readonly seed: bigint;
  /** The tint as it was given, and packed. */
  private givenTint: string | number = "white";
  private tintColor: number = -1;
  /** How many ticks the system is ahead of the time given, from 0 to 1, and how many the last update took. */
  private ahead: number = 0;
  private lastUpdate: number = 0;

  constructor(options: PlayOptions) {
    const tickRate = options.tickRate ?? 60;
    checkRange("tickRate", tickRate, 1, 1000);
    this.x = options.x ?? 0;
    this.y = options.y ?? 0;
    this.rotation = options.rotation ?? 0;
    this.scale = options.scale ?? 1;
    this.dt = 1 / tickRate;
    this.seed = seedOf(options.seed);
    if (options.tint !== undefined) this.tint = options.tint;
  }

  /** A colour that multiplies those of the particles born from now on. */
  get tint(): string | number {
    return this.givenTint;
  }

  set tint(given: string | number) {
    const color = this.readColor(`${given}`);
    if (Number.isNaN(color)) throw new TypeError(`the tint "${given}" is not a colour`);
    this.givenTint = given;
    this.tintColor = color;
  }

  /** The hash of its state, which is the same in ArkTS, in every browser and in Rust. It is 0 once it has finished. */
  get stateHash(): bigint {
    this.catchUp();
    return this.system === null ? BigInt(0) : this.system.stateHash();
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
  setPosition(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  /** Moves it, with nothing born on the way. */
  teleport(x: number, y: number): void {
    this.setPosition(x, y);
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

  /** Clears it and plays it from the beginning, with its present settings. */
  restart(): void {
    this.destroy();
    this.begin();
  }

  /** Stops births. The particles that it has live out their lives. */
  stop(): void {
    if (this.system !== null) this.system.stop();
  }

  /** Removes every particle at once. Its emitters go on. */
  clear(): void {
    if (this.system !== null) this.system.clear();
  }

  /** Emits `count` particles from each emitter in the next update. */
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

  /** @internal Whether it is known to have finished, which asks nothing of the engine. */
  isOver(): boolean {
    return this.system === null;
  }

  /** A packed colour, or NaN. */
  protected abstract readColor(text: string): number;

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
    // A prewarmed effect already has particles, which knew nothing of these.
    if (this.rotation !== 0 || this.scale !== 1 || this.tintColor !== -1) system.restart();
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
