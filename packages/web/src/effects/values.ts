// The kinds of value that the keys of an effect share. y is down, and angles run clockwise from +x.

/** One value, or two for each particle to draw its own between. */
export type NumberRange = number | [least: number, most: number];
/** In a 3D effect it may have a z. */
export type Point = [x: number, y: number, z?: number];
/** Any CSS colour, or channels from 0 to 1, each of which is 1 if it is left out. */
export type ParticleColor = string | { r?: NumberRange; g?: NumberRange; b?: NumberRange; a?: NumberRange };
/** How a curve goes from one value to the next. */
export type Ease = "linear" | "step" | `${"sine" | "quad" | "cubic" | "quart" | "expo" | "circ" | "back" | "elastic" | "bounce"}-${"in" | "out" | "in-out"}`;
/** Values from birth to death, evenly spaced unless `at` gives each its place from 0 to 1. */
export type Curve<Value = NumberRange> = Value[] | { values: Value[]; at?: number[]; ease?: Ease | Ease[] };
/** Where a list is taken, one alone will do. */
export type OneOrMany<Item> = Item | Item[];
