// `CanvasRenderingContext2D`, as scripts see it: this converts the arguments as the web does, and
// passes them on. Each method is written out, since V8 cannot inline through a shared wrapper.

import { type Context, operatorName } from "../../canvas/src/context";
import { finite4 } from "../../canvas/src/matrix";
import { GradientKind, type Paint } from "../../canvas/src/paints";
import type { Path } from "../../canvas/src/path";
import { CAPS, JOINS, Part } from "../../canvas/src/state";
import { isEvenOdd, toLong, toMatrix, toRadii, tooFew } from "./arguments";
import type { Renderer } from "./choice";
import { createPattern, drawImage } from "./images";
import { type AnyCanvas, kindOf } from "./native";
import { type HasTwin, newGradient, paintOf } from "./paints";
import { pathOf } from "./path2d";
import { SETTING_NAMES, getSetting, setSetting } from "./settings";
import type { Surface } from "./surface";
import { drawText } from "./text/draw";

type Style = string | CanvasGradient | CanvasPattern;

export class WebContext {
  readonly #surface: Surface;
  readonly #context: Context;
  readonly #path: Path;
  readonly #onDestroy: () => void;

  static {
    SETTING_NAMES.forEach((name, setting) => {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: WebContext): unknown {
          return getSetting(this.#surface, setting);
        },
        set(this: WebContext, value: string) {
          setSetting(this.#surface, setting, `${value}`);
        },
      });
    });
  }

  constructor(surface: Surface, onDestroy: () => void) {
    [this.#surface, this.#context, this.#path, this.#onDestroy] = [surface, surface.context, surface.context.path, onDestroy];
  }

  /** The surface of one of our contexts. */
  static surfaceOf(context: object): Surface | undefined {
    return #surface in context ? context.#surface : undefined;
  }

  get renderer(): Renderer {
    return this.#surface.renderer;
  }

  destroy(): void {
    this.#onDestroy();
  }

  get canvas(): AnyCanvas {
    return this.#surface.canvas;
  }

  getContextAttributes(): CanvasRenderingContext2DSettings {
    return this.#surface.native.getContextAttributes();
  }

  isContextLost(): boolean {
    return this.#surface.native.isContextLost?.() ?? false;
  }

  // The state.

  save(): void {
    this.#context.save();
  }

  restore(): void {
    this.#context.restore();
  }

  reset(): void {
    this.#context.reset();
    this.clearRect(0, 0, this.#surface.width, this.#surface.height);
  }

  translate(x: number, y: number): void {
    if (arguments.length < 2) throw tooFew("translate", 2, arguments.length);
    this.#context.translate(+x, +y);
  }

  scale(x: number, y: number): void {
    if (arguments.length < 2) throw tooFew("scale", 2, arguments.length);
    this.#context.scale(+x, +y);
  }

  rotate(angle: number): void {
    if (arguments.length < 1) throw tooFew("rotate", 1, 0);
    this.#context.rotate(+angle);
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (arguments.length < 6) throw tooFew("transform", 6, arguments.length);
    this.#context.transform(+a, +b, +c, +d, +e, +f);
  }

  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (arguments.length >= 6) return this.#context.setTransform(+a, +b, +c, +d, +e, +f);
    if (arguments.length > 1) throw tooFew("setTransform", 6, arguments.length);
    const m = toMatrix(a as unknown as DOMMatrix2DInit);
    this.#context.setTransform(m.a, m.b, m.c, m.d, m.e, m.f);
  }

  resetTransform(): void {
    this.#context.setTransform(1, 0, 0, 1, 0, 0);
  }

  getTransform(): DOMMatrix {
    const { a, b, c, d, e, f } = this.#context.state;
    return new DOMMatrix([a, b, c, d, e, f]);
  }

  get globalAlpha(): number {
    return this.#context.state.alpha;
  }

  set globalAlpha(alpha: number) {
    this.#context.setAlpha(+alpha);
  }

  get globalCompositeOperation(): string {
    return operatorName(this.#context.state);
  }

  set globalCompositeOperation(name: string) {
    this.#context.setOperator(`${name}`);
  }

  get fillStyle(): Style {
    return this.#style(this.#context.state.fill, this.#context.state.fillText);
  }

  set fillStyle(style: Style) {
    const paint = typeof style === "string" ? undefined : paintOf(style);
    if (paint === undefined) this.#context.setFillColor(`${style as unknown as string}`);
    else this.#context.setFillPaint(paint);
  }

  get strokeStyle(): Style {
    return this.#style(this.#context.state.stroke, this.#context.state.strokeText);
  }

  set strokeStyle(style: Style) {
    const paint = typeof style === "string" ? undefined : paintOf(style);
    if (paint === undefined) this.#context.setStrokeColor(`${style as unknown as string}`);
    else this.#context.setStrokePaint(paint);
  }

  get lineWidth(): number {
    return this.#context.state.lineWidth;
  }

  set lineWidth(width: number) {
    this.#context.setLineWidth(+width);
  }

  get lineCap(): string {
    return CAPS[this.#context.state.line.cap];
  }

  set lineCap(name: string) {
    this.#context.setLineCap(`${name}`);
  }

  get lineJoin(): string {
    return JOINS[this.#context.state.line.join];
  }

  set lineJoin(name: string) {
    this.#context.setLineJoin(`${name}`);
  }

  get miterLimit(): number {
    return this.#context.state.line.miterLimit;
  }

  set miterLimit(limit: number) {
    this.#context.setMiterLimit(+limit);
  }

  get lineDashOffset(): number {
    return this.#context.state.line.dashOffset;
  }

  set lineDashOffset(offset: number) {
    this.#context.setLineDashOffset(+offset);
  }

  setLineDash(lengths: Iterable<number>): void {
    if (typeof lengths !== "object" || lengths === null) throw new TypeError("setLineDash needs a list of lengths");
    this.#context.setLineDash([...lengths].map((length) => +length));
  }

  getLineDash(): number[] {
    return this.#context.state.line.dashes.slice();
  }

  get shadowColor(): string {
    return this.#style(null, this.#context.state.shadowText) as string;
  }

  set shadowColor(color: string) {
    this.#context.setShadowColor(`${color}`);
  }

  get shadowBlur(): number {
    return this.#context.state.shadowBlur;
  }

  set shadowBlur(blur: number) {
    this.#context.setShadowBlur(+blur);
  }

  get shadowOffsetX(): number {
    return this.#context.state.shadowX;
  }

  set shadowOffsetX(x: number) {
    this.#context.setShadowOffset(+x, this.#context.state.shadowY);
  }

  get shadowOffsetY(): number {
    return this.#context.state.shadowY;
  }

  set shadowOffsetY(y: number) {
    this.#context.setShadowOffset(this.#context.state.shadowX, +y);
  }

  get filter(): string {
    return this.#context.state.filter?.text ?? "none";
  }

  set filter(text: string) {
    this.#context.setFilter(`${text}`);
  }

  get imageSmoothingEnabled(): boolean {
    return this.#context.state.isSmooth;
  }

  set imageSmoothingEnabled(isSmooth: boolean) {
    this.#context.setSmoothing(!!isSmooth);
  }

  createLinearGradient(x0: number, y0: number, x1: number, y1: number): CanvasGradient {
    return newGradient(this.#surface, GradientKind.Linear, +x0, +y0, +x1, +y1, 0, 0);
  }

  createRadialGradient(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number): CanvasGradient {
    return newGradient(this.#surface, GradientKind.Radial, +x0, +y0, +r0, +x1, +y1, +r1);
  }

  createConicGradient(angle: number, x: number, y: number): CanvasGradient {
    return newGradient(this.#surface, GradientKind.Conic, +angle, +x, +y, 0, 0, 0);
  }

  createPattern(image: CanvasImageSource, repetition: string | null): CanvasPattern | null {
    if (arguments.length < 2) throw tooFew("createPattern", 2, arguments.length);
    return createPattern(this.#surface, image, repetition === null ? "" : `${repetition}`);
  }

  // The path.

  beginPath(): void {
    this.#path.clear();
  }

  closePath(): void {
    this.#path.closePath();
  }

  moveTo(x: number, y: number): void {
    if (arguments.length < 2) throw tooFew("moveTo", 2, arguments.length);
    this.#path.moveTo(+x, +y);
  }

  lineTo(x: number, y: number): void {
    if (arguments.length < 2) throw tooFew("lineTo", 2, arguments.length);
    this.#path.lineTo(+x, +y);
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    if (arguments.length < 4) throw tooFew("quadraticCurveTo", 4, arguments.length);
    this.#path.quadraticCurveTo(+cx, +cy, +x, +y);
  }

  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    if (arguments.length < 6) throw tooFew("bezierCurveTo", 6, arguments.length);
    this.#path.bezierCurveTo(+ax, +ay, +bx, +by, +x, +y);
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    if (arguments.length < 5) throw tooFew("arcTo", 5, arguments.length);
    this.#path.arcTo(+x1, +y1, +x2, +y2, +radius);
  }

  arc(x: number, y: number, radius: number, start: number, end: number, isAnticlockwise?: boolean): void {
    if (arguments.length < 5) throw tooFew("arc", 5, arguments.length);
    this.#path.arc(+x, +y, +radius, +start, +end, !!isAnticlockwise);
  }

  ellipse(x: number, y: number, rx: number, ry: number, rotation: number, start: number, end: number, isAnticlockwise?: boolean): void {
    if (arguments.length < 7) throw tooFew("ellipse", 7, arguments.length);
    this.#path.ellipse(+x, +y, +rx, +ry, +rotation, +start, +end, !!isAnticlockwise);
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4) throw tooFew("rect", 4, arguments.length);
    this.#path.rect(+x, +y, +width, +height);
  }

  roundRect(x: number, y: number, width: number, height: number, radii?: unknown): void {
    if (arguments.length < 4) throw tooFew("roundRect", 4, arguments.length);
    this.#path.roundRect(+x, +y, +width, +height, toRadii(radii));
  }

  // Drawing.

  fill(first?: unknown, second?: unknown): void {
    if (arguments.length === 0) return this.#surface.painter(Part.ForFills).fill(this.#path, false);
    const path = this.#pathIn("fill", first, arguments.length > 1);
    const rule = isEvenOdd(path === this.#path ? first : second);
    (path.isForeign ? this.#surface.borrow() : this.#surface.painter(Part.ForFills)).fill(path, rule);
  }

  stroke(first?: unknown): void {
    if (arguments.length === 0) return this.#surface.painter(Part.ForStrokes).stroke(this.#path);
    const path = this.#pathIn("stroke", first, true);
    (path.isForeign ? this.#surface.borrow() : this.#surface.painter(Part.ForStrokes)).stroke(path);
  }

  clip(first?: unknown, second?: unknown): void {
    const path = this.#pathIn("clip", first, arguments.length > 1);
    this.#context.clip(path.placed(this.#context.state), isEvenOdd(path === this.#path ? first : second));
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4) throw tooFew("fillRect", 4, arguments.length);
    if (finite4((x = +x), (y = +y), (width = +width), (height = +height))) this.#surface.painter(Part.ForFills).fillRect(x, y, width, height);
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4) throw tooFew("strokeRect", 4, arguments.length);
    if (finite4((x = +x), (y = +y), (width = +width), (height = +height))) this.#surface.painter(Part.ForStrokes).strokeRect(x, y, width, height);
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4) throw tooFew("clearRect", 4, arguments.length);
    if (finite4((x = +x), (y = +y), (width = +width), (height = +height))) this.#surface.painter(Part.ForClearing).clearRect(x, y, width, height);
  }

  fillText(text: string, x: number, y: number, maxWidth?: number): void {
    if (arguments.length < 3) throw tooFew("fillText", 3, arguments.length);
    drawText(this.#surface, `${text}`, +x, +y, maxWidth === undefined ? undefined : +maxWidth, false);
  }

  strokeText(text: string, x: number, y: number, maxWidth?: number): void {
    if (arguments.length < 3) throw tooFew("strokeText", 3, arguments.length);
    drawText(this.#surface, `${text}`, +x, +y, maxWidth === undefined ? undefined : +maxWidth, true);
  }

  drawImage(image: CanvasImageSource, a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number): void {
    const count = arguments.length;
    if (count === 3) drawImage(this.#surface, image, 3, 0, 0, 0, 0, +a, +b, 0, 0);
    else if (count === 5) drawImage(this.#surface, image, 5, 0, 0, 0, 0, +a, +b, +c, +d);
    else if (count >= 9) drawImage(this.#surface, image, 9, +a, +b, +c, +d, +e, +f, +g, +h);
    else throw new TypeError(`drawImage takes 3, 5 or 9 arguments, not ${count}`);
  }

  drawFocusIfNeeded(...values: [Path2D, Element]): void {
    const element = values.at(-1) as Element;
    const isFocused = element?.ownerDocument?.activeElement === element;
    (isFocused ? this.#surface.borrow() : this.#surface.browser).trace(this.#path).drawFocusIfNeeded(...values);
  }

  // The browser answers these, since it needs none of the pixels.

  measureText(...values: [string]): TextMetrics {
    return this.#surface.browser.ready().measureText(...values);
  }

  isPointInPath(...values: [number, number]): boolean {
    return this.#forHitTest(values[0]).isPointInPath(...values);
  }

  isPointInStroke(...values: [number, number]): boolean {
    return this.#forHitTest(values[0]).isPointInStroke(...values);
  }

  createImageData(...values: [ImageData]): ImageData {
    return this.#surface.native.createImageData(...values);
  }

  // Pixels.

  getImageData(...values: [x: number, y: number, width: number, height: number, settings?: ImageDataSettings]): ImageData {
    if (values.length < 4) throw tooFew("getImageData", 4, values.length);
    const [x, y, width, height] = (values.slice(0, 4) as number[]).map((value) => toLong("getImageData", value));
    if (width === 0 || height === 0 || !isPlain(values[4] ?? {})) {
      this.#surface.present();
      return this.#surface.native.getImageData(x, y, width, height, values[4]);
    }
    return this.#surface.read(x + Math.min(width, 0), y + Math.min(height, 0), Math.abs(width), Math.abs(height));
  }

  putImageData(data: ImageData, ...values: number[]): void {
    if (values.length !== 2 && values.length < 6) throw new TypeError(`putImageData takes 3 or 7 arguments, not ${arguments.length}`);
    if (kindOf(data) !== "ImageData") throw new TypeError("putImageData needs an ImageData");
    const [x, y, left = 0, top = 0, width = data.width, height = data.height] = values.slice(0, 6).map((value) => toLong("putImageData", value));
    if (isPlain(data) && data.data.length > 0 && data.data.byteOffset % 4 === 0 && this.#surface.record(0)) {
      this.#surface.write(data, x, y, [left + Math.min(width, 0), top + Math.min(height, 0), left + Math.max(width, 0), top + Math.max(height, 0)]);
    } else {
      this.#surface.borrow();
      this.#surface.native.putImageData(data, x, y, left, top, width, height);
    }
  }

  #style(paint: Paint | null, text: string): Style {
    if (paint !== null) return (paint as Paint & HasTwin).outer;
    return /^#[0-9a-f]{6}$/.test(text) ? text : (this.#surface.browser.normalize("fillStyle", text, ["#010203", "#040506"]) ?? text);
  }

  /** The path that a call is about: its first argument, or else the current one. */
  #pathIn(method: string, first: unknown, isRequired: boolean): Path {
    const path = pathOf(first);
    if (path === undefined && isRequired) throw new TypeError(`${method}: the first argument is not a Path2D`);
    return path ?? this.#path;
  }

  #forHitTest(first: unknown): CanvasRenderingContext2D {
    return pathOf(first) === undefined ? this.#surface.browser.trace(this.#path) : this.#surface.browser.ready();
  }
}

/** Whether pixels are sRGB bytes. */
function isPlain({ colorSpace = "srgb", pixelFormat = "rgba-unorm8" }: { colorSpace?: string; pixelFormat?: string }): boolean {
  return colorSpace === "srgb" && pixelFormat === "rgba-unorm8";
}
