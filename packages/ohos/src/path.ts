// Paths. ArkTS is often interpreted, where a call costs as much as the rest of a method, so the most
// used methods write their own words.

import { LengthMetricsUnit } from "@kit.ArkUI";
import { Commands, Opcode } from "../../canvas/src/commands";
import { Matrix, finite2, finite4 } from "../../canvas/src/matrix";
import { Path } from "../../canvas/src/path";
import { addSvg } from "../../canvas/src/svg";
import { Matrix2D } from "./matrix";
import { scaleOf } from "./units";

const MOVE_TO: number = Opcode.MoveTo;
const LINE_TO: number = Opcode.LineTo;
const CIRCLE: number = Opcode.Circle;
const TURN: number = 2 * Math.PI;

/** The methods that build a path. A call with a NaN, an infinity or a negative radius adds nothing. */
export class CanvasPath {
  /** @internal */
  readonly path: Path;
  protected readonly pathWords: Commands;

  /** @internal */
  constructor(path: Path) {
    this.path = path;
    this.pathWords = path.commands;
  }

  /** Starts a subpath. */
  moveTo(x: number, y: number): void {
    if (x * 0 + y * 0 !== 0) return;
    const words = this.pathWords;
    const at = words.length;
    if (at + 3 > words.capacity) words.makeRoom(3);
    const floats = words.floats;
    words.length = at + 3;
    words.ints[at] = MOVE_TO;
    floats[at + 1] = x;
    floats[at + 2] = y;
  }

  /** Adds a line. */
  lineTo(x: number, y: number): void {
    if (x * 0 + y * 0 !== 0) return;
    const words = this.pathWords;
    const at = words.length;
    if (at + 3 > words.capacity) words.makeRoom(3);
    const floats = words.floats;
    words.length = at + 3;
    words.ints[at] = LINE_TO;
    floats[at + 1] = x;
    floats[at + 2] = y;
  }

  /** Adds an arc of a circle. Angles are radians, clockwise from +x. */
  arc(x: number, y: number, radius: number, startAngle: number, endAngle: number, counterclockwise?: boolean): void {
    if (radius < 0 || (x + y + radius + startAngle + endAngle) * 0 !== 0) return;
    const words = this.pathWords;
    if (startAngle !== 0 || endAngle < TURN || counterclockwise === true) {
      words.arc(x, y, radius, startAngle, endAngle, counterclockwise === true);
      return;
    }
    const at = words.length;
    if (at + 4 > words.capacity) words.makeRoom(4);
    const floats = words.floats;
    words.length = at + 4;
    words.ints[at] = CIRCLE;
    floats[at + 1] = x;
    floats[at + 2] = y;
    floats[at + 3] = radius;
  }

  /** Rounds the corner at (x1, y1) on the way to (x2, y2). */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    if (radius >= 0) this.path.arcTo(x1, y1, x2, y2, radius);
  }

  /** Adds an arc of an ellipse. Angles are radians. */
  ellipse(
    x: number, y: number, radiusX: number, radiusY: number, rotation: number, startAngle: number, endAngle: number, counterclockwise?: boolean,
  ): void {
    if (radiusX >= 0 && radiusY >= 0) this.path.ellipse(x, y, radiusX, radiusY, rotation, startAngle, endAngle, counterclockwise === true);
  }

  /** Adds a curve with one control point. */
  quadraticCurveTo(cpx: number, cpy: number, x: number, y: number): void {
    this.path.quadraticCurveTo(cpx, cpy, x, y);
  }

  /** Adds a curve with two control points. */
  bezierCurveTo(cp1x: number, cp1y: number, cp2x: number, cp2y: number, x: number, y: number): void {
    this.path.bezierCurveTo(cp1x, cp1y, cp2x, cp2y, x, y);
  }

  /** Adds a rectangle. */
  rect(x: number, y: number, w: number, h: number): void {
    this.path.rect(x, y, w, h);
  }

  /** Adds a rectangle with one to four corner radii, clockwise from the top left. A negative one throws. */
  roundRect(x: number, y: number, w: number, h: number, radii: number | number[] = 0): void {
    this.path.roundRect(x, y, w, h, typeof radii === "number" ? [radii, radii] : radii.flatMap((radius: number) => [radius, radius]));
  }

  /** Closes the subpath. */
  closePath(): void {
    if (this.pathWords.length > 0) this.pathWords.closePath();
  }

  /** @internal By default `ForEach` keys an item by its JSON, which must not be circular or change. That of the system's classes is constant. */
  toJSON(): object {
    return new Object();
  }
}

/** A path that can be kept, and drawn on any context. */
export class Path2D extends CanvasPath {
  private readonly unitScale: number;

  /** Empty, a copy, or from SVG path data. As in ArkUI, that data is in px whatever the unit. */
  constructor(source?: Path2D | string | LengthMetricsUnit, unit?: LengthMetricsUnit) {
    super(new Path(true, 16));
    this.unitScale = scaleOf(typeof source === "number" ? source : unit);
    if (source instanceof Path2D) {
      this.addPath(source);
    } else if (typeof source === "string") {
      const svg = new Path(true, 16);
      addSvg(svg, source);
      this.path.addPath(svg, scaling(1 / this.unitScale));
    }
  }

  /** Adds the subpaths of `path`, through `transform`. */
  addPath(path: Path2D, transform?: Matrix2D): void {
    const m = transform?.inUnits(this.unitScale) ?? new Matrix();
    if (finite4(m.a, m.b, m.c, m.d) && finite2(m.e, m.f)) this.path.addPath(path.inUnits(this.unitScale), m);
  }

  /** @internal Its path in units of `scale` pixels. */
  inUnits(scale: number): Path {
    if (scale === this.unitScale) return this.path;
    const path = new Path(true, this.pathWords.length);
    path.addPath(this.path, scaling(this.unitScale / scale));
    return path;
  }
}

function scaling(factor: number): Matrix {
  const matrix = new Matrix();
  matrix.set(factor, 0, 0, factor, 0, 0);
  return matrix;
}
