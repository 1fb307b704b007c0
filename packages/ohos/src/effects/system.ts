// A particle system that runs on the engine's thread. Orders go with the frame, and only a question waits.

import { System } from "../../../canvas/src/playback";
import { Freeable, engine } from "../engine";

/** The news of a system that has finished. Any other is a number of ticks that it is sure to outlast. */
const FINISHED: number = -1;

const playing: Map<number, RemoteSystem> = new Map<number, RemoteSystem>();

engine.onNews = (id: number, ticks: number): void => playing.get(id)?.hear(ticks);

export class RemoteSystem implements System, Freeable {
  readonly id: number = engine.newNumber();
  private ticks: number = 0;
  private leastTicks: number = 0;
  private isSure: boolean = true;
  private hasFinished: boolean = false;

  constructor(effect: number, x: number, y: number, dt: number, seed: bigint) {
    engine.write().newSystem(this.id, effect, x, y, dt, Number(BigInt.asIntN(32, seed)), Number(BigInt.asIntN(32, seed >> BigInt(32))));
    playing.set(this.id, this);
  }

  hear(ticks: number): void {
    this.hasFinished = this.hasFinished || ticks === FINISHED;
    this.leastTicks = Math.max(this.leastTicks, ticks);
  }

  step(): void {
    this.ticks++;
    engine.write().stepSystem(this.id);
  }

  place(x: number, y: number, rotation: number, scale: number, isAtOnce: boolean): void {
    engine.write().placeSystem(this.id, x, y, rotation, scale, isAtOnce);
  }

  tune(rate: number, tint: number): void {
    engine.write().tuneSystem(this.id, rate, tint);
  }

  start(): void {
    engine.write().startSystem(this.id);
  }

  restart(): void {
    engine.write().restartSystem(this.id);
  }

  stop(): void {
    engine.write().stopSystem(this.id);
  }

  clear(): void {
    // The particles that it was sure to outlast have gone.
    this.isSure = false;
    engine.write().clearSystem(this.id);
  }

  burst(count: number): void {
    engine.write().burstSystem(this.id, count);
  }

  count(): number {
    if (this.hasFinished) return 0;
    engine.commands.countSystem(this.id);
    const answer = engine.ask(2);
    this.hear(answer[1] === 1 ? FINISHED : this.ticks);
    return answer[0];
  }

  /** Whether it is known to have finished, which may be a frame or two after it has. */
  isFinished(): boolean {
    return this.hasFinished;
  }

  /** Whether it has finished as of its latest tick, which must not depend on how fast the other thread is. */
  isFinishedNow(): boolean {
    if (this.ticks > this.leastTicks || (!this.isSure && this.ticks > 0)) this.count();
    return this.hasFinished;
  }

  positions(): Float32Array {
    const count = this.count();
    engine.commands.readSystem(this.id);
    return new Float32Array(engine.ask(2 * count).buffer);
  }

  stateHash(): bigint {
    engine.commands.hashSystem(this.id);
    const halves = engine.ask(2);
    return (BigInt(halves[1] >>> 0) << BigInt(32)) | BigInt(halves[0] >>> 0);
  }

  free(): void {
    if (playing.delete(this.id) && !this.hasFinished) engine.write().dropSystem(this.id);
  }
}
