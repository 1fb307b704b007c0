// The pixels of images and surfaces. The engine has the only copy of those that are in use.

import native from "libemberloop.so";
import { HeldImage } from "../../canvas/src/batches";
import { Resident } from "../../canvas/src/residency";
import { Freeable, engine } from "./engine";

/** About what an image and a surface hold besides their pixels. */
const IMAGE_OVERHEAD: number = 1024;
const SURFACE_OVERHEAD: number = 32 << 10;
/** Pixels go in commands of about this many. */
const STRIP: number = 1 << 15;
/** The collector is told of pixels of more bytes than this. */
const HEAVY: number = 1 << 17;

/** Throws if a size in pixels is more than the engine takes. */
export function checkSize(what: string, width: number, height: number): void {
  if (!(Math.max(width, height) <= 16384 && width * height <= 8192 * 8192)) {
    throw new RangeError(`${what} of ${width}x${height} px is over the limit of 16384 a side and 8192x8192 in all`);
  }
}

/** Pixels that are in the engine, or else parked in the script, where the collector sees them. */
export class Pixels extends Resident implements Freeable, HeldImage {
  readonly isSurface: boolean;
  readonly width: number;
  readonly height: number;
  readonly scaleX: number = 1;
  readonly scaleY: number = 1;
  /** Changes whenever the engine gets them anew. */
  generation: number = 0;
  /** Whether they must stay in the engine. */
  isPinned: boolean = false;
  /** Straight colours, or null for transparent ones. */
  private parked: Int32Array | null = null;
  private isBgra: boolean = false;

  constructor(isSurface: boolean, width: number, height: number) {
    super();
    this.isSurface = isSurface;
    this.width = width;
    this.height = height;
  }

  /** Gives a new image its straight colours. */
  park(colors: Int32Array, isBgra: boolean): void {
    this.parked = colors;
    this.isBgra = isBgra;
  }

  /** Gives a new image what a surface shows now. */
  takeFrom(surface: Pixels): void {
    const from = surface.hold();
    this.enter();
    engine.write().snapshot(this.id, from);
  }

  /** Their number in the engine, to which they are sent first if need be. */
  hold(): number {
    if (this.id === 0) this.send();
    else engine.residency.use(this);
    return this.id;
  }

  /** The straight colours of an area that lies within a surface. */
  read(x: number, y: number, width: number, height: number): Int32Array {
    engine.commands.readSurface(this.hold(), x, y, width, height);
    return engine.ask(width * height);
  }

  evict(): void {
    if (this.isPinned) return;
    if (this.isSurface) engine.commands.readSurface(this.id, 0, 0, this.width, this.height);
    else engine.commands.readImage(this.id);
    const colors = engine.ask(this.width * this.height);
    this.free();
    this.park(colors, false);
  }

  free(): void {
    if (this.id !== 0 && this.isSurface) engine.write().dropSurface(this.id);
    else if (this.id !== 0) engine.write().dropImage(this.id);
    if (this.isSurface) engine.selected = null;
    engine.residency.remove(this);
    this.parked = null;
  }

  private enter(): void {
    engine.residency.add(this, 4 * this.width * this.height + (this.isSurface ? SURFACE_OVERHEAD : IMAGE_OVERHEAD));
    this.generation = engine.newNumber();
  }

  private send(): void {
    const commands = engine.write();
    const colors = this.parked;
    this.parked = null;
    this.enter();
    if (this.isSurface) {
      commands.newSurface(this.id, this.width, this.height, false, false);
      commands.select(this.id);
      commands.allowFades();
      engine.selected = null;
    } else {
      commands.newImage(this.id, this.width, this.height);
    }
    const rows = Math.ceil(STRIP / this.width);
    for (let y = 0; colors !== null && y < this.height; y += rows) {
      const strip = colors.subarray(y * this.width, (y + rows) * this.width);
      const at = this.isSurface ? commands.putPixels(0, y, this.width, strip.length)
        : this.isBgra ? commands.setBgraRows(this.id, y, strip.length) : commands.setRows(this.id, y, strip.length);
      commands.ints.set(strip, at);
    }
  }
}

/** The owner of some pixels, which are freed when it and its copies are collected. Neither side may be 0. */
export class Picture {
  /** A `@Prop` copies all but functions, so its copy shares the pixels through this. */
  readonly findPixels: () => Pixels;
  /** Whether a pattern has it too. */
  isShared: boolean = false;
  private ballast: ArrayBuffer | null = null;

  constructor(isSurface: boolean, width: number, height: number) {
    const pixels = new Pixels(isSurface, width, height);
    this.findPixels = (): Pixels => pixels;
    engine.watch(this.findPixels, pixels);
  }

  get pixels(): Pixels {
    return this.findPixels();
  }

  /** An image of what a surface shows now. */
  static of(surface: Pixels): Picture {
    const picture = new Picture(false, surface.width, surface.height);
    picture.pixels.takeFrom(surface);
    return picture;
  }

  /** Has the collector come as soon as it would if the pixels were the script's. */
  weighed(): Picture {
    const bytes = 4 * this.pixels.width * this.pixels.height;
    if (bytes >= HEAVY && this.ballast === null) this.ballast = native.ballast(bytes);
    return this;
  }
}
