// Drawing that is kept as pixels.

import { CachedArt } from "../../canvas/src/layer";
import { Matrix } from "../../canvas/src/matrix";
import { Part } from "../../canvas/src/state";
import { surfaceOf } from "./batches";
import { OffscreenCanvasRenderingContext2D } from "./contexts";
import { engine } from "./engine";
import { Picture } from "./picture";
import { CanvasRenderer } from "./renderer";
import { RenderingContextSettings } from "./styles";

/** Art that seldom changes. It is painted once, as sharply as it is shown, and then costs one image to draw. */
export class Layer extends CachedArt {
  private readonly paint: (context: OffscreenCanvasRenderingContext2D) => void;
  private picture: Picture | null = null;
  /** The pixels in a unit of the context that it is being drawn on. */
  private unitScale: number = 1;

  /** `paint` draws on the area from (0, 0) to (`width`, `height`), starting from the default state. */
  constructor(width: number, height: number, paint: (context: OffscreenCanvasRenderingContext2D) => void) {
    super(width, height, typeof paint === "function");
    this.paint = paint;
  }

  /** Draws it as one picture, with its top left corner at (x, y), which is moved to a whole pixel to stay sharp. */
  draw(context: CanvasRenderer, x: number = 0, y: number = 0): void {
    const surface = surfaceOf("a layer", context);
    const state = surface.context.state;
    const k = surface.recorder.scale;
    const toPixels = new Matrix();
    toPixels.set(state.a * k, state.b * k, state.c * k, state.d * k, state.e * k, state.f * k);
    this.unitScale = k;
    const area = this.place(toPixels, x, y);
    if (area.length === 0 || this.picture === null) return;
    surface.prepare(Part.ForImages);
    const pixels = this.picture.pixels;
    engine.commands.drawImage(pixels.hold(), 0, 0, pixels.width, pixels.height, area[0], area[1], area[2], area[3]);
  }

  /** Frees its pixels now. If it is drawn again, it is painted again. */
  destroy(): void {
    this.picture?.pixels.free();
    this.picture = null;
    this.invalidate();
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }

  protected repaint(columns: number, rows: number, scaleX: number, scaleY: number): void {
    this.destroy();
    const context = new OffscreenCanvasRenderingContext2D(0, 0, new RenderingContextSettings(true));
    context.surface.resize(columns, rows, this.unitScale);
    context.scale(scaleX / this.unitScale, scaleY / this.unitScale);
    try {
      const paint = this.paint;
      paint(context);
      this.picture = Picture.of(context.surface.base()).weighed();
    } finally {
      context.surface.resize(0, 0, 1);
    }
  }
}
