// The web's rules for turning a call's arguments into values.

import { Matrix } from "../../canvas/src/matrix";

export function tooFew(method: string, needed: number, given: number): TypeError {
  return new TypeError(`${method} needs ${needed} argument${needed === 1 ? "" : "s"}, but has ${given}`);
}

export function isEvenOdd(rule: unknown): boolean {
  const name = rule === undefined ? "nonzero" : `${rule as string}`;
  if (name !== "nonzero" && name !== "evenodd") throw new TypeError(`"${name}" is not a fill rule: it is "nonzero" or "evenodd"`);
  return name === "evenodd";
}

/** A whole number of 32 bits, with any fraction cut off. */
export function toLong(method: string, value: number): number {
  const whole = Math.trunc(+value);
  if (whole !== (whole | 0)) throw new TypeError(`${method}: ${whole} is not a whole number of 32 bits`);
  return whole | 0;
}

/** The radii of `roundRect`, as two numbers for each. */
export function toRadii(radii: unknown): number[] {
  if (typeof radii === "number") return [radii, radii];
  const isList = typeof radii === "object" && radii !== null && Symbol.iterator in radii;
  const pairs: number[] = [];
  for (const radius of isList ? (radii as Iterable<unknown>) : [radii]) {
    const { x = 0, y = 0 } = typeof radius === "object" || radius === undefined ? ((radius ?? {}) as DOMPointInit) : { x: radius as number, y: radius as number };
    pairs.push(+x, +y);
  }
  return pairs;
}

/** A `DOMMatrix`, or an object with some of its members. */
export function toMatrix(init: DOMMatrix2DInit | null | undefined): Matrix {
  if (init !== undefined && typeof init !== "object" && typeof init !== "function") throw new TypeError("a transform must be a DOMMatrix or an object like one");
  const member = (short: keyof DOMMatrix2DInit, long: keyof DOMMatrix2DInit, usual: number): number => {
    const [first, second] = [init?.[short], init?.[long]].map((value) => (value === undefined ? undefined : +value));
    if (first !== undefined && second !== undefined && first !== second && !(Number.isNaN(first) && Number.isNaN(second))) {
      throw new TypeError(`the ${short} and ${long} of a transform differ`);
    }
    return first ?? second ?? usual;
  };
  const matrix = new Matrix();
  matrix.set(member("a", "m11", 1), member("b", "m12", 0), member("c", "m21", 0), member("d", "m22", 1), member("e", "m41", 0), member("f", "m42", 0));
  return matrix;
}
