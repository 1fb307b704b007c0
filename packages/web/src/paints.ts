// `CanvasGradient` and `CanvasPattern`. Ours are plain objects, which are far quicker to make than the
// browser's. Each gets a twin that is the browser's only when the browser has to paint with it.

import { type ColorReader, colorText } from "../../canvas/src/color";
import type { Matrix } from "../../canvas/src/matrix";
import { Gradient, GradientKind, Paint, Pattern, REPETITIONS } from "../../canvas/src/paints";
import { toMatrix, tooFew } from "./arguments";
import { engine } from "./engine";
import { type AnyCanvas, type NativeContext, kindOf } from "./native";
import { Picture } from "./picture";
import { CONTEXT_TYPES } from "./readers";
import type { Surface } from "./surface";

export interface HasTwin {
  /** What the script knows it as. */
  readonly outer: CanvasGradient | CanvasPattern;
  twin(native: NativeContext): CanvasGradient | CanvasPattern;
}

class WebGradient extends Gradient implements HasTwin {
  readonly outer: OurGradient = new OurGradient(this);
  reader: ColorReader | null = null;
  #twin: CanvasGradient | null = null;
  /** How many of the numbers the twin has. */
  #given = 6;

  twin(native: NativeContext): CanvasGradient {
    const [a, b, c, d, e, f] = this.numbers;
    if (this.kind === GradientKind.Linear) this.#twin ??= native.createLinearGradient(a, b, c, d);
    this.#twin ??= this.kind === GradientKind.Radial ? native.createRadialGradient(a, b, c, d, e, f) : native.createConicGradient(a, b, c);
    this.updateTwin();
    return this.#twin;
  }

  updateTwin(): void {
    for (const { numbers } = this; this.#twin !== null && this.#given < numbers.length; this.#given += 2) {
      this.#twin.addColorStop(numbers[this.#given], colorText(numbers[this.#given + 1]));
    }
  }
}

class OurGradient implements CanvasGradient {
  readonly #inner: WebGradient;

  constructor(inner: WebGradient) {
    this.#inner = inner;
  }

  static inner(value: object): WebGradient | undefined {
    return #inner in value ? value.#inner : undefined;
  }

  addColorStop(offset: number, color: string): void {
    if (arguments.length < 2) throw tooFew("addColorStop", 2, arguments.length);
    const inner = this.#inner;
    inner.addColorStop(+offset, `${color}`, inner.reader as ColorReader);
    inner.updateTwin();
  }
}

/** The pixels that a source had when a pattern was made of it. */
export class Tile {
  readonly picture: Picture;
  readonly isReadable: boolean;

  constructor(readonly copy: AnyCanvas) {
    this.picture = new Picture(copy.width, copy.height);
    this.isReadable = engine.player !== null && this.picture.readFrom(copy, null);
  }
}

class WebPattern extends Pattern implements HasTwin {
  readonly outer: OurPattern = new OurPattern(this);
  #twin: CanvasPattern | null = null;

  constructor(private readonly tile: Tile, repetition: string) {
    super(repetition);
    this.isForeign = !tile.isReadable;
  }

  image(): number {
    const { picture, copy } = this.tile;
    if (picture.id === 0) picture.readFrom(copy, null);
    engine.residency.use(picture);
    return picture.id;
  }

  twin(native: NativeContext): CanvasPattern {
    this.#twin ??= native.createPattern(this.tile.copy, REPETITIONS[this.repetition]) as CanvasPattern;
    this.#twin.setTransform(this.matrix);
    return this.#twin;
  }

  override setTransform(matrix: Matrix): void {
    super.setTransform(matrix);
    this.#twin?.setTransform(this.matrix);
  }
}

class OurPattern implements CanvasPattern {
  readonly #inner: WebPattern;

  constructor(inner: WebPattern) {
    this.#inner = inner;
  }

  static inner(value: object): WebPattern | undefined {
    return #inner in value ? value.#inner : undefined;
  }

  setTransform(transform?: DOMMatrix2DInit): void {
    this.#inner.setTransform(toMatrix(transform));
  }
}

/** One that another context made. Its contents cannot be read, so the browser paints with it. */
class ForeignPaint extends Paint implements HasTwin {
  constructor(readonly outer: CanvasGradient | CanvasPattern) {
    super();
    this.isForeign = true;
  }

  write(): void {
    throw new Error("only the browser can paint with another context's gradient or pattern");
  }

  twin(): CanvasGradient | CanvasPattern {
    return this.outer;
  }
}

export function newGradient(surface: Surface, kind: GradientKind, a: number, b: number, c: number, d: number, e: number, f: number): CanvasGradient {
  if (!isInstalled) install();
  const gradient = new WebGradient(kind, a, b, c, d, e, f);
  gradient.reader = surface;
  // Ours hold only sRGB.
  return surface.isLeftToBrowser ? gradient.twin(surface.native) : gradient.outer;
}

export function newPattern(tile: Tile, repetition: string): CanvasPattern {
  if (!isInstalled) install();
  return new WebPattern(tile, repetition).outer;
}

function ownPaint(value: unknown): (Paint & HasTwin) | undefined {
  return typeof value === "object" && value !== null ? (OurGradient.inner(value) ?? OurPattern.inner(value)) : undefined;
}

/** The paint that a value of `fillStyle` is, unless it is to be read as text. */
export function paintOf(value: unknown): Paint | undefined {
  return ownPaint(value) ?? (/^Canvas(Gradient|Pattern)$/.test(kindOf(value)) ? new ForeignPaint(value as CanvasGradient) : undefined);
}

let isInstalled = false;

/** Makes ours instances of the browser's classes, and lets the browser's contexts take them. */
function install(): void {
  isInstalled = true;
  Object.setPrototypeOf(OurGradient.prototype, CanvasGradient.prototype);
  Object.setPrototypeOf(OurPattern.prototype, CanvasPattern.prototype);
  const globals = globalThis as unknown as Record<string, { prototype: object } | undefined>;
  for (const { prototype } of CONTEXT_TYPES.flatMap((type) => globals[type] ?? [])) {
    for (const name of ["fillStyle", "strokeStyle"]) {
      const original = Reflect.getOwnPropertyDescriptor(prototype, name);
      Reflect.defineProperty(prototype, name, {
        ...original,
        set(this: NativeContext, value: unknown) {
          original?.set?.call(this, ownPaint(value)?.twin(this) ?? value);
        },
      });
    }
  }
}
