import { Commands, Opcode } from "./commands";
import { checkRadius } from "./errors";
import { Matrix, asFloat, finite2, finite4 } from "./matrix";

/** The numbers of a span: where it ends among the commands, and its transform. */
export const SPAN: number = 7;

/** A path, as the commands that build it. Its methods have the rules of the web's. */
export class Path {
  readonly commands: Commands;
  /** Whether it is drawn through the transform of the moment, as a `Path2D` is. */
  readonly isRelative: boolean;
  /** The runs of commands that have a transform of their own. The rest have that of the moment. */
  readonly spans: number[] = [];
  /** How much of `spans` is in use. */
  spansLength: number = 0;
  /** Where the last span ends. */
  settled: number = 0;
  /** Whether only the platform can draw it. */
  isForeign: boolean = false;

  constructor(isRelative: boolean, capacity: number) {
    this.isRelative = isRelative;
    this.commands = new Commands(capacity);
  }

  clear(): void {
    this.commands.length = 0;
    this.spansLength = 0;
    this.settled = 0;
  }

  /** Ties the commands that have no transform yet to this one. */
  settle(matrix: Matrix): void {
    if (this.commands.length === this.settled) return;
    const spans = this.spans;
    const at = this.spansLength;
    this.settled = this.commands.length;
    this.spansLength = at + SPAN;
    spans[at] = this.settled;
    spans[at + 1] = matrix.a;
    spans[at + 2] = matrix.b;
    spans[at + 3] = matrix.c;
    spans[at + 4] = matrix.d;
    spans[at + 5] = matrix.e;
    spans[at + 6] = matrix.f;
  }

  /** Sets `out` to the transform of the span at `at`, when that of the moment is `current`. */
  placeSpan(at: number, current: Matrix, out: Matrix): void {
    const spans = this.spans;
    if (this.isRelative) out.setTo(current);
    else out.set(1, 0, 0, 1, 0, 0);
    out.multiply(spans[at + 1], spans[at + 2], spans[at + 3], spans[at + 4], spans[at + 5], spans[at + 6]);
  }

  /** A copy that stays where this lies under `current`, whatever the transform becomes. */
  placed(current: Matrix): Path {
    const copy = new Path(false, this.commands.length);
    copy.take(this, current);
    return copy;
  }

  /** Adds the subpaths of `other`, through `matrix`. */
  addPath(other: Path, matrix: Matrix): void {
    const source = other === this ? other.placed(new Matrix()) : other;
    const added = new Path(true, source.commands.length + 3);
    added.startAsIn(source);
    // The start belongs to the first span.
    added.take(source, new Matrix());
    this.settle(new Matrix());
    this.take(added, matrix);
    this.isForeign = this.isForeign || other.isForeign;
  }

  moveTo(x: number, y: number): void {
    if (finite2(x, y)) this.commands.moveTo(x, y);
  }

  lineTo(x: number, y: number): void {
    if (finite2(x, y)) this.commands.lineTo(x, y);
  }

  closePath(): void {
    if (this.commands.length > 0) this.commands.closePath();
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    if (finite4(cx, cy, x, y)) this.commands.quadraticCurveTo(cx, cy, x, y);
  }

  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    if (finite4(ax, ay, bx, by) && finite2(x, y)) this.commands.bezierCurveTo(ax, ay, bx, by, x, y);
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    if (!(finite4(x1, y1, x2, y2) && finite2(radius, 0))) return;
    checkRadius("arcTo", radius);
    this.commands.arcTo(x1, y1, x2, y2, radius);
  }

  arc(x: number, y: number, radius: number, start: number, end: number, isAnticlockwise: boolean): void {
    if (!(finite4(x, y, start, end) && finite2(radius, 0))) return;
    checkRadius("arc", radius);
    if (start === 0 && end >= 2 * Math.PI && !isAnticlockwise) this.commands.circle(x, y, radius);
    else this.commands.arc(x, y, radius, start, end, isAnticlockwise);
  }

  ellipse(x: number, y: number, rx: number, ry: number, rotation: number, start: number, end: number, isAnticlockwise: boolean): void {
    if (!(finite4(x, y, rx, ry) && finite4(rotation, start, end, 0))) return;
    checkRadius("ellipse", Math.min(rx, ry));
    this.commands.ellipse(x, y, rx, ry, rotation, start, end, isAnticlockwise);
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (finite4(x, y, width, height)) this.commands.rect(asFloat(x), asFloat(y), asFloat(width), asFloat(height));
  }

  /** `radii` has two numbers for each corner: across and down. */
  roundRect(x: number, y: number, width: number, height: number, radii: number[]): void {
    if (!finite4(x, y, width, height)) return;
    if (radii.length < 2 || radii.length > 8) throw new RangeError(`roundRect takes 1 to 4 radii, not ${radii.length / 2}`);
    for (let index = 0; index < radii.length; index += 2) {
      if (!finite2(radii[index], radii[index + 1])) return;
      if (radii[index] < 0 || radii[index + 1] < 0) throw new RangeError("roundRect: a radius is negative");
    }
    const at = this.commands.roundRect(x, y, width, height, radii.length);
    for (let index = 0; index < radii.length; index++) this.commands.floats[at + index] = asFloat(radii[index]);
  }

  /** Appends all of `other`, tied to where it lies under `current`. */
  private take(other: Path, current: Matrix): void {
    const matrix = new Matrix();
    let start = 0;
    for (let at = 0; at < other.spansLength; at += SPAN) {
      this.commands.append(other.commands, start, other.spans[at]);
      start = other.spans[at];
      other.placeSpan(at, current, matrix);
      this.settle(matrix);
    }
    this.commands.append(other.commands, start, other.commands.length);
    this.settle(current);
  }

  /** Moves to where `other` starts, so that it is not joined to what comes before it. */
  private startAsIn(other: Path): void {
    if (other.commands.length === 0) return;
    const opcode = other.commands.ints[0];
    const numbers = other.commands.floats;
    const x = numbers[1];
    const y = numbers[2];
    if (opcode === Opcode.Circle || opcode === Opcode.Arc) {
      const angle = opcode === Opcode.Arc ? numbers[4] : 0;
      this.moveTo(x + numbers[3] * Math.cos(angle), y + numbers[3] * Math.sin(angle));
    } else if (opcode === Opcode.Ellipse) {
      const across = numbers[3] * Math.cos(numbers[6]);
      const down = numbers[4] * Math.sin(numbers[6]);
      const cos = Math.cos(numbers[5]);
      const sin = Math.sin(numbers[5]);
      this.moveTo(x + across * cos - down * sin, y + across * sin + down * cos);
    } else if (opcode !== Opcode.MoveTo && opcode !== Opcode.Rect && opcode !== Opcode.RoundRect) {
      this.moveTo(x, y);
    }
  }
}
