// Draws with a canvas's own context, in the state that the script holds.

import { Opcode } from "../../canvas/src/commands";
import { type Context, operatorName } from "../../canvas/src/context";
import { Matrix } from "../../canvas/src/matrix";
import type { Paint } from "../../canvas/src/paints";
import { type Path, SPAN } from "../../canvas/src/path";
import type { Painter } from "../../canvas/src/recorder";
import { CAPS, type Clip, JOINS, State } from "../../canvas/src/state";
import type { AnyCanvas, NativeContext } from "./native";
import type { HasTwin } from "./paints";
import { ForeignPath } from "./path2d";
import { applySettings } from "./settings";

const spanMatrix = new Matrix();

export class BrowserPainter implements Painter {
  /** The state that the context has, on top of one `save` that lets a clip be undone. It is null before that. */
  #applied: State | null = null;

  constructor(private readonly native: NativeContext, private readonly context: Context) {}

  fill(path: Path, isEvenOdd: boolean): void {
    const [native, rule] = [this.ready(), isEvenOdd ? "evenodd" : "nonzero"] as const;
    if (path instanceof ForeignPath) native.fill(path.native, rule);
    else this.trace(path).fill(rule);
  }

  stroke(path: Path): void {
    if (path instanceof ForeignPath) this.ready().stroke(path.native);
    else this.trace(path).stroke();
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.ready().fillRect(x, y, width, height);
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    this.ready().strokeRect(x, y, width, height);
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    this.ready().clearRect(x, y, width, height);
  }

  /** The context, in the present state and with `path` as its own. */
  trace(path: Path): NativeContext {
    this.ready();
    this.#addPath(path, this.context.state);
    return this.native;
  }

  /** The context, in the present state. */
  ready(): NativeContext {
    const [native, state] = [this.native, this.context.state];
    let old = this.#applied;
    if (old === null || old.clip !== state.clip) {
      this.release();
      native.save();
      this.#clipTo(state.clip);
      old = null;
    }
    native.setTransform(state.a, state.b, state.c, state.d, state.e, state.f);
    if (old?.alpha !== state.alpha) native.globalAlpha = state.alpha;
    if (old?.operator !== state.operator) native.globalCompositeOperation = operatorName(state) as GlobalCompositeOperation;
    if (old?.fillText !== state.fillText || old.fill !== state.fill) native.fillStyle = twinOf(state.fill, native) ?? state.fillText;
    if (old?.strokeText !== state.strokeText || old.stroke !== state.stroke) native.strokeStyle = twinOf(state.stroke, native) ?? state.strokeText;
    if (old?.lineWidth !== state.lineWidth) native.lineWidth = state.lineWidth;
    if (old?.line !== state.line) {
      const { cap, join, miterLimit, dashOffset, dashes } = state.line;
      Object.assign(native, { lineCap: CAPS[cap], lineJoin: JOINS[join], miterLimit, lineDashOffset: dashOffset }).setLineDash(dashes);
    }
    if (old?.shadowText !== state.shadowText) native.shadowColor = state.shadowText;
    if (old?.shadowBlur !== state.shadowBlur) native.shadowBlur = state.shadowBlur;
    if (old?.shadowX !== state.shadowX) native.shadowOffsetX = state.shadowX;
    if (old?.shadowY !== state.shadowY) native.shadowOffsetY = state.shadowY;
    if (old?.filter !== state.filter && "filter" in native) native.filter = state.filter?.text ?? "none";
    if (old?.isSmooth !== state.isSmooth) native.imageSmoothingEnabled = state.isSmooth;
    if (old?.settings !== state.settings) applySettings(native, state.settings, old?.settings ?? null);
    (this.#applied = old ?? new State()).copy(state);
    return native;
  }

  /** Puts the context back as it was found. */
  release(): void {
    if (this.#applied !== null) this.native.restore();
    this.#applied = null;
  }

  /** Notes that the browser has reset the context. */
  forget(): void {
    this.#applied = null;
  }

  /** Replaces the pixels by those at the top left of `source`. */
  replaceWith(source: AnyCanvas, width: number, height: number): void {
    const { native } = this;
    this.release();
    native.save();
    native.resetTransform();
    native.globalAlpha = 1;
    native.globalCompositeOperation = "copy";
    native.drawImage(source, 0, 0, width, height, 0, 0, width, height);
    native.restore();
  }

  /** A property's value as the browser writes it, or undefined if it refuses it. `marks` are two that it takes. */
  normalize(name: string, value: string, marks: [string, string]): string | undefined {
    const properties = this.native as unknown as Record<string, string>;
    if (!(name in properties)) return undefined;
    this.native.save();
    try {
      for (const mark of marks) {
        properties[name] = mark;
        properties[name] = value;
        if (properties[name] !== mark) return properties[name];
      }
      return undefined;
    } finally {
      this.native.restore();
    }
  }

  #clipTo(last: Clip | null): void {
    const chain = [];
    for (let clip = last; clip !== null; clip = clip.parent) chain.push(clip);
    for (const { path, isEvenOdd } of chain.reverse()) {
      const rule = isEvenOdd ? "evenodd" : "nonzero";
      if (path instanceof ForeignPath) {
        this.native.setTransform(path.placement);
        this.native.clip(path.native, rule);
      } else {
        this.#addPath(path, new Matrix());
        this.native.clip(rule);
      }
    }
  }

  /** It leaves the transform as `current`, unless the path has no spans, when it must already be so. */
  #addPath(path: Path, current: Matrix): void {
    const { native } = this;
    native.beginPath();
    for (let at = 0; at < path.spansLength; at += SPAN) {
      path.placeSpan(at, current, spanMatrix);
      native.setTransform(spanMatrix);
      replay(native, path, at === 0 ? 0 : path.spans[at - SPAN], path.spans[at]);
    }
    if (path.spansLength > 0) native.setTransform(current.a, current.b, current.c, current.d, current.e, current.f);
    replay(native, path, path.settled, path.commands.length);
  }
}

function twinOf(paint: Paint | null, native: NativeContext): CanvasGradient | CanvasPattern | undefined {
  return (paint as (Paint & HasTwin) | null)?.twin(native);
}

function replay(to: CanvasPath, path: Path, start: number, end: number): void {
  const { ints, floats: f } = path.commands;
  for (let at = start + 1; at <= end; at++) {
    switch (ints[at - 1] as Opcode) {
      case Opcode.MoveTo:
        to.moveTo(f[at++], f[at++]);
        break;
      case Opcode.LineTo:
        to.lineTo(f[at++], f[at++]);
        break;
      case Opcode.QuadraticCurveTo:
        to.quadraticCurveTo(f[at++], f[at++], f[at++], f[at++]);
        break;
      case Opcode.BezierCurveTo:
        to.bezierCurveTo(f[at++], f[at++], f[at++], f[at++], f[at++], f[at++]);
        break;
      case Opcode.ArcTo:
        to.arcTo(f[at++], f[at++], f[at++], f[at++], f[at++]);
        break;
      case Opcode.Circle:
        to.arc(f[at++], f[at++], f[at++], 0, 2 * Math.PI);
        break;
      case Opcode.Arc:
        to.arc(f[at++], f[at++], f[at++], f[at++], f[at++], ints[at++] !== 0);
        break;
      case Opcode.Ellipse:
        to.ellipse(f[at++], f[at++], f[at++], f[at++], f[at++], f[at++], f[at++], ints[at++] !== 0);
        break;
      case Opcode.Rect:
        to.rect(f[at++], f[at++], f[at++], f[at++]);
        break;
      case Opcode.RoundRect: {
        const radii = Array.from({ length: ints[at + 4] / 2 }, (_, index) => ({ x: f[at + 5 + 2 * index], y: f[at + 6 + 2 * index] }));
        to.roundRect(f[at], f[at + 1], f[at + 2], f[at + 3], radii);
        at += 5 + 2 * radii.length;
        break;
      }
      default:
        to.closePath();
    }
  }
}
