// Effects, and the particles of one that is playing.

import { util } from "@kit.ArkTS";
import native from "libemberloop.so";
import { checkRange } from "../../../canvas/src/clock";
import { PlayOptions, Playback, System } from "../../../canvas/src/playback";
import { Part } from "../../../canvas/src/state";
import { surfaceOf } from "../batches";
import { colorOf } from "../color";
import { Freeable, engine } from "../engine";
import { CanvasRenderer } from "../renderer";
import { nameOf, readResource, within } from "../resources";
import { RemoteSystem } from "./system";

/** The name of a preset, such as `fire`; a `$rawfile`; a path in `resources/rawfile`; or the text of a file. */
export type EffectSource = string | Resource;

const IS_TEXT: RegExp = new RegExp("^\\s*[<{]|\\n|^\\s*format\\s*=");
const IS_PRESET: RegExp = new RegExp("^[\\w-]*$");
/** The path that stands for an effect that is not a file. */
const TEXT: string = "(effect)";

class Loaded implements Freeable {
  readonly id: number = engine.newNumber();
  isFreed: boolean = false;

  free(): void {
    if (!this.isFreed) engine.write().dropEffect(this.id);
    this.isFreed = true;
  }
}

/** A description of particles, which can be played any number of times at once. */
export class Effect {
  /** What in its files could not be honoured. The log has the same. */
  readonly warnings: string[];
  /** @internal */
  readonly loaded: Loaded = new Loaded();

  /** Reads it at once, with the files that it names. An error names the file, the place and the cause. */
  constructor(source: EffectSource) {
    const given = nameOf(source);
    const isText = typeof source === "string" && IS_TEXT.test(given);
    const name = isText ? "the effect" : given;
    const text = isText ? given : typeof source === "string" && IS_PRESET.test(given) ? native.preset(given) : undefined;
    const own = text === undefined ? readResource(source) : new util.TextEncoder().encodeInto(text).slice().buffer;
    const start = text === undefined ? given : TEXT;
    let isFirst = true;
    const read = (path: string): ArrayBuffer | undefined => {
      const file = isFirst ? own : readIfThere(path);
      isFirst = false;
      return file;
    };
    try {
      this.warnings = native.loadEffect(this.loaded.id, start, read).split("\n").filter((line: string) => line !== "");
    } catch (error) {
      throw within(name, error as Error);
    }
    engine.watch(this, this.loaded);
    for (const warning of this.warnings) console.warn(`Emberloop: ${name}: ${warning}`);
  }

  /** Starts it. Call `update` and `draw` on the result in each frame. */
  play(options: PlayOptions = {}): ParticleSystem {
    const system = new ParticleSystem(this, options);
    system.start();
    return system;
  }

  /** Frees its memory now, and not when it is collected. What is playing goes on, but cannot start again. */
  destroy(): void {
    this.loaded.free();
  }
}

function readIfThere(path: string): ArrayBuffer | undefined {
  try {
    return readResource(path);
  } catch {
    return undefined;
  }
}

/** Reads an effect of ours, or one of Cocos, Starling or PixiJS. */
export async function loadEffect(source: EffectSource): Promise<Effect> {
  return new Effect(source);
}

/** An effect that is playing, on the engine's thread. `count`, `positions` and `stateHash` wait for that thread, as `isFinished` does near the end. */
export class ParticleSystem extends Playback {
  private readonly effect: Effect;

  /** @internal */
  constructor(effect: Effect, options: PlayOptions) {
    super(options);
    this.effect = effect;
  }

  /** Draws it through the context's transform, clip and global alpha. In a fixed-step loop, pass the frame's `alpha`. */
  draw(context: CanvasRenderer, alpha: number = 1): void {
    const surface = surfaceOf("an effect", context);
    checkRange("alpha", alpha, 0, 1);
    if (this.system === null) return;
    surface.prepare(Part.Transform | Part.Alpha | Part.Clip | Part.Smoothing);
    engine.commands.drawSystem((this.system as RemoteSystem).id, this.between(alpha));
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }

  protected readColor(text: string): number {
    return colorOf(text);
  }

  protected catchUp(): void {
    if ((this.system as RemoteSystem | null)?.isFinishedNow()) this.destroy();
  }

  protected newSystem(): System {
    if (this.effect.loaded.isFreed) throw new Error("this effect has been destroyed");
    const system = new RemoteSystem(this.effect.loaded.id, this.x, this.y, this.dt, this.seed);
    engine.watch(this, system);
    return system;
  }
}
