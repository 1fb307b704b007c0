// Gradients and patterns.

import { Commands } from "../../canvas/src/commands";
import { Gradient, GradientKind, Paint, Pattern, REPETITIONS } from "../../canvas/src/paints";
import { colorOf, knownColors } from "./color";
import { engine } from "./engine";
import { Matrix2D } from "./matrix";
import { Picture } from "./picture";
import { Surface } from "./surface";

class Ramp extends Gradient {
  outer: CanvasGradient | null = null;
}

/** The paint that a style is, or null. A gradient of the system's throws, since it cannot be read. */
export function paintOf(style: string | number | CanvasGradient | CanvasPattern): Paint | null {
  if (style instanceof CanvasGradient || style instanceof CanvasPattern) return style.paint;
  if (style && typeof style === "object" && (style as CanvasGradient).addColorStop !== undefined) {
    throw new TypeError("a gradient must come from a context that is imported from 'emberloop'");
  }
  return null;
}

/** What scripts know a paint as. */
export function outerOf(paint: Paint): CanvasGradient | CanvasPattern {
  return paint instanceof Ramp ? paint.outer as CanvasGradient : (paint as Tiling).outer;
}

/** A gradient, from one of a context's `create…Gradient` methods. */
export class CanvasGradient {
  /** @internal */
  readonly paint: Gradient;
  private readonly isValid: boolean;

  /** @internal One with a NaN, an infinity or a negative radius paints nothing. */
  constructor(kind: GradientKind, a: number, b: number, c: number, d: number, e: number, f: number) {
    this.isValid = (a + b + c + d + e + f) * 0 === 0 && (kind !== GradientKind.Radial || (c >= 0 && f >= 0));
    const ramp = this.isValid ? new Ramp(kind, a, b, c, d, e, f) : new Ramp(kind, 0, 0, 0, 0, 0, 0);
    ramp.outer = this;
    this.paint = ramp;
  }

  /** Adds a colour at an offset from 0 to 1. Any other offset, or text that is no colour, adds nothing. */
  addColorStop(offset: number, color: string): void {
    const packed = typeof color === "string" ? knownColors.get(color) ?? colorOf(color) : NaN;
    if (this.isValid && offset >= 0 && offset <= 1 && packed * 0 === 0) this.paint.addStop(offset, packed);
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }
}

/** Its matrix is in pixels, each of which is one of the image's. */
class Tiling extends Pattern {
  readonly outer: CanvasPattern;
  private readonly picture: Picture;

  constructor(outer: CanvasPattern, picture: Picture, repetition: string) {
    super(repetition);
    this.outer = outer;
    this.picture = picture;
  }

  image(): number {
    return this.picture.pixels.hold();
  }

  write(commands: Commands, isStroke: boolean): void {
    const m = this.matrix;
    const k = 1 / (engine.selected as Surface).recorder.scale;
    commands.setPattern(isStroke, this.image(), this.repetition, m.a * k, m.b * k, m.c * k, m.d * k, m.e * k, m.f * k);
  }
}

/** A pattern, from a context's `createPattern`. */
export class CanvasPattern {
  /** @internal */
  readonly paint: Pattern;

  /** @internal */
  constructor(picture: Picture, repetition: string | null) {
    picture.isShared = true;
    const name = repetition === "clamp" ? "no-repeat" : REPETITIONS.includes(repetition ?? "") ? repetition as string : "repeat";
    this.paint = new Tiling(this, repetition === "mirror" ? mirrored(picture) : picture, name);
  }

  /** Moves, turns or scales its image. */
  setTransform(transform?: Matrix2D): void {
    this.paint.setTransform((transform ?? new Matrix2D()).inUnits(1));
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }
}

/** Four of an image, each the mirror of the next. */
function mirrored(picture: Picture): Picture {
  const width = picture.pixels.width;
  const height = picture.pixels.height;
  const surface = new Surface(false, 1);
  surface.resize(2 * width, 2 * height, 1);
  surface.select();
  for (const across of [1, -1]) {
    for (const down of [1, -1]) {
      engine.commands.setTransform(across, 0, 0, down, width - across * width, height - down * height);
      engine.commands.drawImage(picture.pixels.hold(), 0, 0, width, height, 0, 0, width, height);
    }
  }
  const four = Picture.of(surface.base()).weighed();
  surface.base().free();
  return four;
}
