/** An affine transform, with the names of `DOMMatrix`. */
export class Matrix {
  a: number = 1;
  b: number = 0;
  c: number = 0;
  d: number = 1;
  e: number = 0;
  f: number = 0;

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  setTo(other: Matrix): void {
    this.set(other.a, other.b, other.c, other.d, other.e, other.f);
  }

  /** Makes points go through another transform first. */
  multiply(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.set(
      this.a * a + this.c * b,
      this.b * a + this.d * b,
      this.a * c + this.c * d,
      this.b * c + this.d * d,
      this.a * e + this.c * f + this.e,
      this.b * e + this.d * f + this.f,
    );
  }
}

const LARGEST_FLOAT: number = 3.4e38;

/** The nearest number that stays finite as a 32-bit float. */
export function asFloat(value: number): number {
  return value > LARGEST_FLOAT ? LARGEST_FLOAT : value < -LARGEST_FLOAT ? -LARGEST_FLOAT : value;
}

/** Whether neither is infinite or NaN. */
export function finite2(a: number, b: number): boolean {
  return a * 0 + b * 0 === 0;
}

/** Whether none is infinite or NaN. */
export function finite4(a: number, b: number, c: number, d: number): boolean {
  return a * 0 + b * 0 + c * 0 + d * 0 === 0;
}
