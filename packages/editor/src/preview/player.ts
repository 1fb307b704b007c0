// Plays an effect along a timeline. Any tick is reached by replaying from the start, which is exact.

import { batch, signal } from "@preact/signals";
import type { Effect, ParticleSystem } from "emberloop";
import { tell } from "../model/notices";
import { say } from "../strings";
import { type Box, TICK, survey } from "./survey";
import { type Point, frame } from "./view";

/** The ticks that an effect rests before it plays again, and those that the timeline grows by. */
const [REST, STRETCH] = [24, 600];
const LAST_TICK = 36_000;
/** While it plays, a change is shown no further in than this many ticks, to keep the replay short. */
const REPLAYED = 300;
/** The most of a frame that goes to simulating. */
const BUDGET_MS = 24;
const HEAVY_MS = 500;

interface Run {
  effect: Effect;
  particles: ParticleSystem;
  tick: number;
}

class Player {
  readonly isPlaying = signal(true);
  readonly speed = signal(1);
  readonly seed = signal(1);
  /** The tick that is wanted, and the last on the timeline. */
  readonly tick = signal(0);
  readonly length = signal(STRETCH);
  readonly position = signal<Point>([0, 0]);
  /** Whether a change or an earlier tick is yet to be shown. */
  readonly isReplaying = signal(false);
  /** The milliseconds that the latest tick took. */
  tickCost = 0;
  /** The run that is drawn, and one that is catching up with it. */
  #shown: Run | undefined;
  #next: Run | undefined;
  #onShown: (() => void) | undefined;
  #waitedMs = 0;
  /** Where it was dragged to, at each tick. It stays at the last. */
  #track: Point[] = [[0, 0]];
  /** How far the time is into the latest tick. */
  #between = 1;
  #end: number | undefined;

  get effect(): Effect | undefined {
    return (this.#next ?? this.#shown)?.effect;
  }

  get particles(): ParticleSystem | undefined {
    return this.#shown?.particles;
  }

  /** Whether what is drawn is at the tick that is wanted. */
  get isSettled(): boolean {
    return this.#next === undefined && this.#shown?.tick === this.tick.peek();
  }

  /** Frames an effect, and plays it from its start. */
  open(effect: Effect): Promise<void> {
    const { box, ticks } = survey(effect, this.seed.peek());
    this.#track = [[0, 0]];
    frame(withOrigin(box));
    batch(() => ([this.tick.value, this.isPlaying.value] = [0, true]));
    const shown = this.replace(effect);
    this.#setEnd(ticks);
    return shown;
  }

  /** Shows another effect at the same moment, and resolves when that is on its way to the screen. */
  replace(effect: Effect): Promise<void> {
    const skipped = this.isPlaying.peek() ? Math.max(this.tick.peek() - REPLAYED, 0) : 0;
    this.#track = this.#track.slice(Math.min(skipped, this.#track.length - 1));
    this.tick.value = this.tick.peek() - skipped;
    // The timeline keeps its length until this one proves shorter or longer.
    if (skipped > 0 && this.#end === undefined) this.length.value = STRETCH;
    this.#end = undefined;
    this.#replay(effect);
    return new Promise((resolve) => {
      this.#onShown = resolve;
      // A hidden page has no frames.
      setTimeout(resolve, 200);
    });
  }

  /** Brings all of it into view. */
  fit(): void {
    if (this.effect === undefined) return;
    const [{ left, top, right, bottom }, [x, y]] = [withOrigin(survey(this.effect, this.seed.peek()).box), this.position.peek()];
    frame({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });
  }

  seek(tick: number): void {
    const run = this.#next ?? this.#shown;
    [this.tick.value, this.#between] = [Math.min(Math.max(tick, 0), LAST_TICK), 1];
    if (run !== undefined && run.tick > this.tick.peek()) this.#replay(run.effect);
  }

  step(by: number): void {
    this.isPlaying.value = false;
    this.seek(this.tick.peek() + by);
  }

  /** Starts over where it now stands, and forgets how it was dragged there. */
  restart(seed = this.seed.peek()): void {
    if (seed !== this.seed.peek()) this.#end = undefined;
    [this.#track, this.seed.value, this.tick.value] = [[this.#track.at(-1)!], seed, 0];
    if (this.effect !== undefined) this.#replay(this.effect);
  }

  /** Moves the whole effect from the next tick on, as a game would. */
  moveBy([dx, dy]: Point): void {
    const tick = (this.#shown?.tick ?? 0) + 1;
    const [x, y] = this.#placeAt(tick);
    this.#track = Array.from({ length: tick }, (_, earlier) => this.#placeAt(earlier));
    this.#track.push([x + dx, y + dy]);
  }

  /** Lets time pass, and says whether there is something new to draw. */
  advance(seconds: number): boolean {
    const isPlaying = this.isPlaying.peek();
    if (this.#shown === undefined && this.#next === undefined) return false;
    if (!isPlaying && this.isSettled) return false;
    // Time goes on during a replay too, or it would stand still while a slider is dragged.
    if (isPlaying && (this.isSettled || this.#next !== undefined)) this.#pass(seconds);

    const [run, start] = [(this.#next ?? this.#shown)!, performance.now()];
    for (let now = start; run.tick < this.tick.peek() && now - start < BUDGET_MS; now += this.tickCost) {
      run.particles.setPosition(...this.#placeAt(++run.tick));
      run.particles.update(TICK);
      this.tickCost = performance.now() - now;
      if (this.#end === undefined && run.particles.isFinished) this.#setEnd(run.tick);
    }
    this.#waitedMs += performance.now() - start;
    // One that is too heavy to keep up plays slowly.
    if (isPlaying && (this.#next === undefined || this.#waitedMs > 4 * BUDGET_MS)) this.tick.value = run.tick;
    if (this.#next !== undefined && (run.tick === this.tick.peek() || this.#waitedMs > 4 * BUDGET_MS)) this.#show(run);
    if (this.#end === undefined && this.tick.peek() >= this.length.peek()) this.length.value = Math.min((Math.floor(this.tick.peek() / STRETCH) + 1) * STRETCH, LAST_TICK);
    this.position.value = this.#placeAt(this.#shown?.tick ?? 0);
    return true;
  }

  draw(ctx: CanvasRenderingContext2D): void {
    this.particles?.draw(ctx, this.isPlaying.peek() ? this.#between : 1);
  }

  /** Pauses an effect whose frames would leave the page no time to be used. */
  noteFrame(milliseconds: number): void {
    if (milliseconds < HEAVY_MS || (this.particles?.count ?? 0) < 50_000 || !this.isPlaying.peek()) return;
    batch(() => ([this.isPlaying.value, this.tick.value] = [false, this.#shown!.tick]));
    tell({ kind: "warning", title: say("tooHeavy", Math.round(milliseconds)) });
  }

  #pass(seconds: number): void {
    this.#between += (Math.min(seconds, 0.1) * this.speed.peek()) / TICK;
    const ticks = Math.max(Math.ceil(this.#between - 1), 0);
    this.#between -= ticks;
    if (this.tick.peek() + ticks > (this.#end === undefined ? LAST_TICK : this.length.peek())) this.restart();
    else this.tick.value += ticks;
  }

  #setEnd(tick: number | undefined): void {
    [this.#end, this.length.value] = [tick, tick === undefined ? STRETCH : tick + REST];
  }

  #placeAt(tick: number): Point {
    return this.#track[Math.min(tick, this.#track.length - 1)];
  }

  #replay(effect: Effect): void {
    const [[x, y], old] = [this.#placeAt(0), this.#next];
    [this.#next, this.#waitedMs] = [{ effect, particles: effect.play({ x, y, seed: this.seed.peek() }), tick: 0 }, 0];
    this.isReplaying.value = true;
    this.#drop(old);
  }

  #show(run: Run): void {
    const old = this.#shown;
    [this.#shown, this.#next, this.isReplaying.value] = [run, undefined, false];
    this.#drop(old);
    this.#onShown?.();
  }

  #drop(run: Run | undefined): void {
    run?.particles.destroy();
    if (run?.effect !== this.#shown?.effect && run?.effect !== this.#next?.effect) run?.effect.destroy();
  }
}

/** The effect's own position has handles, which should be in view. */
function withOrigin({ left, top, right, bottom }: Box): Box {
  return { left: Math.min(left, 0), top: Math.min(top, 0), right: Math.max(right, 0), bottom: Math.max(bottom, 0) };
}

export const player = new Player();
