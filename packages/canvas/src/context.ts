import { ColorReader, lastingText, parseColor } from "./color";
import { OPERATORS } from "./commands";
import { Filter, parseFilter } from "./filter";
import { finite2, finite4 } from "./matrix";
import { Paint } from "./paints";
import { Path } from "./path";
import { CAPS, Clip, JOINS, LineStyle, Part, Setting, State } from "./state";

/** Further saves are counted, so that restores still pair up. */
const MOST_SAVES: number = 65536;
/** The engine takes any further clip as its bounding box. */
const MOST_CLIPS: number = 1024;
const MOST_FILTERS_REMEMBERED: number = 256;
/** The one operator that the engine lacks. */
const CLEAR: number = -1;

/** What a context asks of its platform. */
export interface Platform extends ColorReader {
  /** Whether it can apply a filter that the engine cannot. */
  hasFilter(text: string): boolean;
}

const operators: Map<string, number> = new Map<string, number>();
OPERATORS.forEach((name: string, index: number) => operators.set(name, index));
operators.set("normal", 0).set("clear", CLEAR);
const filters: Map<string, Filter> = new Map<string, Filter>();

/** The name of a state's operator. */
export function operatorName(state: State): string {
  return state.operator === CLEAR ? "clear" : OPERATORS[state.operator];
}

/** The state and the path of a 2D context, with the web's rules for changing them. It sends nothing. */
export class Context {
  state: State = new State();
  readonly path: Path = new Path(false, 16);
  /** The parts of the state that the engine may not have. */
  dirty: number = Part.All;
  private readonly platform: Platform;
  /** Those above `depth` are kept for their memory. */
  private states: State[] = [this.state];
  private depth: number = 0;
  private droppedSaves: number = 0;

  constructor(platform: Platform) {
    this.platform = platform;
  }

  save(): void {
    if (this.depth + 1 === this.states.length) {
      if (this.depth === MOST_SAVES) {
        this.droppedSaves++;
        return;
      }
      this.states.push(new State());
    }
    const next = this.states[++this.depth];
    next.copy(this.state);
    this.state = next;
  }

  restore(): void {
    if (this.droppedSaves > 0) {
      this.droppedSaves--;
    } else if (this.depth > 0) {
      if ((this.state.changed & Part.Transform) !== 0) this.path.settle(this.state);
      this.dirty |= this.state.changed;
      this.state = this.states[--this.depth];
    }
  }

  /** Forgets the path and the saves, and returns to the default state. */
  reset(): void {
    this.state = new State();
    this.states = [this.state];
    this.depth = 0;
    this.droppedSaves = 0;
    this.dirty = Part.All;
    this.path.clear();
  }

  translate(x: number, y: number): void {
    if (!finite2(x, y)) return;
    const state = this.beforeTransform();
    state.e += state.a * x + state.c * y;
    state.f += state.b * x + state.d * y;
  }

  scale(x: number, y: number): void {
    if (!finite2(x, y)) return;
    const state = this.beforeTransform();
    state.a *= x;
    state.b *= x;
    state.c *= y;
    state.d *= y;
  }

  rotate(angle: number): void {
    if (!finite2(angle, 0)) return;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    this.beforeTransform().multiply(cos, sin, -sin, cos, 0, 0);
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (finite4(a, b, c, d) && finite2(e, f)) this.beforeTransform().multiply(a, b, c, d, e, f);
  }

  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (finite4(a, b, c, d) && finite2(e, f)) this.beforeTransform().set(a, b, c, d, e, f);
  }

  /** `path` must not change afterward: see `Path.placed`. */
  clip(path: Path, isEvenOdd: boolean): void {
    const clip = new Clip(this.state.clip, path, isEvenOdd);
    const state = this.change(Part.Clip);
    state.clip = clip;
    if (path.isForeign || clip.depth > MOST_CLIPS) state.foreign |= Part.Clip;
  }

  setAlpha(alpha: number): void {
    if (alpha >= 0 && alpha <= 1 && alpha !== this.state.alpha) this.change(Part.Alpha).alpha = alpha;
  }

  setOperator(name: string): void {
    const operator = operators.get(name);
    if (operator !== undefined && operator !== this.state.operator) this.changeTo(Part.Operator, operator === CLEAR).operator = operator;
  }

  setFillColor(text: string): void {
    if (text === this.state.fillText) return;
    const color = parseColor(text, this.platform);
    if (Number.isNaN(color)) return;
    const state = this.changeTo(Part.Fill, false);
    state.fill = null;
    state.fillColor = color;
    state.fillText = lastingText(text, color);
  }

  setFillPaint(paint: Paint): void {
    const state = this.changeTo(Part.Fill, paint.isForeign);
    state.fill = paint;
    state.fillText = "";
  }

  setStrokeColor(text: string): void {
    if (text === this.state.strokeText) return;
    const color = parseColor(text, this.platform);
    if (Number.isNaN(color)) return;
    const state = this.changeTo(Part.Stroke, false);
    state.stroke = null;
    state.strokeColor = color;
    state.strokeText = lastingText(text, color);
  }

  setStrokePaint(paint: Paint): void {
    const state = this.changeTo(Part.Stroke, paint.isForeign);
    state.stroke = paint;
    state.strokeText = "";
  }

  setLineWidth(width: number): void {
    if (width > 0 && width < Infinity && width !== this.state.lineWidth) this.change(Part.LineWidth).lineWidth = width;
  }

  setLineCap(name: string): void {
    const line = this.state.line;
    if (CAPS.includes(name)) this.setLine(CAPS.indexOf(name), line.join, line.miterLimit, line.dashOffset, line.dashes);
  }

  setLineJoin(name: string): void {
    const line = this.state.line;
    if (JOINS.includes(name)) this.setLine(line.cap, JOINS.indexOf(name), line.miterLimit, line.dashOffset, line.dashes);
  }

  setMiterLimit(limit: number): void {
    const line = this.state.line;
    if (limit > 0 && limit < Infinity) this.setLine(line.cap, line.join, limit, line.dashOffset, line.dashes);
  }

  setLineDashOffset(offset: number): void {
    const line = this.state.line;
    if (finite2(offset, 0)) this.setLine(line.cap, line.join, line.miterLimit, offset, line.dashes);
  }

  /** It keeps `lengths`. */
  setLineDash(lengths: number[]): void {
    const line = this.state.line;
    if (lengths.length + line.dashes.length > 0 && lengths.every((length: number) => length >= 0 && length < Infinity)) {
      this.setLine(line.cap, line.join, line.miterLimit, line.dashOffset, lengths.length % 2 === 0 ? lengths : lengths.concat(lengths));
    }
  }

  setShadowColor(text: string): void {
    if (text === this.state.shadowText) return;
    const color = parseColor(text, this.platform);
    if (Number.isNaN(color)) return;
    const state = this.change(Part.Shadow);
    state.shadowColor = color;
    state.shadowText = lastingText(text, color);
  }

  setShadowBlur(blur: number): void {
    if (blur >= 0 && blur < Infinity && blur !== this.state.shadowBlur) this.change(Part.Shadow).shadowBlur = blur;
  }

  setShadowOffset(x: number, y: number): void {
    if (!finite2(x, y) || (x === this.state.shadowX && y === this.state.shadowY)) return;
    const state = this.change(Part.Shadow);
    state.shadowX = x;
    state.shadowY = y;
  }

  setFilter(text: string): void {
    if (text === "none") {
      if (this.state.filter !== null) this.changeTo(Part.Filter, false).filter = null;
      return;
    }
    let filter = filters.get(text) ?? parseFilter(text, this.platform);
    if (filter === null) {
      if (!this.platform.hasFilter(text)) return;
      filter = new Filter(text);
      filter.isForeign = true;
    }
    if (filters.size >= MOST_FILTERS_REMEMBERED) filters.clear();
    filters.set(text, filter);
    if (filter !== this.state.filter) this.changeTo(Part.Filter, filter.isForeign).filter = filter;
  }

  setSmoothing(isSmooth: boolean): void {
    if (isSmooth !== this.state.isSmooth) this.change(Part.Smoothing).isSmooth = isSmooth;
  }

  /** The platform has checked the value. */
  setSetting(setting: Setting, value: string): void {
    if (value === this.state.settings[setting]) return;
    const settings = this.state.settings.slice();
    settings[setting] = value;
    this.state.settings = settings;
  }

  private setLine(cap: number, join: number, miterLimit: number, dashOffset: number, dashes: number[]): void {
    const line = this.state.line;
    if (cap !== line.cap || join !== line.join || miterLimit !== line.miterLimit || dashOffset !== line.dashOffset || dashes !== line.dashes) {
      this.change(Part.LineStyle).line = new LineStyle(cap, join, miterLimit, dashOffset, dashes);
    }
  }

  private beforeTransform(): State {
    this.path.settle(this.state);
    return this.change(Part.Transform);
  }

  private change(part: Part): State {
    const state = this.state;
    this.dirty |= part;
    state.changed |= part;
    return state;
  }

  private changeTo(part: Part, isForeign: boolean): State {
    const state = this.change(part);
    state.foreign = isForeign ? state.foreign | part : state.foreign & ~part;
    return state;
  }
}
