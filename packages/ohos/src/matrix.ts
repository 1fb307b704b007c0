import { LengthMetricsUnit } from "@kit.ArkUI";
import { Matrix } from "../../canvas/src/matrix";
import { scaleOf } from "./units";

/** ArkUI's transform. Its methods change it, and give it back. It starts as the identity. */
export class Matrix2D {
  /** The web's a, b, c and d. */
  scaleX?: number = 1;
  rotateY?: number = 0;
  rotateX?: number = 0;
  scaleY?: number = 1;
  /** In its unit. */
  translateX?: number = 0;
  translateY?: number = 0;
  private readonly unitScale: number;

  constructor(unit?: LengthMetricsUnit) {
    this.unitScale = scaleOf(unit);
  }

  /** Makes it change nothing. */
  identity(): Matrix2D {
    return this.take(new Matrix(), 1);
  }

  /** Makes it undo what it did. One that cannot be undone becomes NaNs. */
  invert(): Matrix2D {
    const m = this.inUnits(1);
    const size = m.a * m.d - m.b * m.c || NaN;
    m.set(m.d / size, -m.b / size, -m.c / size, m.a / size, (m.c * m.f - m.d * m.e) / size, (m.b * m.e - m.a * m.f) / size);
    return this.take(m, 1);
  }

  /** Makes points go through `other` first. */
  multiply(other?: Matrix2D): Matrix2D {
    if (other === undefined) return this;
    const first = other.inUnits(1);
    const m = this.inUnits(1);
    m.multiply(first.a, first.b, first.c, first.d, first.e, first.f);
    return this.take(m, 1);
  }

  /** Makes points first turn clockwise by `angle` radians around (x, y). */
  rotate(angle: number = 0, x: number = 0, y: number = 0): Matrix2D {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const m = this.inUnits(this.unitScale);
    m.multiply(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y);
    return this.take(m, this.unitScale);
  }

  /** Moves points after all else that it does. */
  translate(x: number = 0, y: number = 0): Matrix2D {
    this.translateX = (this.translateX ?? 0) + x;
    this.translateY = (this.translateY ?? 0) + y;
    return this;
  }

  /** Makes points be scaled first. */
  scale(x: number = 1, y: number = 1): Matrix2D {
    const m = this.inUnits(this.unitScale);
    m.multiply(x, 0, 0, y, 0, 0);
    return this.take(m, this.unitScale);
  }

  /** @internal A copy for units of `scale` pixels. */
  inUnits(scale: number): Matrix {
    const ratio = this.unitScale / scale;
    const m = new Matrix();
    m.set(this.scaleX ?? 1, this.rotateY ?? 0, this.rotateX ?? 0, this.scaleY ?? 1, (this.translateX ?? 0) * ratio, (this.translateY ?? 0) * ratio);
    return m;
  }

  /** @internal Becomes `m`, whose units are `scale` pixels. */
  take(m: Matrix, scale: number): Matrix2D {
    this.scaleX = m.a;
    this.rotateY = m.b;
    this.rotateX = m.c;
    this.scaleY = m.d;
    this.translateX = m.e * (scale / this.unitScale);
    this.translateY = m.f * (scale / this.unitScale);
    return this;
  }
}
