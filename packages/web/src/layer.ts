// Drawing that is kept as pixels.

import { checkRange } from "../../canvas/src/clock";
import { type EmberloopContext, createContext } from "./create";
import { type AnyContext, checkContext } from "./extras";
import { newCanvas } from "./native";

/** It is painted again for a new scale once it has been drawn at that so many times, or would be too blurred. */
const [SETTLED, MOST_STRETCH] = [10, 1.5];
const [LONGEST_SIDE, MOST_PIXELS] = [8192, 1 << 24];

/** Art that seldom changes. It is painted once, as sharply as it is shown, and then costs one image to draw. */
export class Layer {
  readonly #paint: (context: CanvasRenderingContext2D) => void;
  #context: EmberloopContext | null = null;
  /** Its pixels to each unit, or 0 if it must be painted. */
  #density = 0;
  #lastScale = 0;
  #drawnAtThat = 0;

  /** `paint` draws on the area from (0, 0) to (`width`, `height`), starting from the default state. */
  constructor(readonly width: number, readonly height: number, paint: (context: CanvasRenderingContext2D) => void) {
    checkRange("a layer's width", width, 1e-3, 1e7);
    checkRange("a layer's height", height, 1e-3, 1e7);
    if (typeof paint !== "function") throw new TypeError("a layer needs a function that paints it");
    this.#paint = paint;
  }

  /** Has it painted again when it is next drawn. */
  invalidate(): void {
    this.#density = 0;
  }

  /** Draws it as one picture, with its top left corner at (x, y), which is moved to a whole pixel to stay sharp. */
  draw(context: AnyContext, x = 0, y = 0): void {
    checkContext("a layer", context);
    const { a, b, c, d, e, f } = context.getTransform();
    const most = Math.min(LONGEST_SIDE / Math.max(this.width, this.height), Math.sqrt(MOST_PIXELS / (this.width * this.height)));
    // Rounding errors along the way must not count as a change.
    const scale = Math.fround(Math.min(Math.max(Math.hypot(a, b), Math.hypot(c, d)), most));
    if (!(scale > 0)) return;
    [this.#drawnAtThat, this.#lastScale] = [scale === this.#lastScale ? this.#drawnAtThat + 1 : 0, scale];
    if (scale > MOST_STRETCH * this.#density || (scale !== this.#density && this.#drawnAtThat >= SETTLED)) this.#repaint(scale);
    const { canvas } = this.#context as EmberloopContext;
    if (b === 0 && c === 0 && scale === this.#density) [x, y] = [(Math.round(a * x + e) - e) / a, (Math.round(d * y + f) - f) / d];
    context.drawImage(canvas, x, y, canvas.width / this.#density, canvas.height / this.#density);
  }

  /** Frees its pixels now. If it is drawn again, it is painted again. */
  destroy(): void {
    this.#context?.destroy();
    [this.#context, this.#density] = [null, 0];
  }

  #repaint(scale: number): void {
    const [width, height] = [this.width, this.height].map((side) => Math.max(Math.ceil(side * scale - 1e-3), 1));
    const context = (this.#context ??= createContext(newCanvas(width, height), { renderer: "cpu" }));
    Object.assign(context.canvas, { width, height });
    // Where its units are off the pixels anyway, it fills its last row and column, so that copies meet with no seam.
    if (Number.isInteger(scale)) context.scale(scale, scale);
    else context.scale(width / this.width, height / this.height);
    this.#density = 0;
    this.#paint(context);
    this.#density = scale;
  }
}
