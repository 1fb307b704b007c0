// One effect on a canvas of its own, from its start to its last particle.

import { checkRange } from "../../../canvas/src/clock";
import { Loop } from "../../../canvas/src/loop";
import { CanvasRenderingContext2D } from "../contexts";
import { startLoop } from "../loop";
import { Effect, EffectSource, Particles } from "./effect";

/** Where and how an effect plays by itself. */
export interface PageOptions {
  /** Where it is, from 0 to 1 across and down. They are 0.5 and 0.6 by default, but snow starts at the top and rain ends at the bottom. */
  x?: number;
  y?: number;
  /** The factor on its size. It is 1 by default. */
  scale?: number;
  /** How far it is turned clockwise, in radians. */
  rotation?: number;
  /** A colour that multiplies its own. */
  tint?: string;
  /** The seconds after which it makes no more particles. By default a component has no end, and `playEffect` has 5. */
  duration?: number;
  /** As for `Effect.play`. */
  seed?: number | bigint;
}

/** Particles are too small and quick for more pixels to a vp than this to show. */
const HIGHEST_DENSITY: number = 2;

export class Show {
  readonly context: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  private readonly particles: Particles;
  private readonly x: number;
  private readonly y: number;
  /** The seconds until it is stopped. */
  private remaining: number;
  private loop: Loop | null = null;
  private hasEnded: boolean = false;

  /** It throws if the effect cannot be read, or an option is wrong. `duration` is for options that have none. */
  constructor(source: EffectSource | Effect, options: PageOptions, duration: number) {
    this.x = options.x ?? 0.5;
    this.y = options.y ?? (source === "snow" ? 0 : source === "rain" ? 1 : 0.6);
    this.remaining = options.duration ?? duration;
    checkRange("x", this.x, -100, 100);
    checkRange("y", this.y, -100, 100);
    checkRange("duration", this.remaining, 0, Infinity);
    this.context.screen.highestDensity = HIGHEST_DENSITY;
    this.particles = (source instanceof Effect ? source : new Effect(source)).play({ seed: options.seed });
    this.particles.scale = options.scale ?? 1;
    this.particles.rotation = options.rotation ?? 0;
    this.particles.tint = options.tint ?? "white";
    if ((options.scale ?? options.rotation ?? options.tint) !== undefined) this.particles.startOver();
  }

  /** Starts it, unless it has been started before. */
  start(onFinish: () => void): void {
    if (this.hasEnded || this.loop !== null) return;
    const context = this.context;
    this.loop = startLoop({
      update: (dt: number) => {
        if ((this.remaining -= dt) < 0) this.particles.stop();
        this.particles.update(dt);
      },
      draw: (alpha: number) => {
        context.clearRect(0, 0, context.width, context.height);
        context.translate(this.x * context.width, this.y * context.height);
        this.particles.draw(context, alpha);
        context.resetTransform();
        if (!this.particles.isOver()) return;
        this.end();
        onFinish();
      },
    });
  }

  /** Removes it at once. */
  end(): void {
    this.hasEnded = true;
    this.loop?.stop();
    this.particles.destroy();
  }
}
