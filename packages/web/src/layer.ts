// Drawing that is kept as pixels.

import { CachedArt } from "../../canvas/src/layer";
import { Matrix } from "../../canvas/src/matrix";
import { type EmberloopContext, createContext } from "./create";
import { type AnyContext, checkContext } from "./extras";
import { newCanvas } from "./native";

/** Art that seldom changes. It is painted once, as sharply as it is shown, and then costs one image to draw. */
export class Layer extends CachedArt {
  readonly #paint: (context: CanvasRenderingContext2D) => void;
  #context: EmberloopContext | null = null;

  /** `paint` draws on the area from (0, 0) to (`width`, `height`), starting from the default state. */
  constructor(width: number, height: number, paint: (context: CanvasRenderingContext2D) => void) {
    super(width, height, typeof paint === "function");
    this.#paint = paint;
  }

  /** Draws it as one picture, with its top left corner at (x, y), which is moved to a whole pixel to stay sharp. */
  draw(context: AnyContext, x = 0, y = 0): void {
    checkContext("a layer", context);
    const [{ a, b, c, d, e, f }, matrix] = [context.getTransform(), new Matrix()];
    matrix.set(a, b, c, d, e, f);
    const [left, top, width, height] = this.place(matrix, x, y);
    if (left !== undefined) context.drawImage((this.#context as EmberloopContext).canvas, left, top, width, height);
  }

  /** Frees its pixels now. If it is drawn again, it is painted again. */
  destroy(): void {
    this.#context?.destroy();
    this.#context = null;
    this.invalidate();
  }

  protected repaint(width: number, height: number, scaleX: number, scaleY: number): void {
    const context = (this.#context ??= createContext(newCanvas(width, height), { renderer: "cpu" }));
    Object.assign(context.canvas, { width, height });
    context.scale(scaleX, scaleY);
    this.#paint(context);
  }
}
