import { Group } from "../../../canvas/src/group";
import { PlayOptions } from "../../../canvas/src/playback";
import { CanvasRenderer } from "../renderer";
import { Effect, ParticleSystem } from "./effect";

/** Plays any number of effects, and lets each go when it has finished. Call `update` and `draw` in each frame. */
export class Particles extends Group<ParticleSystem> {
  /** Plays an effect over those already playing. */
  play(effect: Effect, options: PlayOptions = {}): ParticleSystem {
    return this.adopt(effect.play(options));
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }

  /** Draws each, as `ParticleSystem.draw` does. */
  draw(context: CanvasRenderer, alpha: number = 1): void {
    for (const system of this.systems) system.draw(context, alpha);
  }
}
