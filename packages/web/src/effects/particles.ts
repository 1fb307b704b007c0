import { Group } from "../../../canvas/src/group";
import type { PlayOptions } from "../../../canvas/src/playback";
import type { AnyContext } from "../extras";
import type { Effect, ParticleSystem } from "./effect";

/** Plays any number of effects, and lets each go when it has finished. Call `update` and `draw` in each frame. */
export class Particles extends Group<ParticleSystem> {
  /** Plays an effect over those already playing. */
  play(effect: Effect, options?: PlayOptions): ParticleSystem {
    return this.adopt(effect.play(options));
  }

  /** Draws each, as `ParticleSystem.draw` does. */
  draw(context: AnyContext, alpha?: number): void {
    for (const system of this.systems) system.draw(context, alpha);
  }
}
