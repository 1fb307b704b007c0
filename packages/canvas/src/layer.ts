// How sharp a layer's pixels must be, and when they are painted again.

import { checkRange } from "./clock";
import { Matrix } from "./matrix";

/** It is painted again for a new scale once it has been drawn at that so many times, or would be too blurred. */
const SETTLED: number = 10;
const MOST_STRETCH: number = 1.5;
const LONGEST_SIDE: number = 8192;
const MOST_PIXELS: number = 1 << 24;

/** Art that seldom changes. It is painted once, as sharply as it is shown, and then costs one image to draw. */
export abstract class CachedArt {
  readonly width: number;
  readonly height: number;
  /** Its pixels to each unit, or 0 if it must be painted. */
  private density: number = 0;
  private lastScale: number = 0;
  private drawnAtThat: number = 0;

  constructor(width: number, height: number, hasPainter: boolean) {
    checkRange("a layer's width", width, 1e-3, 1e7);
    checkRange("a layer's height", height, 1e-3, 1e7);
    if (!hasPainter) throw new TypeError("a layer needs a function that paints it");
    this.width = width;
    this.height = height;
  }

  /** Has it painted again when it is next drawn. */
  invalidate(): void {
    this.density = 0;
  }

  /** Paints it on that many new pixels, at that many to each unit across and down. */
  protected abstract repaint(columns: number, rows: number, scaleX: number, scaleY: number): void;

  /**
   * Makes its pixels fit to be drawn at (x, y) through `m`, which leads to the target's pixels. It
   * gives the x, y, width and height to draw them at, or nothing if they would not show.
   */
  protected place(m: Matrix, x: number, y: number): number[] {
    const most = Math.min(LONGEST_SIDE / Math.max(this.width, this.height), Math.sqrt(MOST_PIXELS / (this.width * this.height)));
    // Rounding errors along the way must not count as a change.
    const scale = Math.fround(Math.min(Math.max(Math.hypot(m.a, m.b), Math.hypot(m.c, m.d)), most));
    if (!(scale > 0)) return [];
    this.drawnAtThat = scale === this.lastScale ? this.drawnAtThat + 1 : 0;
    this.lastScale = scale;
    if (scale > MOST_STRETCH * this.density || (scale !== this.density && this.drawnAtThat >= SETTLED)) {
      const columns = pixelsFor(this.width, scale);
      const rows = pixelsFor(this.height, scale);
      this.density = 0;
      // Where its units are off the pixels anyway, it fills its last row and column, so that copies meet with no seam.
      if (Number.isInteger(scale)) this.repaint(columns, rows, scale, scale);
      else this.repaint(columns, rows, columns / this.width, rows / this.height);
      this.density = scale;
    }
    const isSharp = m.b === 0 && m.c === 0 && scale === this.density;
    return [
      isSharp ? (Math.round(m.a * x + m.e) - m.e) / m.a : x,
      isSharp ? (Math.round(m.d * y + m.f) - m.f) / m.d : y,
      pixelsFor(this.width, this.density) / this.density,
      pixelsFor(this.height, this.density) / this.density,
    ];
  }
}

function pixelsFor(side: number, scale: number): number {
  return Math.max(Math.ceil(side * scale - 1e-3), 1);
}
