import { ColorReader, parseColor } from "./color";
import { Commands } from "./commands";
import { Errors, checkRadius } from "./errors";
import { Matrix, asFloat, finite2, finite4 } from "./matrix";

/** Of more stops than this, which no screen could tell apart, the rest are not drawn. */
const MOST_STOPS: number = 65536;

let versions: number = 0;

/** A gradient or a pattern. It is sent whole when it is used, so the engine holds none by number. */
export abstract class Paint {
  /** Changes when it does. No other paint has had it. */
  version: number = ++versions;
  /** Whether only the platform can paint with it. */
  isForeign: boolean = false;

  /** Makes it the fill or the stroke style. */
  abstract write(commands: Commands, isStroke: boolean): void;
}

/** The kinds of gradient, by their numbers in a command. */
export enum GradientKind {
  Linear = 0,
  Radial = 1,
  Conic = 2,
}

/** A gradient, with the rules of the web's. */
export class Gradient extends Paint {
  readonly kind: GradientKind;
  /** The arguments that made it, and then an offset and a colour for each stop. */
  readonly numbers: number[];

  constructor(kind: GradientKind, a: number, b: number, c: number, d: number, e: number, f: number) {
    super();
    if (!(finite4(a, b, c, d) && finite2(e, f))) throw new TypeError("a gradient's arguments must be finite");
    if (kind === GradientKind.Radial) checkRadius("createRadialGradient", Math.min(c, f));
    this.kind = kind;
    this.numbers = [a, b, c, d, e, f];
  }

  addColorStop(offset: number, text: string, reader: ColorReader): void {
    if (!finite2(offset, 0)) throw new TypeError("addColorStop: the offset must be finite");
    if (offset < 0 || offset > 1) throw Errors.named("IndexSizeError", `addColorStop: the offset ${offset} is not from 0 to 1`);
    const color = parseColor(text, reader);
    if (Number.isNaN(color)) throw Errors.named("SyntaxError", `addColorStop: "${text}" is not a colour`);
    this.addStop(offset, color);
  }

  /** Adds a packed colour at an offset from 0 to 1. */
  addStop(offset: number, color: number): void {
    this.numbers.push(offset, color);
    this.version = ++versions;
  }

  write(commands: Commands, isStroke: boolean): void {
    const all = this.numbers;
    const length = Math.min(all.length - 6, 2 * MOST_STOPS);
    const at = commands.setGradient(
      isStroke, this.kind, asFloat(all[0]), asFloat(all[1]), asFloat(all[2]), asFloat(all[3]), asFloat(all[4]), asFloat(all[5]), length,
    );
    for (let index = 0; index < length; index += 2) {
      commands.floats[at + index] = all[6 + index];
      commands.ints[at + index + 1] = all[7 + index];
    }
  }
}

/** The ways that a pattern repeats, each at its number in a command. */
export const REPETITIONS: string[] = ["repeat", "repeat-x", "repeat-y", "no-repeat"];

/** A pattern, with the rules of the web's. The platform keeps its pixels. */
export abstract class Pattern extends Paint {
  readonly repetition: number;
  readonly matrix: Matrix = new Matrix();

  constructor(repetition: string) {
    super();
    this.repetition = repetition === "" ? 0 : REPETITIONS.indexOf(repetition);
    if (this.repetition < 0) throw Errors.named("SyntaxError", `createPattern: "${repetition}" is not one of ${REPETITIONS.join(", ")}`);
  }

  /** The number of its image, which is sent first if the engine does not have it. */
  abstract image(): number;

  setTransform(matrix: Matrix): void {
    if (!(finite4(matrix.a, matrix.b, matrix.c, matrix.d) && finite2(matrix.e, matrix.f))) return;
    this.matrix.setTo(matrix);
    this.version = ++versions;
  }

  write(commands: Commands, isStroke: boolean): void {
    const m = this.matrix;
    commands.setPattern(isStroke, this.image(), this.repetition, m.a, m.b, m.c, m.d, m.e, m.f);
  }
}
