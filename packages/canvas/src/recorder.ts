import { Commands } from "./commands";
import { Context } from "./context";
import { Matrix, asFloat } from "./matrix";
import { Path, SPAN } from "./path";
import { Clip, Part, State } from "./state";

/** Draws shapes in a context's present state. The numbers are finite. */
export interface Painter {
  fill(path: Path, isEvenOdd: boolean): void;
  stroke(path: Path): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  strokeRect(x: number, y: number, width: number, height: number): void;
  clearRect(x: number, y: number, width: number, height: number): void;
}

const RARE: number = Part.Clip | Part.LineStyle | Part.Shadow | Part.Filter | Part.Smoothing;

const spanMatrix: Matrix = new Matrix();

/** Writes a context's drawing as commands, each after just the state that it needs and the engine lacks. */
export class Recorder implements Painter {
  readonly commands: Commands;
  protected readonly context: Context;
  /** What the engine has. A paint is known by its version. */
  private clip: Clip | null = null;
  protected fillVersion: number = 0;
  protected strokeVersion: number = 0;

  constructor(context: Context, commands: Commands) {
    this.context = context;
    this.commands = commands;
  }

  /** Notes that the engine's surface is new. */
  restart(): void {
    this.context.dirty = Part.All;
    this.clip = null;
    this.fillVersion = 0;
    this.strokeVersion = 0;
  }

  fill(path: Path, isEvenOdd: boolean): void {
    this.prepare(Part.ForFills);
    this.addPath(path);
    this.commands.fill(isEvenOdd);
  }

  stroke(path: Path): void {
    this.prepare(Part.ForStrokes);
    this.addPath(path);
    this.commands.stroke();
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.prepare(Part.ForFills);
    this.commands.fillRect(asFloat(x), asFloat(y), asFloat(width), asFloat(height));
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    this.prepare(Part.ForStrokes);
    this.commands.strokeRect(asFloat(x), asFloat(y), asFloat(width), asFloat(height));
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    this.prepare(Part.ForClearing);
    this.commands.clearRect(asFloat(x), asFloat(y), asFloat(width), asFloat(height));
  }

  /** Sends those of the `parts` that the engine lacks. */
  prepare(parts: number): void {
    if ((this.context.dirty & parts) !== 0) this.send(parts);
  }

  /** As `prepare`, for a caller that has seen that it lacks some. */
  send(needed: number): void {
    const context = this.context;
    const state = context.state;
    const commands = this.commands;
    if ((context.dirty & needed & RARE) !== 0) this.sendRare(state, context.dirty & needed);
    const parts = context.dirty & needed;
    context.dirty &= ~parts;
    if ((parts & Part.Transform) !== 0) this.sendTransform(state);
    if ((parts & Part.Alpha) !== 0) commands.setAlpha(state.alpha);
    if ((parts & Part.Operator) !== 0) commands.setOperator(state.operator);
    if ((parts & Part.LineWidth) !== 0) commands.setLineWidth(asFloat(state.lineWidth));
    // A paint can change while it is set, so its part stays dirty.
    if ((parts & Part.Fill) !== 0) {
      const paint = state.fill;
      if (paint === null) commands.setFillColor(state.fillColor);
      else if (paint.version !== this.fillVersion) paint.write(commands, false);
      this.fillVersion = paint === null ? 0 : paint.version;
      if (paint !== null) context.dirty |= Part.Fill;
    }
    if ((parts & Part.Stroke) !== 0) {
      const paint = state.stroke;
      if (paint === null) commands.setStrokeColor(state.strokeColor);
      else if (paint.version !== this.strokeVersion) paint.write(commands, true);
      this.strokeVersion = paint === null ? 0 : paint.version;
      if (paint !== null) context.dirty |= Part.Stroke;
    }
  }

  private sendRare(state: State, parts: number): void {
    const commands = this.commands;
    if ((parts & Part.Clip) !== 0) this.sendClip(state.clip);
    if ((parts & Part.LineStyle) !== 0) {
      const line = state.line;
      const at = commands.setLineStyle(line.cap, line.join, asFloat(line.miterLimit), asFloat(line.dashOffset), line.dashes.length);
      for (let index = 0; index < line.dashes.length; index++) commands.floats[at + index] = asFloat(line.dashes[index]);
    }
    if ((parts & Part.Shadow) !== 0) this.sendShadow(state);
    if ((parts & Part.Filter) !== 0) {
      if (state.filter === null) commands.setFilter(0);
      else state.filter.write(commands, commands.setFilter(state.filter.words()));
    }
    if ((parts & Part.Smoothing) !== 0) commands.setSmoothing(state.isSmooth);
  }

  protected sendShadow(state: State): void {
    this.commands.setShadow(state.shadowColor, asFloat(state.shadowBlur), asFloat(state.shadowX), asFloat(state.shadowY));
  }

  protected sendTransform(m: Matrix): void {
    this.commands.setTransform(asFloat(m.a), asFloat(m.b), asFloat(m.c), asFloat(m.d), asFloat(m.e), asFloat(m.f));
  }

  /** Keeps the clips that the engine's chain shares with `clip`, and adds the rest. */
  private sendClip(clip: Clip | null): void {
    while (this.clip !== null && (clip === null || this.clip.depth > clip.depth)) this.clip = this.clip.parent;
    if (clip === null || clip === this.clip) {
      this.commands.keepClips(clip === null ? 0 : clip.depth);
      return;
    }
    this.sendClip(clip.parent);
    this.addSpans(clip.path);
    this.commands.clip(clip.isEvenOdd);
    this.context.dirty |= Part.Transform;
    this.clip = clip;
  }

  private addPath(path: Path): void {
    if (path.spansLength > 0) {
      this.addSpans(path);
      this.sendTransform(this.context.state);
    }
    this.commands.append(path.commands, path.settled, path.commands.length);
  }

  private addSpans(path: Path): void {
    for (let at = 0; at < path.spansLength; at += SPAN) {
      path.placeSpan(at, this.context.state, spanMatrix);
      this.sendTransform(spanMatrix);
      this.commands.append(path.commands, at === 0 ? 0 : path.spans[at - SPAN], path.spans[at]);
    }
  }
}
