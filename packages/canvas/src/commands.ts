// Made from crates/emberloop-bridge/src/commands.rs, whose tests say how to make it again.

import { Words } from "./words";

/** The values of `globalCompositeOperation`, each at its number. */
export const OPERATORS: string[] = [
  "source-over",
  "source-in",
  "source-out",
  "source-atop",
  "destination-over",
  "destination-in",
  "destination-out",
  "destination-atop",
  "lighter",
  "copy",
  "xor",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
  "hue",
  "saturation",
  "color",
  "luminosity",
];

/** The filters, each at its number. */
export const FILTERS: string[] = [
  "blur",
  "brightness",
  "contrast",
  "grayscale",
  "hue-rotate",
  "invert",
  "opacity",
  "saturate",
  "sepia",
  "drop-shadow",
  "bloom",
  "wave",
];

/** The number that each command starts with. */
export enum Opcode {
  MoveTo = 0,
  LineTo = 1,
  QuadraticCurveTo = 2,
  BezierCurveTo = 3,
  ArcTo = 4,
  Circle = 5,
  Arc = 6,
  Ellipse = 7,
  Rect = 8,
  RoundRect = 9,
  ClosePath = 10,
  Fill = 11,
  Stroke = 12,
  Clip = 13,
  KeepClips = 14,
  FillRect = 15,
  StrokeRect = 16,
  ClearRect = 17,
  DrawImage = 18,
  DrawStamps = 19,
  FillDiscs = 20,
  DrawSprites = 21,
  DrawInstances = 22,
  ApplyFilter = 23,
  PutPixels = 24,
  SetTransform = 25,
  SetAlpha = 26,
  SetOperator = 27,
  SetFillColor = 28,
  SetStrokeColor = 29,
  SetGradient = 30,
  SetPattern = 31,
  SetLineWidth = 32,
  SetLineStyle = 33,
  SetShadow = 34,
  SetFilter = 35,
  SetSmoothing = 36,
  NewSurface = 37,
  DropSurface = 38,
  Select = 39,
  NewImage = 40,
  SetRows = 41,
  MakeMask = 42,
  Snapshot = 43,
  DropImage = 44,
}

/** Writes commands. One that ends in a list takes its length in words, and gives where to write it. */
export class Commands extends Words {
  /** Starts a subpath. Points are in the coordinates of the latest transform. */
  moveTo(x: number, y: number): void {
    const at = this.reserve(3);
    this.ints[at] = 0;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
  }

  /** Adds a line. */
  lineTo(x: number, y: number): void {
    const at = this.reserve(3);
    this.ints[at] = 1;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
  }

  /** Adds a curve with one control point. */
  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    const at = this.reserve(5);
    this.ints[at] = 2;
    this.floats[at + 1] = cx;
    this.floats[at + 2] = cy;
    this.floats[at + 3] = x;
    this.floats[at + 4] = y;
  }

  /** Adds a curve with two control points. */
  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    const at = this.reserve(7);
    this.ints[at] = 3;
    this.floats[at + 1] = ax;
    this.floats[at + 2] = ay;
    this.floats[at + 3] = bx;
    this.floats[at + 4] = by;
    this.floats[at + 5] = x;
    this.floats[at + 6] = y;
  }

  /** Rounds a corner. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    const at = this.reserve(6);
    this.ints[at] = 4;
    this.floats[at + 1] = x1;
    this.floats[at + 2] = y1;
    this.floats[at + 3] = x2;
    this.floats[at + 4] = y2;
    this.floats[at + 5] = radius;
  }

  /** Adds a whole circle, clockwise from +x. */
  circle(x: number, y: number, radius: number): void {
    const at = this.reserve(4);
    this.ints[at] = 5;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = radius;
  }

  /** Adds an arc of a circle. Angles are radians. */
  arc(x: number, y: number, radius: number, start: number, end: number, isAnticlockwise: boolean): void {
    const at = this.reserve(7);
    this.ints[at] = 6;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = radius;
    this.floats[at + 4] = start;
    this.floats[at + 5] = end;
    this.ints[at + 6] = isAnticlockwise ? 1 : 0;
  }

  /** Adds an arc of an ellipse. */
  ellipse(x: number, y: number, rx: number, ry: number, rotation: number, start: number, end: number, isAnticlockwise: boolean): void {
    const at = this.reserve(9);
    this.ints[at] = 7;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = rx;
    this.floats[at + 4] = ry;
    this.floats[at + 5] = rotation;
    this.floats[at + 6] = start;
    this.floats[at + 7] = end;
    this.ints[at + 8] = isAnticlockwise ? 1 : 0;
  }

  /** Adds a rectangle. */
  rect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 8;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Adds a rectangle with one to four pairs of corner radii. */
  roundRect(x: number, y: number, width: number, height: number, radii: number): number {
    const at = this.reserve(6 + radii);
    this.ints[at] = 9;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
    this.ints[at + 5] = radii;
    return at + 6;
  }

  /** Closes the subpath. */
  closePath(): void {
    const at = this.reserve(1);
    this.ints[at] = 10;
  }

  /** Fills the path, and empties it. */
  fill(isEvenOdd: boolean): void {
    const at = this.reserve(2);
    this.ints[at] = 11;
    this.ints[at + 1] = isEvenOdd ? 1 : 0;
  }

  /** Strokes the path, and empties it. */
  stroke(): void {
    const at = this.reserve(1);
    this.ints[at] = 12;
  }

  /** Adds the path to the clips, and empties it. */
  clip(isEvenOdd: boolean): void {
    const at = this.reserve(2);
    this.ints[at] = 13;
    this.ints[at + 1] = isEvenOdd ? 1 : 0;
  }

  /** Keeps only this many of the clips, the earliest first. */
  keepClips(count: number): void {
    const at = this.reserve(2);
    this.ints[at] = 14;
    this.ints[at + 1] = count;
  }

  /** Fills a rectangle. */
  fillRect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 15;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Strokes a rectangle. */
  strokeRect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 16;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Erases a rectangle. */
  clearRect(x: number, y: number, width: number, height: number): void {
    const at = this.reserve(5);
    this.ints[at] = 17;
    this.floats[at + 1] = x;
    this.floats[at + 2] = y;
    this.floats[at + 3] = width;
    this.floats[at + 4] = height;
  }

  /** Draws a part of an image over a rectangle. */
  drawImage(image: number, sx: number, sy: number, sw: number, sh: number, x: number, y: number, width: number, height: number): void {
    const at = this.reserve(10);
    this.ints[at] = 18;
    this.ints[at + 1] = image;
    this.floats[at + 2] = sx;
    this.floats[at + 3] = sy;
    this.floats[at + 4] = sw;
    this.floats[at + 5] = sh;
    this.floats[at + 6] = x;
    this.floats[at + 7] = y;
    this.floats[at + 8] = width;
    this.floats[at + 9] = height;
  }

  /** Draws a line of text from images, in device pixels. Each is its number, and the x and y of its
   * top left corner. `a` to `d` lead from their pixels to the device's. */
  drawStamps(isStroked: boolean, a: number, b: number, c: number, d: number, stamps: number): number {
    const at = this.reserve(7 + stamps);
    this.ints[at] = 19;
    this.ints[at + 1] = isStroked ? 1 : 0;
    this.floats[at + 2] = a;
    this.floats[at + 3] = b;
    this.floats[at + 4] = c;
    this.floats[at + 5] = d;
    this.ints[at + 6] = stamps;
    return at + 7;
  }

  /** Fills discs or glows. Each is x, y, radius and a colour. */
  fillDiscs(isSoft: boolean, discs: number): number {
    const at = this.reserve(3 + discs);
    this.ints[at] = 20;
    this.ints[at + 1] = isSoft ? 1 : 0;
    this.ints[at + 2] = discs;
    return at + 3;
  }

  /** Draws pieces of an image. Each is the x and y of its centre, its width, height and rotation,
   * the x, y, width and height of the piece, and a colour. */
  drawSprites(image: number, sprites: number): number {
    const at = this.reserve(3 + sprites);
    this.ints[at] = 21;
    this.ints[at + 1] = image;
    this.ints[at + 2] = sprites;
    return at + 3;
  }

  /** Draws a batch of a display list: discs (0), glows (1), parallelograms (2), ellipses (3), their
   * glows (4), sprites of the image (5) or ribbons (6). */
  drawInstances(kind: number, image: number, instances: number): number {
    const at = this.reserve(4 + instances);
    this.ints[at] = 22;
    this.ints[at + 1] = kind;
    this.ints[at + 2] = image;
    this.ints[at + 3] = instances;
    return at + 4;
  }

  /** Puts what has been drawn through filters, which are as those of `SetFilter`. */
  applyFilter(filters: number): number {
    const at = this.reserve(2 + filters);
    this.ints[at] = 23;
    this.ints[at + 1] = filters;
    return at + 2;
  }

  /** Replaces whole rows of a rectangle by colours. It must lie within the surface. */
  putPixels(x: number, y: number, width: number, colors: number): number {
    const at = this.reserve(5 + colors);
    this.ints[at] = 24;
    this.ints[at + 1] = x;
    this.ints[at + 2] = y;
    this.ints[at + 3] = width;
    this.ints[at + 4] = colors;
    return at + 5;
  }

  /** Sets the transform. */
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const at = this.reserve(7);
    this.ints[at] = 25;
    this.floats[at + 1] = a;
    this.floats[at + 2] = b;
    this.floats[at + 3] = c;
    this.floats[at + 4] = d;
    this.floats[at + 5] = e;
    this.floats[at + 6] = f;
  }

  /** Sets the global alpha. */
  setAlpha(alpha: number): void {
    const at = this.reserve(2);
    this.ints[at] = 26;
    this.floats[at + 1] = alpha;
  }

  /** Sets the operator, by its place in the list of them. */
  setOperator(operator: number): void {
    const at = this.reserve(2);
    this.ints[at] = 27;
    this.ints[at + 1] = operator;
  }

  /** Fills with a colour. */
  setFillColor(color: number): void {
    const at = this.reserve(2);
    this.ints[at] = 28;
    this.ints[at + 1] = color;
  }

  /** Strokes with a colour. */
  setStrokeColor(color: number): void {
    const at = this.reserve(2);
    this.ints[at] = 29;
    this.ints[at + 1] = color;
  }

  /** Paints with a linear (0), radial (1) or conic (2) gradient. `a` to `f` are its arguments on
   * the web, and each stop is an offset and a colour. */
  setGradient(isStroke: boolean, kind: number, a: number, b: number, c: number, d: number, e: number, f: number, stops: number): number {
    const at = this.reserve(10 + stops);
    this.ints[at] = 30;
    this.ints[at + 1] = isStroke ? 1 : 0;
    this.ints[at + 2] = kind;
    this.floats[at + 3] = a;
    this.floats[at + 4] = b;
    this.floats[at + 5] = c;
    this.floats[at + 6] = d;
    this.floats[at + 7] = e;
    this.floats[at + 8] = f;
    this.ints[at + 9] = stops;
    return at + 10;
  }

  /** Paints with an image that repeats both ways (0), across (1), down (2) or not at all (3). */
  setPattern(isStroke: boolean, image: number, repetition: number, a: number, b: number, c: number, d: number, e: number, f: number): void {
    const at = this.reserve(10);
    this.ints[at] = 31;
    this.ints[at + 1] = isStroke ? 1 : 0;
    this.ints[at + 2] = image;
    this.ints[at + 3] = repetition;
    this.floats[at + 4] = a;
    this.floats[at + 5] = b;
    this.floats[at + 6] = c;
    this.floats[at + 7] = d;
    this.floats[at + 8] = e;
    this.floats[at + 9] = f;
  }

  /** Sets the width of lines. */
  setLineWidth(width: number): void {
    const at = this.reserve(2);
    this.ints[at] = 32;
    this.floats[at + 1] = width;
  }

  /** Sets the cap (butt, round, square), the join (miter, round, bevel) and the dashes. */
  setLineStyle(cap: number, join: number, miterLimit: number, dashOffset: number, dashes: number): number {
    const at = this.reserve(6 + dashes);
    this.ints[at] = 33;
    this.ints[at + 1] = cap;
    this.ints[at + 2] = join;
    this.floats[at + 3] = miterLimit;
    this.floats[at + 4] = dashOffset;
    this.ints[at + 5] = dashes;
    return at + 6;
  }

  /** Sets the shadow. */
  setShadow(color: number, blur: number, x: number, y: number): void {
    const at = this.reserve(5);
    this.ints[at] = 34;
    this.ints[at + 1] = color;
    this.floats[at + 2] = blur;
    this.floats[at + 3] = x;
    this.floats[at + 4] = y;
  }

  /** Sets the filters. Each is its place in the list of them, four amounts and a colour. */
  setFilter(filters: number): number {
    const at = this.reserve(2 + filters);
    this.ints[at] = 35;
    this.ints[at + 1] = filters;
    return at + 2;
  }

  /** Sets whether images are smoothed. */
  setSmoothing(isSmooth: boolean): void {
    const at = this.reserve(2);
    this.ints[at] = 36;
    this.ints[at + 1] = isSmooth ? 1 : 0;
  }

  /** Makes a blank surface in the default state. */
  newSurface(surface: number, width: number, height: number, isOpaque: boolean, isOnGpu: boolean): void {
    const at = this.reserve(6);
    this.ints[at] = 37;
    this.ints[at + 1] = surface;
    this.ints[at + 2] = width;
    this.ints[at + 3] = height;
    this.ints[at + 4] = isOpaque ? 1 : 0;
    this.ints[at + 5] = isOnGpu ? 1 : 0;
  }

  /** Frees a surface, with whatever was yet to be drawn on it. */
  dropSurface(surface: number): void {
    const at = this.reserve(2);
    this.ints[at] = 38;
    this.ints[at + 1] = surface;
  }

  /** Chooses the surface that the commands after it are for. */
  select(surface: number): void {
    const at = this.reserve(2);
    this.ints[at] = 39;
    this.ints[at + 1] = surface;
  }

  /** Makes a transparent image. */
  newImage(image: number, width: number, height: number): void {
    const at = this.reserve(4);
    this.ints[at] = 40;
    this.ints[at + 1] = image;
    this.ints[at + 2] = width;
    this.ints[at + 3] = height;
  }

  /** Replaces whole rows of an image by colours. */
  setRows(image: number, y: number, colors: number): number {
    const at = this.reserve(4 + colors);
    this.ints[at] = 41;
    this.ints[at + 1] = image;
    this.ints[at + 2] = y;
    this.ints[at + 3] = colors;
    return at + 4;
  }

  /** Turns an image into a mask, of which only the alpha counts. */
  makeMask(image: number): void {
    const at = this.reserve(2);
    this.ints[at] = 42;
    this.ints[at + 1] = image;
  }

  /** Makes an image of what a surface shows now. */
  snapshot(image: number, surface: number): void {
    const at = this.reserve(3);
    this.ints[at] = 43;
    this.ints[at + 1] = image;
    this.ints[at + 2] = surface;
  }

  /** Frees an image. What has been drawn with it is not affected. */
  dropImage(image: number): void {
    const at = this.reserve(2);
    this.ints[at] = 44;
    this.ints[at + 1] = image;
  }
}
