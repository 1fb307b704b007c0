// Made from crates/emberloop-bridge-ohos/src/commands.rs, whose tests say how to make it again.

import { Commands } from "../../canvas/src/commands";

/** The values of `textBaseline`, each at its number. */
export const BASELINES: string[] = ["alphabetic", "top", "middle", "bottom", "ideographic", "hanging"];

/** The number that each command starts with. */
export enum NativeOpcode {
  HardFillRect = 128,
  HardClearRect = 129,
  HardImage = 130,
  Discard = 131,
  AllowFades = 132,
  SetBgraRows = 133,
  SetFont = 134,
  DrawText = 135,
  Show = 136,
  CancelShow = 137,
  DropWindow = 138,
  ReadSurface = 139,
  ReadImage = 140,
  NewSystem = 141,
  PlaceSystem = 142,
  TuneSystem = 143,
  StepSystem = 144,
  StartSystem = 145,
  RestartSystem = 146,
  StopSystem = 147,
  ClearSystem = 148,
  BurstSystem = 149,
  DrawSystem = 150,
  CountSystem = 151,
  ReadSystem = 152,
  HashSystem = 153,
  DropSystem = 154,
  DropEffect = 155,
}

/** Writes commands. One that ends in a list takes its length in words, and gives where to write it. */
export class NativeCommands extends Commands {
  /** Fills a rectangle, with its edges on whole pixels if it is upright. */
  hardFillRect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 128;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Erases such a rectangle. */
  hardClearRect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 129;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Draws a part of an image over such a rectangle. */
  hardImage(image: number, sx: number, sy: number, sw: number, sh: number, x: number, y: number, width: number, height: number): void {
    const at = this.reserve(10);
    this.ints[at] = 130;
    this.ints[at + 1] = image;
    this.floats[at + 2] = sx;
    this.floats[at + 3] = sy;
    this.floats[at + 4] = sw;
    this.floats[at + 5] = sh;
    this.floats[at + 6] = x;
    this.floats[at + 7] = y;
    this.floats[at + 8] = width;
    this.floats[at + 9] = height;
  }

  /** Forgets the drawing that waits on the surface, since the next will hide it all. */
  discard(): void {
    const at = this.reserve(1);
    this.ints[at] = 131;
  }

  /** Lets a faint rectangle that is laid over a trail in every frame fade it out wholly. */
  allowFades(): void {
    const at = this.reserve(1);
    this.ints[at] = 132;
  }

  /** Replaces whole rows of an image by straight colours whose blue is lowest. */
  setBgraRows(image: number, y: number, colors: number): number {
    const at = this.reserve(4 + colors);
    this.ints[at] = 133;
    this.ints[at + 1] = image;
    this.ints[at + 2] = y;
    this.ints[at + 3] = colors;
    return at + 4;
  }

  /** Sets the font. The families are a CSS list. */
  setFont(size: number, weight: number, isItalic: boolean, spacing: number, isRtl: boolean, families: number): number {
    const at = this.reserve(7 + families);
    this.ints[at] = 134;
    this.floats[at + 1] = size;
    this.ints[at + 2] = weight;
    this.ints[at + 3] = isItalic ? 1 : 0;
    this.floats[at + 4] = spacing;
    this.ints[at + 5] = isRtl ? 1 : 0;
    this.ints[at + 6] = families;
    return at + 7;
  }

  /** Draws text, with the share `align` of its width left of `x`, at a baseline from the list of them. */
  drawText(isStroked: boolean, align: number, baseline: number, x: number, y: number, maxWidth: number, text: number): number {
    const at = this.reserve(8 + text);
    this.ints[at] = 135;
    this.ints[at + 1] = isStroked ? 1 : 0;
    this.floats[at + 2] = align;
    this.ints[at + 3] = baseline;
    this.floats[at + 4] = x;
    this.floats[at + 5] = y;
    this.floats[at + 6] = maxWidth;
    this.ints[at + 7] = text;
    return at + 8;
  }

  /** Has a surface shown in a window when the frame ends. */
  show(window: number, surface: number): void {
    const at = this.reserve(3);
    this.ints[at] = 136;
    this.ints[at + 1] = window;
    this.ints[at + 2] = surface;
  }

  /** Takes back a `Show` that has yet to happen. */
  cancelShow(window: number): void {
    const at = this.reserve(2);
    this.ints[at] = 137;
    this.ints[at + 1] = window;
  }

  /** Lets go of a window. */
  dropWindow(window: number): void {
    const at = this.reserve(2);
    this.ints[at] = 138;
    this.ints[at + 1] = window;
  }

  /** Answers with the straight colours of an area that lies within a surface. */
  readSurface(surface: number, x: number, y: number, width: number, height: number): void {
    const at = this.reserve(6);
    this.ints[at] = 139;
    this.ints[at + 1] = surface;
    this.ints[at + 2] = x;
    this.ints[at + 3] = y;
    this.ints[at + 4] = width;
    this.ints[at + 5] = height;
  }

  /** Answers with the straight colours of an image. */
  readImage(image: number): void {
    const at = this.reserve(2);
    this.ints[at] = 140;
    this.ints[at + 1] = image;
  }

  /** Starts a particle system, whose ticks are `dt` seconds. */
  newSystem(system: number, effect: number, x: number, y: number, dt: number, seedLow: number, seedHigh: number): void {
    const at = this.reserve(8);
    this.ints[at] = 141;
    this.ints[at + 1] = system;
    this.ints[at + 2] = effect;
    this.floats[at + 3] = x;
    this.floats[at + 4] = y;
    this.floats[at + 5] = dt;
    this.ints[at + 6] = seedLow;
    this.ints[at + 7] = seedHigh;
  }

  /** Moves, turns and scales a system. A command for one that has finished does nothing. */
  placeSystem(system: number, x: number, y: number, rotation: number, scale: number, isAtOnce: boolean): void {
    const at = this.reserve(7);
    this.ints[at] = 142;
    this.ints[at + 1] = system;
    this.floats[at + 2] = x;
    this.floats[at + 3] = y;
    this.floats[at + 4] = rotation;
    this.floats[at + 5] = scale;
    this.ints[at + 6] = isAtOnce ? 1 : 0;
  }

  /** Sets the factors on a system's rates and colours. */
  tuneSystem(system: number, rate: number, tint: number): void {
    const at = this.reserve(4);
    this.ints[at] = 143;
    this.ints[at + 1] = system;
    this.floats[at + 2] = rate;
    this.ints[at + 3] = tint;
  }

  /** Runs one tick of a system. */
  stepSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 144;
    this.ints[at + 1] = system;
  }

  /** Starts a system's emitters. */
  startSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 145;
    this.ints[at + 1] = system;
  }

  /** Plays a system from its beginning, with its present settings. */
  restartSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 146;
    this.ints[at + 1] = system;
  }

  /** Stops a system's emitters. */
  stopSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 147;
    this.ints[at + 1] = system;
  }

  /** Removes a system's particles. */
  clearSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 148;
    this.ints[at + 1] = system;
  }

  /** Has a system emit in its next tick. */
  burstSystem(system: number, count: number): void {
    const at = this.reserve(3);
    this.ints[at] = 149;
    this.ints[at + 1] = system;
    this.ints[at + 2] = count;
  }

  /** Draws a system, from 0 to 1 of the way through its latest tick. */
  drawSystem(system: number, between: number): void {
    const at = this.reserve(3);
    this.ints[at] = 150;
    this.ints[at + 1] = system;
    this.floats[at + 2] = between;
  }

  /** Answers with a system's number of particles, and 1 if it has finished. */
  countSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 151;
    this.ints[at + 1] = system;
  }

  /** Answers with the x and y of each of a system's particles. */
  readSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 152;
    this.ints[at + 1] = system;
  }

  /** Answers with a system's state hash, low half first. */
  hashSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 153;
    this.ints[at + 1] = system;
  }

  /** Frees a system. */
  dropSystem(system: number): void {
    const at = this.reserve(2);
    this.ints[at] = 154;
    this.ints[at + 1] = system;
  }

  /** Frees an effect. Its systems play on. */
  dropEffect(effect: number): void {
    const at = this.reserve(2);
    this.ints[at] = 155;
    this.ints[at + 1] = effect;
  }
}
