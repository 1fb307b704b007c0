import { BLACK } from "./color";
import { Filter } from "./filter";
import { Matrix } from "./matrix";
import { Paint } from "./paints";
import { Path } from "./path";

/** The parts of the state, as bits, and those that each kind of drawing depends on. */
export enum Part {
  Transform = 1,
  Alpha = 2,
  Operator = 4,
  Fill = 8,
  Stroke = 16,
  LineWidth = 32,
  LineStyle = 64,
  Shadow = 128,
  Filter = 256,
  Smoothing = 512,
  Clip = 1024,
  All = 2047,
  ForClearing = Transform | Clip,
  ForImages = ForClearing | Alpha | Operator | Shadow | Filter | Smoothing,
  ForFills = ForImages | Fill,
  ForStrokes = ForImages | Stroke | LineWidth | LineStyle,
}

/** The values of `lineCap`, each at its number in a command. */
export const CAPS: string[] = ["butt", "round", "square"];
/** The values of `lineJoin`, likewise. */
export const JOINS: string[] = ["miter", "round", "bevel"];

/** The settings of a line that seldom change. States share one, so it is replaced and never changed. */
export class LineStyle {
  readonly cap: number;
  readonly join: number;
  readonly miterLimit: number;
  readonly dashOffset: number;
  readonly dashes: number[];

  constructor(cap: number, join: number, miterLimit: number, dashOffset: number, dashes: number[]) {
    this.cap = cap;
    this.join = join;
    this.miterLimit = miterLimit;
    this.dashOffset = dashOffset;
    this.dashes = dashes;
  }
}

/** One of a chain of clipping paths. */
export class Clip {
  readonly parent: Clip | null;
  readonly path: Path;
  readonly isEvenOdd: boolean;
  /** How many the chain has, with this one. */
  readonly depth: number;

  constructor(parent: Clip | null, path: Path, isEvenOdd: boolean) {
    this.parent = parent;
    this.path = path;
    this.isEvenOdd = isEvenOdd;
    this.depth = parent === null ? 1 : parent.depth + 1;
  }
}

/** The places in `State.settings`, which holds what only the platform reads. */
export enum Setting {
  Font,
  LetterSpacing,
  WordSpacing,
  FontKerning,
  FontStretch,
  FontVariantCaps,
  TextRendering,
  Lang,
  Direction,
  TextAlign,
  TextBaseline,
  ImageSmoothingQuality,
}

/** What each setting starts as. */
export const DEFAULT_SETTINGS: string[] = [
  "10px sans-serif", "0px", "0px", "auto", "normal", "normal", "auto", "inherit", "inherit", "start", "alphabetic", "low",
];

const DEFAULT_LINE: LineStyle = new LineStyle(0, 0, 10, 0, []);

/** What `save` saves. It is its own transform. A colour is kept both as it was written and packed. */
export class State extends Matrix {
  alpha: number = 1;
  /** Its place in `OPERATORS`, unless it is foreign. */
  operator: number = 0;
  /** What fills, if not the colour. */
  fill: Paint | null = null;
  fillColor: number = BLACK;
  fillText: string = "#000000";
  stroke: Paint | null = null;
  strokeColor: number = BLACK;
  strokeText: string = "#000000";
  lineWidth: number = 1;
  line: LineStyle = DEFAULT_LINE;
  shadowColor: number = 0;
  shadowText: string = "rgba(0, 0, 0, 0)";
  shadowBlur: number = 0;
  shadowX: number = 0;
  shadowY: number = 0;
  filter: Filter | null = null;
  isSmooth: boolean = true;
  clip: Clip | null = null;
  /** States share one, so it is replaced and never changed. */
  settings: string[] = DEFAULT_SETTINGS;
  /** The parts that only the platform can draw with. */
  foreign: number = 0;
  /** The parts that have been set since the `save` that began it. */
  changed: number = 0;

  copy(other: State): void {
    this.a = other.a;
    this.b = other.b;
    this.c = other.c;
    this.d = other.d;
    this.e = other.e;
    this.f = other.f;
    this.alpha = other.alpha;
    this.operator = other.operator;
    this.fill = other.fill;
    this.fillColor = other.fillColor;
    this.fillText = other.fillText;
    this.stroke = other.stroke;
    this.strokeColor = other.strokeColor;
    this.strokeText = other.strokeText;
    this.lineWidth = other.lineWidth;
    this.line = other.line;
    this.shadowColor = other.shadowColor;
    this.shadowText = other.shadowText;
    this.shadowBlur = other.shadowBlur;
    this.shadowX = other.shadowX;
    this.shadowY = other.shadowY;
    this.filter = other.filter;
    this.isSmooth = other.isSmooth;
    this.clip = other.clip;
    this.settings = other.settings;
    this.foreign = other.foreign;
    this.changed = 0;
  }

  /** Whether drawing can show outside its own shape. */
  hasEffects(): boolean {
    return this.filter !== null || (this.shadowColor >>> 24 !== 0 && (this.shadowBlur > 0 || this.shadowX !== 0 || this.shadowY !== 0));
  }
}
