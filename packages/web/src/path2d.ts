// A `Path2D` cannot be read back, so the global is replaced by a subclass that also notes its calls.

import { Matrix, finite2, finite4 } from "../../canvas/src/matrix";
import { Path } from "../../canvas/src/path";
import { addSvg } from "../../canvas/src/svg";
import { toMatrix, toRadii } from "./arguments";
import { kindOf } from "./native";

const NativePath2D = globalThis.Path2D as typeof Path2D | undefined;

/** One that was made before this package was imported, or in another window. Only the browser can draw it. */
export class ForeignPath extends Path {
  /** Where it lies, if it is a clip. */
  readonly placement = new Matrix();

  constructor(readonly native: Path2D) {
    super(true, 0);
    this.isForeign = true;
  }

  override placed(current: Matrix): Path {
    const copy = new ForeignPath(new Path2D(this.native));
    copy.placement.setTo(current);
    return copy;
  }
}

let notesOf: (value: object) => Path | undefined = () => undefined;

/** The path of a `Path2D`, or undefined for any other value. */
export function pathOf(value: unknown): Path | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const notes = notesOf(value);
  if (notes !== undefined && !notes.isForeign) return notes;
  return kindOf(value) === "Path2D" ? new ForeignPath(value as Path2D) : undefined;
}

type Numbers<Method extends keyof Path2D> = Parameters<Path2D[Method]>;

/** Each call goes first to the browser, which throws if it must. */
export function recordPaths(): void {
  if (NativePath2D === undefined) return;
  const Native = NativePath2D;
  const isNative = Function.prototype[Symbol.hasInstance];

  class Path2D extends Native {
    readonly #notes = new Path(true, 16);

    static {
      notesOf = (value) => (#notes in value ? value.#notes : undefined);
    }

    /** Those that were made earlier are still paths. */
    static override [Symbol.hasInstance](value: unknown): boolean {
      return isNative.call(this === Path2D ? Native : this, value);
    }

    constructor(...values: [path?: globalThis.Path2D | string]) {
      super(...values);
      const other = pathOf(values[0]);
      if (other !== undefined) this.#notes.addPath(other, new Matrix());
      else if (values[0] !== undefined) addSvg(this.#notes, `${values[0] as string}`);
    }

    override addPath(...values: Numbers<"addPath">): void {
      super.addPath(...values);
      const [other, m] = [pathOf(values[0]), toMatrix(values[1])];
      if (other !== undefined && finite4(m.a, m.b, m.c, m.d) && finite2(m.e, m.f)) this.#notes.addPath(other, m);
    }

    override closePath(): void {
      super.closePath();
      this.#notes.closePath();
    }

    override moveTo(...v: Numbers<"moveTo">): void {
      super.moveTo(...v);
      this.#notes.moveTo(+v[0], +v[1]);
    }

    override lineTo(...v: Numbers<"lineTo">): void {
      super.lineTo(...v);
      this.#notes.lineTo(+v[0], +v[1]);
    }

    override quadraticCurveTo(...v: Numbers<"quadraticCurveTo">): void {
      super.quadraticCurveTo(...v);
      this.#notes.quadraticCurveTo(+v[0], +v[1], +v[2], +v[3]);
    }

    override bezierCurveTo(...v: Numbers<"bezierCurveTo">): void {
      super.bezierCurveTo(...v);
      this.#notes.bezierCurveTo(+v[0], +v[1], +v[2], +v[3], +v[4], +v[5]);
    }

    override arcTo(...v: Numbers<"arcTo">): void {
      super.arcTo(...v);
      this.#notes.arcTo(+v[0], +v[1], +v[2], +v[3], +v[4]);
    }

    override arc(...v: Numbers<"arc">): void {
      super.arc(...v);
      this.#notes.arc(+v[0], +v[1], +v[2], +v[3], +v[4], !!v[5]);
    }

    override ellipse(...v: Numbers<"ellipse">): void {
      super.ellipse(...v);
      this.#notes.ellipse(+v[0], +v[1], +v[2], +v[3], +v[4], +v[5], +v[6], !!v[7]);
    }

    override rect(...v: Numbers<"rect">): void {
      super.rect(...v);
      this.#notes.rect(+v[0], +v[1], +v[2], +v[3]);
    }

    override roundRect(...v: [x: number, y: number, w: number, h: number, radii?: unknown]): void {
      const radii = toRadii(v[4]);
      // An iterator can be read only once.
      if (v.length > 4) v[4] = Array.from({ length: radii.length / 2 }, (_, index) => ({ x: radii[2 * index], y: radii[2 * index + 1] }));
      super.roundRect(...(v as Numbers<"roundRect">));
      this.#notes.roundRect(+v[0], +v[1], +v[2], +v[3], radii);
    }
  }

  globalThis.Path2D = Object.defineProperty(Path2D, "name", { value: "Path2D" });
}
