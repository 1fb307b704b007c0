// The transforms and pens that text is rasterised with.
//
// Text that stands still is rasterised through its very transform, and so is the browser's to the
// pixel. Text that turns or grows would need that in every frame, so it is resampled from a few sizes.

import type { Matrix } from "../../../canvas/src/matrix";
import type { LineStyle, State } from "../../../canvas/src/state";
import { engine } from "../engine";

/** How many new transforms a face takes on trust, until it has met none for `CALM_FRAMES`. */
const [TRUSTED, CALM_FRAMES] = [32, 30];
const MOST_LOOKS = 96;
const MOST_REFUSALS = 256;

let numbers = 0;

export class Look {
  readonly number = numbers++;
  #shadows: Map<number, Look> | null = null;

  /** The pen's width is 0 for a fill. With a `blur`, as in `shadowBlur`, it is the look of a shadow. */
  constructor(
    readonly a: number, readonly b: number, readonly c: number, readonly d: number,
    readonly penWidth: number, readonly pen: LineStyle, readonly isExact: boolean, readonly blur = 0,
  ) {}

  /** That of its shadow. A blur that is not whole may be animated, so it is kept to twelve steps an octave. */
  blurred(wanted: number): Look {
    if (wanted < 0.25) return this;
    const blur = Number.isInteger(wanted) ? wanted : 2 ** (Math.round(12 * Math.log2(wanted)) / 12);
    let look = (this.#shadows ??= new Map<number, Look>()).get(blur);
    if (look === undefined) this.#shadows.set(blur, (look = new Look(this.a, this.b, this.c, this.d, this.penWidth, this.pen, true, blur)));
    return look;
  }
}

/** Those of one face. */
export class Looks {
  #exact: Look[] = [];
  #resampled: Look[] = [];
  #trust = TRUSTED;
  #lastNewIn = 0;
  /** The frame in which each transform was last refused, by a sum of its numbers. */
  readonly #refused = new Map<number, number>();

  /** `m` leads from the font's pixels to the device's. */
  find(m: Matrix, state: State, isStroked: boolean): Look {
    const [width, pen] = [isStroked ? state.lineWidth : 0, state.line];
    const known = search(this.#exact, m.a, m.b, m.c, m.d, width, pen);
    if (known !== undefined) return known;
    if (this.#isSteady(m.a + 3.1 * m.b + 7.3 * m.c + 13.7 * m.d + 0.37 * width)) {
      if (this.#exact.length >= MOST_LOOKS) this.#exact = this.#exact.slice(MOST_LOOKS / 2);
      return add(this.#exact, new Look(m.a, m.b, m.c, m.d, width, pen, true));
    }
    const across = largerSize(Math.sqrt(m.a * m.a + m.b * m.b));
    const down = largerSize(Math.sqrt(m.c * m.c + m.d * m.d));
    // A pen is kept to a quarter of a pixel, since its width may be animated too.
    const rounded = isStroked ? Math.max(Math.round(4 * across * width), 1) / (4 * across) : 0;
    if (this.#resampled.length >= MOST_LOOKS) this.#resampled = [];
    return search(this.#resampled, across, 0, 0, down, rounded, pen) ?? add(this.#resampled, new Look(across, 0, 0, down, rounded, pen, false));
  }

  #isSteady(key: number): boolean {
    const { frame } = engine.residency;
    if (frame - this.#lastNewIn > CALM_FRAMES) this.#trust = TRUSTED;
    this.#lastNewIn = frame;
    if (this.#trust > 0) return this.#trust-- > 0;
    const before = this.#refused.get(key);
    if (before !== undefined) return before < frame && this.#refused.delete(key) && frame - before <= 2 && this.#exact.length < MOST_LOOKS;
    if (this.#refused.size >= MOST_REFUSALS) this.#refused.clear();
    this.#refused.set(key, frame);
    return false;
  }
}

function add(looks: Look[], look: Look): Look {
  looks.push(look);
  return look;
}

function search(looks: Look[], a: number, b: number, c: number, d: number, width: number, pen: LineStyle): Look | undefined {
  for (let index = looks.length - 1; index >= 0; index--) {
    const look = looks[index];
    if (look.a !== a || look.b !== b || look.c !== c || look.d !== d || look.penWidth !== width) continue;
    if (width === 0 || (look.pen.join === pen.join && look.pen.miterLimit === pen.miterLimit)) return look;
  }
  return undefined;
}

/** One of three sizes an octave, from 1.5 to 1.9 times `scale`: sharp when resampled, and not yet halved. */
function largerSize(scale: number): number {
  return 2 ** (Math.ceil(3 * Math.log2(1.5 * scale)) / 3);
}
