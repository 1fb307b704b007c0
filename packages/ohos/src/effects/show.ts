// An effect on a canvas of its own, from its start to its last particle.

import { Loop } from "../../../canvas/src/loop";
import { PageOptions, Staging } from "../../../canvas/src/page";
import { CanvasRenderingContext2D } from "../contexts";
import { startLoop } from "../loop";
import { Effect, EffectSource, ParticleSystem } from "./effect";

/** Particles are too small and quick for more pixels to a vp than this to show. */
const HIGHEST_DENSITY: number = 2;

export class Show {
  readonly context: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  system: ParticleSystem | null = null;
  private name: string = "";
  private staging: Staging = new Staging("", {}, 0);
  private loop: Loop | null = null;
  private onFinish: (() => void) | null = null;

  constructor() {
    this.context.screen.highestDensity = HIGHEST_DENSITY;
  }

  /** Replaces what it plays. It throws if the effect cannot be read, or an option is wrong. `duration` is for options that have none. */
  play(source: EffectSource | Effect, options: PageOptions, duration: number): void {
    const name = typeof source === "string" ? source : "";
    const staging = new Staging(name, options, duration);
    const system = (source instanceof Effect ? source : new Effect(source)).play(staging.play);
    this.end();
    this.name = name;
    this.staging = staging;
    this.system = system;
    if (this.onFinish !== null) this.start(this.onFinish);
  }

  /** Moves, turns, scales and tints it as it plays. */
  follow(options: PageOptions): void {
    const remaining = this.staging.remaining;
    this.staging = new Staging(this.name, options, 0);
    this.staging.remaining = remaining;
    if (this.system === null) return;
    this.system.rotation = options.rotation ?? 0;
    this.system.scale = options.scale ?? 1;
    this.system.tint = options.tint ?? "white";
  }

  /** Call it whenever its canvas is ready. */
  start(onFinish: () => void): void {
    this.onFinish = onFinish;
    const system = this.system;
    if (system === null || this.loop !== null) return;
    const context = this.context;
    this.loop = startLoop({
      update: (dt: number) => {
        if ((this.staging.remaining -= dt) < 0) system.stop();
        system.update(dt);
      },
      draw: (alpha: number) => {
        context.clearRect(0, 0, context.width, context.height);
        context.translate(this.staging.x * context.width, this.staging.y * context.height);
        system.draw(context, alpha);
        context.resetTransform();
        if (!system.isOver()) return;
        this.end();
        onFinish();
      },
    });
  }

  /** Removes it at once. */
  end(): void {
    this.loop?.stop();
    this.system?.destroy();
    this.loop = null;
    this.system = null;
  }
}
