// The contexts that scripts make: one for a component, and hidden ones.

import { FrameNode, LengthMetricsUnit } from "@kit.ArkUI";
import { engine } from "./engine";
import { ImageBitmap } from "./images";
import { Picture } from "./picture";
import { CanvasRenderer } from "./renderer";
import { Screen } from "./screen";
import { RenderingContextSettings } from "./styles";
import { Surface } from "./surface";
import { isPx, scaleOf, wholePixels } from "./units";

function newSurface(settings: RenderingContextSettings | undefined, unit: LengthMetricsUnit | undefined): Surface {
  return new Surface(settings?.antialias !== true, scaleOf(unit));
}

/** The context of an `EmberloopCanvas`. Draw on it from `onReady` on: its pixels stay until it is resized. */
export class CanvasRenderingContext2D extends CanvasRenderer {
  /** @internal */
  readonly screen: Screen;

  /** Its unit is vp, unless it is given `LengthMetricsUnit.PX`. */
  constructor(settings?: RenderingContextSettings, unit?: LengthMetricsUnit) {
    super(newSurface(settings, unit));
    this.screen = new Screen(this.surface, isPx(unit));
  }

  /** In its unit. It is 0 while it has no component. */
  get width(): number {
    return this.surface.width / this.surface.recorder.scale;
  }

  /** Likewise. */
  get height(): number {
    return this.surface.height / this.surface.recorder.scale;
  }

  /** Its component's node, or null while it has none. */
  get canvas(): FrameNode {
    return (this.screen.pane?.frameNode() ?? null) as FrameNode;
  }

  /** Has `callback` called whenever a component takes it, or lets it go. */
  on(type: "onAttach" | "onDetach", callback: () => void): void {
    this.listeners(type).add(callback);
  }

  /** Undoes that, for one callback or for all. */
  off(type: "onAttach" | "onDetach", callback?: () => void): void {
    if (callback === undefined) this.listeners(type).clear();
    else this.listeners(type).delete(callback);
  }

  /** It rejects, since the system can analyse only its own canvas. */
  startImageAnalyzer(config: ImageAnalyzerConfig): Promise<void>;
  startImageAnalyzer(): Promise<void> {
    return Promise.reject(new Error("Emberloop's canvas has no image analyzer"));
  }

  /** It does nothing, since none can be running. */
  stopImageAnalyzer(): void {}

  private listeners(type: string): Set<() => void> {
    if (type !== "onAttach" && type !== "onDetach") throw new TypeError(`a context has onAttach and onDetach, but no ${type}`);
    return type === "onAttach" ? this.screen.onAttach : this.screen.onDetach;
  }
}

/** A context that is not shown. */
export class OffscreenCanvasRenderingContext2D extends CanvasRenderer {
  private readonly unit?: LengthMetricsUnit;

  /** Its size is in its unit, and is rounded to whole pixels. */
  constructor(width: number, height: number, settings?: RenderingContextSettings, unit?: LengthMetricsUnit) {
    super(newSurface(settings, unit));
    this.unit = unit;
    const scale = scaleOf(unit);
    if (width > 0 && height > 0) this.surface.resize(Math.round(width * scale), Math.round(height * scale), scale);
  }

  /** A copy of its picture. As in ArkUI, it keeps its own. */
  transferToImageBitmap(): ImageBitmap {
    engine.tidy();
    const isEmpty = this.surface.width * this.surface.height === 0;
    return new ImageBitmap(isEmpty ? null : Picture.of(this.surface.base()).weighed(), this.unit);
  }
}

/** A canvas that is not shown. */
export class OffscreenCanvas {
  private readonly unit?: LengthMetricsUnit;
  private readonly context: OffscreenCanvasRenderingContext2D;
  private across: number = 0;
  private down: number = 0;

  /** Its size is in its unit, and is cut to whole pixels. */
  constructor(width: number, height: number, unit?: LengthMetricsUnit) {
    this.unit = unit;
    this.context = new OffscreenCanvasRenderingContext2D(0, 0, undefined, unit);
    this.resize(width, height);
  }

  /** Setting another clears it, and resets its context. */
  get width(): number {
    return this.across;
  }

  set width(width: number) {
    this.resize(width, this.down);
  }

  /** Likewise. */
  get height(): number {
    return this.down;
  }

  set height(height: number) {
    this.resize(this.across, height);
  }

  /** Its one context. */
  getContext(contextType: "2d", options?: RenderingContextSettings): OffscreenCanvasRenderingContext2D {
    if (contextType !== "2d") throw new TypeError(`an OffscreenCanvas has a "2d" context, but no "${contextType}"`);
    if (options) this.context.surface.isHard = options.antialias !== true;
    return this.context;
  }

  /** A copy of its picture. As in ArkUI, it keeps its own. */
  transferToImageBitmap(): ImageBitmap {
    return this.context.transferToImageBitmap();
  }

  private resize(width: number, height: number): void {
    const across = width > 0 ? width : 0;
    const down = height > 0 ? height : 0;
    if (across === this.across && down === this.down) return;
    const scale = scaleOf(this.unit);
    this.context.surface.resize(wholePixels(across, scale), wholePixels(down, scale), scale);
    this.across = across;
    this.down = down;
  }
}
