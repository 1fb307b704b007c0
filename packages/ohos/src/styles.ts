// The half of a context that holds state: saves, the transform and the styles.

import { OPERATORS } from "../../canvas/src/commands";
import { Context } from "../../canvas/src/context";
import { GradientKind } from "../../canvas/src/paints";
import { CAPS, JOINS, Part, Setting } from "../../canvas/src/state";
import { colorOf, fromNumber, knownColors, toNumber } from "./color";
import { BASELINES } from "./commands";
import { fontOf } from "./font";
import { ImageBitmap } from "./images";
import { Matrix2D } from "./matrix";
import { CanvasGradient, CanvasPattern, outerOf, paintOf } from "./paints";
import { CanvasPath } from "./path";
import { Surface } from "./surface";
import { Density, parseLength } from "./units";

// An interpreter looks up an enum's member at each use.
const TRANSFORM: number = Part.Transform;
const TURNED: number = Part.Transform | Part.Shadow;
const ALPHA: number = Part.Alpha;
const OPERATOR: number = Part.Operator;
const FILL: number = Part.Fill;
const STROKE: number = Part.Stroke;
const LINE_WIDTH: number = Part.LineWidth;

/** ArkUI's `lighter` keeps the lighter of two colours. The web's adds them, as CSS's `plus-lighter` does. */
const OPERATOR_NAMES: string[] = OPERATORS.map((name: string) => name === "lighter" ? "plus-lighter" : name === "lighten" ? "lighter" : name);
const operators: Map<string, number> = new Map<string, number>([["lighten", OPERATORS.indexOf("lighten")]]);
OPERATOR_NAMES.forEach((name: string, index: number) => operators.set(name, index));

const ALIGNMENTS: string[] = ["left", "right", "center", "start", "end"];
const QUALITIES: string[] = ["low", "medium", "high"];
const FILTER_LENGTH: RegExp = new RegExp("([\\d.]+)(vp|rem)", "g");

/** How a context draws. */
export class RenderingContextSettings {
  /** Curves and slopes are always smooth. Without this, upright rectangles and images are put on whole pixels. */
  antialias?: boolean;

  constructor(antialias?: boolean) {
    this.antialias = antialias ?? false;
  }
}

/** Lengths are in the context's unit, unless they are said to be px. */
export class CanvasStyles extends CanvasPath {
  /** @internal */
  readonly surface: Surface;
  protected readonly core: Context;

  /** @internal */
  constructor(surface: Surface) {
    super(surface.path);
    this.surface = surface;
    this.core = surface.context;
  }

  /** Pushes the styles, the transform and the clip. */
  save(): void {
    this.core.save();
  }

  /** Returns to the state of the matching `save`. */
  restore(): void {
    const core = this.core;
    const isSmooth = core.state.isSmooth;
    core.restore();
    // ArkUI does not save this.
    if (core.state.isSmooth !== isSmooth) core.setSmoothing(isSmooth);
  }

  /** Moves the origin. */
  translate(x: number, y: number): void {
    if (x * 0 + y * 0 !== 0) return;
    const core = this.core;
    const state = core.state;
    state.e += state.a * x + state.c * y;
    state.f += state.b * x + state.d * y;
    state.changed |= TRANSFORM;
    core.dirty |= TRANSFORM;
  }

  /** Scales what is drawn. */
  scale(x: number, y: number): void {
    this.transform(x, 0, 0, y, 0, 0);
  }

  /** Turns what is drawn clockwise, in radians. */
  rotate(angle: number): void {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    this.transform(cos, sin, -sin, cos, 0, 0);
  }

  /** Makes what is drawn go through another transform first. */
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (a * 0 + b * 0 + c * 0 + d * 0 + e * 0 + f * 0 !== 0) return;
    const core = this.core;
    const state = core.state;
    const oldA = state.a;
    const oldB = state.b;
    const oldC = state.c;
    const oldD = state.d;
    state.a = oldA * a + oldC * b;
    state.b = oldB * a + oldD * b;
    state.c = oldA * c + oldC * d;
    state.d = oldB * c + oldD * d;
    state.e += oldA * e + oldC * f;
    state.f += oldB * e + oldD * f;
    const parts = state.shadowColor === 0 ? TRANSFORM : TURNED;
    state.changed |= parts;
    core.dirty |= parts;
  }

  /** Replaces the transform. With no argument, it resets it. */
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  setTransform(transform?: Matrix2D): void;
  setTransform(a?: number | Matrix2D, b: number = NaN, c: number = NaN, d: number = NaN, e: number = NaN, f: number = NaN): void {
    if (typeof a === "number") {
      if (a * 0 + b * 0 + c * 0 + d * 0 + e * 0 + f * 0 !== 0) return;
      this.core.state.set(1, 0, 0, 1, 0, 0);
      this.transform(a, b, c, d, e, f);
    } else {
      const m = (a ?? new Matrix2D()).inUnits(this.surface.recorder.scale);
      this.setTransform(m.a, m.b, m.c, m.d, m.e, m.f);
    }
  }

  /** Returns to no transform. */
  resetTransform(): void {
    this.setTransform(1, 0, 0, 1, 0, 0);
  }

  /** A copy of the transform, in vp. */
  getTransform(): Matrix2D {
    return new Matrix2D().take(this.core.state, this.surface.recorder.scale);
  }

  /** A colour, in which eight hex digits or a number are `AARRGGBB`, or a gradient or a pattern. */
  get fillStyle(): string | number | CanvasGradient | CanvasPattern {
    const state = this.core.state;
    return state.fill === null ? state.fillText || toNumber(state.fillColor) : outerOf(state.fill);
  }

  set fillStyle(style: string | number | CanvasGradient | CanvasPattern) {
    const core = this.core;
    const state = core.state;
    if (style === state.fillText) return;
    const color = typeof style === "string" ? knownColors.get(style) ?? colorOf(style) : typeof style === "number" ? fromNumber(style) : NaN;
    if (color * 0 !== 0) {
      const paint = paintOf(style);
      if (paint !== null) core.setFillPaint(paint);
      return;
    }
    state.fill = null;
    state.fillColor = color;
    state.fillText = typeof style === "string" ? style : "";
    state.changed |= FILL;
    core.dirty |= FILL;
  }

  /** As `fillStyle`, for lines. */
  get strokeStyle(): string | number | CanvasGradient | CanvasPattern {
    const state = this.core.state;
    return state.stroke === null ? state.strokeText || toNumber(state.strokeColor) : outerOf(state.stroke);
  }

  set strokeStyle(style: string | number | CanvasGradient | CanvasPattern) {
    const core = this.core;
    const state = core.state;
    if (style === state.strokeText) return;
    const color = typeof style === "string" ? knownColors.get(style) ?? colorOf(style) : typeof style === "number" ? fromNumber(style) : NaN;
    if (color * 0 !== 0) {
      const paint = paintOf(style);
      if (paint !== null) core.setStrokePaint(paint);
      return;
    }
    state.stroke = null;
    state.strokeColor = color;
    state.strokeText = typeof style === "string" ? style : "";
    state.changed |= STROKE;
    core.dirty |= STROKE;
  }

  /** The opacity of all drawing, which is clamped to the range from 0 to 1. */
  get globalAlpha(): number {
    return this.core.state.alpha;
  }

  set globalAlpha(alpha: number) {
    const core = this.core;
    const state = core.state;
    if (alpha === state.alpha || alpha * 0 !== 0) return;
    state.alpha = alpha > 1 ? 1 : alpha > 0 ? alpha : 0;
    state.changed |= ALPHA;
    core.dirty |= ALPHA;
  }

  /** How drawing meets what is there. As in ArkUI, `lighter` keeps the lighter colour: `plus-lighter` adds them. */
  get globalCompositeOperation(): string {
    return OPERATOR_NAMES[this.core.state.operator];
  }

  set globalCompositeOperation(name: string) {
    const core = this.core;
    const state = core.state;
    const operator = operators.get(name) ?? 0;
    if (operator === state.operator) return;
    state.operator = operator;
    state.changed |= OPERATOR;
    core.dirty |= OPERATOR;
  }

  /** It starts as 1 px, which is also what 0 stands for. */
  get lineWidth(): number {
    return this.core.state.lineWidth;
  }

  set lineWidth(width: number) {
    const core = this.core;
    const state = core.state;
    if (width === state.lineWidth || width === Infinity) return;
    state.lineWidth = width > 0 ? width : 1 / this.surface.recorder.scale;
    state.changed |= LINE_WIDTH;
    core.dirty |= LINE_WIDTH;
  }

  /** The shape of a line's ends. */
  get lineCap(): CanvasLineCap {
    return CAPS[this.core.state.line.cap] as CanvasLineCap;
  }

  set lineCap(name: CanvasLineCap) {
    this.core.setLineCap(CAPS.includes(name) ? name : "butt");
  }

  /** The shape of a line's corners. */
  get lineJoin(): CanvasLineJoin {
    return JOINS[this.core.state.line.join] as CanvasLineJoin;
  }

  set lineJoin(name: CanvasLineJoin) {
    this.core.setLineJoin(JOINS.includes(name) ? name : "miter");
  }

  /** The longest mitre, in line widths. */
  get miterLimit(): number {
    return this.core.state.line.miterLimit;
  }

  set miterLimit(limit: number) {
    this.core.setMiterLimit(limit > 0 ? limit : 10);
  }

  /** How far into its dashes a line starts. */
  get lineDashOffset(): number {
    return this.core.state.line.dashOffset;
  }

  set lineDashOffset(offset: number) {
    this.core.setLineDashOffset(offset);
  }

  /** Sets the lengths of dashes and gaps, in turn. */
  setLineDash(segments: number[]): void {
    this.core.setLineDash(Array.isArray(segments) ? Array.from(segments) : []);
  }

  /** A copy of those. */
  getLineDash(): number[] {
    return this.core.state.line.dashes.slice();
  }

  /** It starts as transparent. */
  get shadowColor(): string {
    return this.core.state.shadowText;
  }

  set shadowColor(text: string) {
    const state = this.core.state;
    const color = typeof text !== "string" || text === state.shadowText ? NaN : text === "" ? 0 : colorOf(text);
    if (Number.isNaN(color)) return;
    state.shadowColor = color;
    state.shadowText = text;
    state.changed |= Part.Shadow;
    this.core.dirty |= Part.Shadow;
  }

  /** In px. */
  get shadowBlur(): number {
    return this.core.state.shadowBlur;
  }

  set shadowBlur(blur: number) {
    this.core.setShadowBlur(blur > 0 ? blur : 0);
  }

  /** It goes through the transform, as the blur does. */
  get shadowOffsetX(): number {
    return this.core.state.shadowX;
  }

  set shadowOffsetX(x: number) {
    this.core.setShadowOffset(x, this.core.state.shadowY);
  }

  /** Likewise. */
  get shadowOffsetY(): number {
    return this.core.state.shadowY;
  }

  set shadowOffsetY(y: number) {
    this.core.setShadowOffset(this.core.state.shadowX, y);
  }

  /** The filter functions of CSS, with lengths in px, vp or rem. It reads back in px. */
  get filter(): string {
    return this.core.state.filter?.text ?? "none";
  }

  set filter(text: string) {
    const inPixels = (_: string, amount: string, unit: string): string => `${Number(amount) * (unit === "vp" ? Density.get() : 15)}px`;
    if (typeof text === "string") this.core.setFilter(text.replace(FILTER_LENGTH, inPixels));
  }

  /** Whether scaled images are smoothed. */
  get imageSmoothingEnabled(): boolean {
    return this.core.state.isSmooth;
  }

  set imageSmoothingEnabled(isSmooth: boolean) {
    this.core.setSmoothing(isSmooth !== false);
  }

  /** It changes nothing: images are always filtered well. */
  get imageSmoothingQuality(): ImageSmoothingQuality {
    return this.core.state.settings[Setting.ImageSmoothingQuality] as ImageSmoothingQuality;
  }

  set imageSmoothingQuality(quality: ImageSmoothingQuality) {
    if (QUALITIES.includes(quality)) this.core.setSetting(Setting.ImageSmoothingQuality, quality);
  }

  /** A style, a weight, a size in px or vp, and a family, in any order. It starts as `14px sans-serif`. */
  get font(): string {
    return this.core.state.settings[Setting.Font];
  }

  set font(text: string) {
    if (typeof text === "string") this.core.setSetting(Setting.Font, fontOf(text, this.core.state.settings[Setting.Font]).text);
  }

  /** What is added after each letter, such as `2px`, `1vp` or `1`. */
  get letterSpacing(): string {
    return this.core.state.settings[Setting.LetterSpacing];
  }

  set letterSpacing(text: string) {
    const pixels = parseLength(`${text}`, this.surface.recorder.scale);
    this.core.setSetting(Setting.LetterSpacing, `${Number.isFinite(pixels) ? pixels : 0}px`);
  }

  /** Which point along a text its x is. It starts as `left`. */
  get textAlign(): CanvasTextAlign {
    return this.core.state.settings[Setting.TextAlign] as CanvasTextAlign;
  }

  set textAlign(name: CanvasTextAlign) {
    if (ALIGNMENTS.includes(name)) this.core.setSetting(Setting.TextAlign, name);
  }

  /** Which height of a text its y is. */
  get textBaseline(): CanvasTextBaseline {
    return this.core.state.settings[Setting.TextBaseline] as CanvasTextBaseline;
  }

  set textBaseline(name: CanvasTextBaseline) {
    this.core.setSetting(Setting.TextBaseline, BASELINES.includes(name) ? name : "alphabetic");
  }

  /** The direction of text. `inherit` is left to right. */
  get direction(): CanvasDirection {
    return this.core.state.settings[Setting.Direction] as CanvasDirection;
  }

  set direction(name: CanvasDirection) {
    this.core.setSetting(Setting.Direction, name === "rtl" || name === "inherit" ? name : "ltr");
  }

  /** A gradient along a line. */
  createLinearGradient(x0: number, y0: number, x1: number, y1: number): CanvasGradient {
    return new CanvasGradient(GradientKind.Linear, x0, y0, x1, y1, 0, 0);
  }

  /** A gradient from one circle to another. */
  createRadialGradient(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number): CanvasGradient {
    return new CanvasGradient(GradientKind.Radial, x0, y0, r0, x1, y1, r1);
  }

  /** A gradient around (x, y), clockwise from `startAngle` radians. */
  createConicGradient(startAngle: number, x: number, y: number): CanvasGradient {
    return new CanvasGradient(GradientKind.Conic, startAngle, x, y, 0, 0, 0);
  }

  /** A pattern with one of the image's pixels to each px, or null if the image is empty. */
  createPattern(image: ImageBitmap, repetition: string | null): CanvasPattern | null {
    return image?.picture ? new CanvasPattern(image.picture, repetition) : null;
  }
}
