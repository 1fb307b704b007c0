// Effects, and the particles of one that is playing.

import { checkRange } from "../../../canvas/src/clock";
import { parseColor } from "../../../canvas/src/color";
import { OPERATORS } from "../../../canvas/src/commands";
import { type PlayOptions, Playback, type System } from "../../../canvas/src/playback";
import { Part } from "../../../canvas/src/state";
import { WebContext } from "../context";
import { createContext } from "../create";
import { BUFFER_WORDS, engine } from "../engine";
import { type AnyContext, checkContext, drawAside, recordOn } from "../extras";
import type { Loaded, Stage } from "../modules";
import { newCanvas } from "../native";
import { Picture } from "../picture";
import type { Surface } from "../surface";
import type { EffectDescription } from "./description";

/** The effects that are built in, each sized for a view about 400 pixels across. */
export type Preset =
  | "bubbles" | "coins" | "comet" | "confetti" | "explosion" | "fire" | "fireflies" | "firework" | "fountain" | "galaxy"
  | "heal" | "hearts" | "hit" | "leaves" | "magic" | "petals" | "poof" | "portal" | "rain" | "rocket"
  | "slash" | "smoke" | "snow" | "sparks" | "splash" | "stars" | "vortex" | "warp";

/** A preset, the address of a file, the text of one, or an object with a file's keys. */
export type EffectSource = Preset | (string & {}) | URL | EffectDescription | { behaviors: unknown[] };

/** The module that an effect was loaded in. */
export interface Simulator {
  stage: Stage;
  memory: WebAssembly.Memory;
}

/** The numbers that describe a batch, and the words of each kind of instance, as in `Stage.record`. */
const BATCH = 5;
const INSTANCE_WORDS = [4, 4, 7, 7, 7, 11, 12];
const SPRITES = 5;

/** A description of particles, which can be played any number of times at once. */
export class Effect {
  /** What in its files could not be honoured. The console has the same. */
  readonly warnings: readonly string[];
  #loaded: Loaded | null;
  readonly #simulator: Simulator;
  readonly #textures = new Map<number, Picture>();

  /** @internal */
  constructor(loaded: Loaded, simulator: Simulator) {
    [this.#loaded, this.#simulator] = [loaded, simulator];
    this.warnings = loaded.warnings().split("\n").filter(Boolean);
  }

  /** Starts it. Call `update` and `draw` on the result in each frame. */
  play(options: PlayOptions = {}): ParticleSystem {
    const begin = (x: number, y: number, dt: number, seed: bigint): System => {
      if (this.#loaded === null) throw new Error("this effect has been destroyed");
      return this.#loaded.play(x, y, dt, seed);
    };
    const system = new ParticleSystem(options, begin, (context, system, between) => this.#draw(context, system, between));
    system.start();
    return system;
  }

  /** Frees its memory now, and not when it is collected. What is playing goes on, but cannot start again. */
  destroy(): void {
    this.#loaded?.free();
    this.#loaded = null;
    for (const picture of this.#textures.values()) if (picture.id !== 0) picture.evict();
  }

  #draw(context: AnyContext, system: System, between: number): void {
    const { a, b, c, d, e, f } = WebContext.surfaceOf(context)?.context.state ?? context.getTransform();
    const view = Float32Array.of(context.canvas.width, context.canvas.height, a, b, c, d, e, f, context.globalAlpha);
    const batches = this.#simulator.stage.record(system, between, view);
    const count = batches.length / BATCH;
    const surface = count === 0 ? undefined : recordOn(context, Part.Clip | Part.Smoothing);
    if (surface !== undefined) return this.#send(surface, batches, 0, count);
    for (let start = 0, end = 0; start < count; start = end) {
      const operator = batches[BATCH * start + 1];
      while (end < count && batches[BATCH * end + 1] === operator) end++;
      drawAside(context, OPERATORS[operator], (side) => this.#send(side, batches, start, end));
    }
  }

  #send(surface: Surface, batches: Uint32Array, start: number, end: number): void {
    const { commands } = engine;
    // As in Rust, particles have their own operators, and no shadow or filter.
    commands.setShadow(0, 0, 0, 0);
    commands.setFilter(0);
    surface.context.dirty |= Part.Operator | Part.Shadow | Part.Filter;
    for (let batch = start; batch < end; batch++) {
      const [kind, operator, texture, address, length] = batches.subarray(BATCH * batch, BATCH * (batch + 1));
      const image = kind === SPRITES ? this.#texture(texture, batch) : 0;
      const words = new Int32Array(this.#simulator.memory.buffer, address, length);
      commands.setOperator(operator);
      surface.choice.drawings += length / INSTANCE_WORDS[kind];
      const step = Math.floor(BUFFER_WORDS / 2 / INSTANCE_WORDS[kind]) * INSTANCE_WORDS[kind] - 2 * INSTANCE_WORDS[kind];
      for (let from = 0; from < length; from += step) {
        const part = words.subarray(from, from + step);
        const at = commands.drawInstances(kind, image, part.length);
        commands.ints.set(part, at);
      }
    }
  }

  #texture(texture: number, batch: number): number {
    let picture = this.#textures.get(texture);
    if (picture === undefined || picture.id === 0) {
      const words = this.#simulator.stage.texture(batch);
      this.#textures.set(texture, (picture ??= new Picture(words[0], (words.length - 1) / words[0])));
      picture.set(words.subarray(1));
    }
    engine.residency.use(picture);
    return picture.id;
  }
}

type Begin = (x: number, y: number, dt: number, seed: bigint) => System;
type Draw = (context: AnyContext, system: System, between: number) => void;

let colorReader: Surface | undefined;

/** An effect that is playing. */
export class ParticleSystem extends Playback {
  readonly #begin: Begin;
  readonly #draw: Draw;

  /** @internal */
  constructor(options: PlayOptions, begin: Begin, draw: Draw) {
    super(options);
    [this.#begin, this.#draw] = [begin, draw];
  }

  /**
   * Draws it through the context's transform, clip and global alpha, on any 2D context. In a
   * fixed-step loop, pass the frame's `alpha`.
   */
  draw(context: AnyContext, alpha = 1): void {
    checkContext("an effect", context);
    checkRange("alpha", alpha, 0, 1);
    if (this.system !== null) this.#draw(context, this.system, this.between(alpha));
  }

  protected readColor(text: string): number {
    colorReader ??= WebContext.surfaceOf(createContext(newCanvas(1, 1)));
    return parseColor(text, colorReader as Surface);
  }

  protected newSystem(): System {
    return this.#begin(this.x, this.y, this.dt, this.seed);
  }
}
