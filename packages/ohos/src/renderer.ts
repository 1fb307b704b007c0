// The half of a context that draws. As in `path.ts`, the most used methods write their own words.

import { util } from "@kit.ArkTS";
import native from "libemberloop.so";
import { Opcode } from "../../canvas/src/commands";
import { asFloat } from "../../canvas/src/matrix";
import { Path } from "../../canvas/src/path";
import { Part } from "../../canvas/src/state";
import { NativeCommands, NativeOpcode } from "./commands";
import { engine } from "./engine";
import { ImageData, newImageData, readPixels, writePixels } from "./image-data";
import { ImageBitmap } from "./images";
import { Path2D } from "./path";
import { Picture } from "./picture";
import { newPixelMap, pictureOf } from "./pixel-maps";
import { CanvasStyles } from "./styles";
import { targetApi } from "./target-api";
import { drawText, measureText } from "./text";
import { parseLength, wholePixels } from "./units";

const FOR_FILLS: number = Part.ForFills;
const FOR_STROKES: number = Part.ForStrokes;
const FOR_IMAGES: number = Part.ForImages;
const FILL: number = Opcode.Fill;
const STROKE: number = Opcode.Stroke;
const FILL_RECT: number = Opcode.FillRect;
const DRAW_IMAGE: number = Opcode.DrawImage;
const HARD_FILL_RECT: number = NativeOpcode.HardFillRect;
const HARD_IMAGE: number = NativeOpcode.HardImage;
/** A longer path is copied by the system, and a rectangle any further away takes the slow way. */
const SHORT_PATH: number = 24;
const FAR: number = 1e30;

const commands: NativeCommands = engine.commands;

/** What the contexts on the screen and off it have in common. */
export class CanvasRenderer extends CanvasStyles {
  /** Empties the path. */
  beginPath(): void {
    this.pathWords.length = 0;
  }

  /** Fills the path, or a `Path2D`, through the transform of this moment. */
  fill(fillRule?: CanvasFillRule): void;
  fill(path: Path2D, fillRule?: CanvasFillRule): void;
  fill(first?: Path2D | CanvasFillRule, second?: CanvasFillRule): void {
    const surface = this.surface;
    if (engine.selected !== surface) surface.select();
    const words = this.pathWords;
    const length = words.length;
    if (first !== undefined || length > SHORT_PATH) {
      surface.recorder.fill(this.pathIn(first), first === "evenodd" || second === "evenodd");
      return;
    }
    if ((this.core.dirty & FOR_FILLS) !== 0) surface.recorder.send(FOR_FILLS);
    if (commands.length + length + 2 > commands.capacity) commands.makeRoom(length + 2);
    const from = words.ints;
    const to = commands.ints;
    let at = commands.length;
    for (let index = 0; index < length; index++) to[at++] = from[index];
    to[at] = FILL;
    to[at + 1] = 0;
    commands.length = at + 2;
  }

  /** Strokes the path, or a `Path2D`. */
  stroke(path?: Path2D): void {
    const surface = this.surface;
    if (engine.selected !== surface) surface.select();
    const words = this.pathWords;
    const length = words.length;
    if (path !== undefined || length > SHORT_PATH) {
      surface.recorder.stroke(this.pathIn(path));
      return;
    }
    if ((this.core.dirty & FOR_STROKES) !== 0) surface.recorder.send(FOR_STROKES);
    if (commands.length + length + 1 > commands.capacity) commands.makeRoom(length + 1);
    const from = words.ints;
    const to = commands.ints;
    let at = commands.length;
    for (let index = 0; index < length; index++) to[at++] = from[index];
    to[at] = STROKE;
    commands.length = at + 1;
  }

  /** Confines later drawing to the path, or to a `Path2D`, until `restore`. */
  clip(fillRule?: CanvasFillRule): void;
  clip(path: Path2D, fillRule?: CanvasFillRule): void;
  clip(first?: Path2D | CanvasFillRule, second?: CanvasFillRule): void {
    this.core.clip(this.pathIn(first).placed(this.core.state), first === "evenodd" || second === "evenodd");
  }

  /** Fills a rectangle. */
  fillRect(x: number, y: number, w: number, h: number): void {
    const surface = this.surface;
    const core = this.core;
    const state = core.state;
    if (engine.selected !== surface) surface.select();
    const area = w * h * state.a * state.d;
    if (!(area < surface.area && x * x + y * y + w * w + h * h < FAR)) {
      this.largeRect(false, x, y, w, h);
      return;
    }
    if ((core.dirty & FOR_FILLS) !== 0) surface.recorder.send(FOR_FILLS);
    if (commands.length + 5 > commands.capacity) commands.makeRoom(5);
    const floats = commands.floats;
    const at = commands.length;
    commands.length = at + 5;
    commands.ints[at] = surface.isHard ? HARD_FILL_RECT : FILL_RECT;
    floats[at + 1] = x;
    floats[at + 2] = y;
    floats[at + 3] = w;
    floats[at + 4] = h;
  }

  /** Strokes a rectangle. */
  strokeRect(x: number, y: number, w: number, h: number): void {
    if (engine.selected !== this.surface) this.surface.select();
    if (x * 0 + y * 0 + w * 0 + h * 0 === 0) this.surface.recorder.strokeRect(x, y, w, h);
  }

  /** Makes a rectangle transparent. */
  clearRect(x: number, y: number, w: number, h: number): void {
    this.largeRect(true, x, y, w, h);
  }

  /** Clears the pixels, the path and the saves, and returns to the default state. */
  reset(): void {
    const surface = this.surface;
    surface.reset();
    this.clearRect(0, 0, surface.width / surface.recorder.scale, surface.height / surface.recorder.scale);
  }

  /** Fills text, squeezed if it would be wider than `maxWidth`. A newline starts another line. */
  fillText(text: string, x: number, y: number, maxWidth?: number): void {
    drawText(this.surface, text, x, y, maxWidth, false);
  }

  /** Strokes the outline of text. */
  strokeText(text: string, x: number, y: number, maxWidth?: number): void {
    drawText(this.surface, text, x, y, maxWidth, true);
  }

  /** The size of text in the present font. */
  measureText(text: string): TextMetrics {
    return measureText(this.surface, `${text}`);
  }

  /**
   * Draws an image, with one of its pixels to each px unless it is given a size. As in ArkUI, a part
   * is in the context's unit, except that of a `PixelMap` in an app for API 17 or before, which is in px.
   */
  drawImage(image: ImageBitmap | PixelMap, dx: number, dy: number): void;
  drawImage(image: ImageBitmap | PixelMap, dx: number, dy: number, dw: number, dh: number): void;
  drawImage(image: ImageBitmap | PixelMap, sx: number, sy: number, sw: number, sh: number, dx: number, dy: number, dw: number, dh: number): void;
  drawImage(image: ImageBitmap | PixelMap, a: number, b: number, c?: number, d?: number, e?: number, f?: number, g?: number, h?: number): void {
    const surface = this.surface;
    const isBitmap = image instanceof ImageBitmap;
    const picture = isBitmap ? (image as ImageBitmap).picture : this.pictureIn(image);
    if (picture === null) return;
    const pixels = picture.findPixels();
    if (pixels.id === 0) engine.tidy();
    if (engine.selected !== surface) surface.select();
    if ((this.core.dirty & FOR_IMAGES) !== 0) surface.recorder.send(FOR_IMAGES);
    const id = pixels.hold();
    const scale = surface.recorder.scale;
    const width = g ?? c ?? pixels.width / scale;
    const height = h ?? d ?? pixels.height / scale;
    if (!(width > 0 && height > 0)) return;
    if (commands.length + 10 > commands.capacity) commands.makeRoom(10);
    const floats = commands.floats;
    const at = commands.length;
    commands.length = at + 10;
    commands.ints[at] = surface.isHard ? HARD_IMAGE : DRAW_IMAGE;
    commands.ints[at + 1] = id;
    if (e === undefined) {
      floats[at + 2] = 0;
      floats[at + 3] = 0;
      floats[at + 4] = pixels.width;
      floats[at + 5] = pixels.height;
      floats[at + 6] = a;
      floats[at + 7] = b;
    } else {
      const unit = isBitmap || targetApi() >= 18 ? scale : 1;
      floats[at + 2] = a * unit;
      floats[at + 3] = b * unit;
      floats[at + 4] = (c as number) * unit;
      floats[at + 5] = (d as number) * unit;
      floats[at + 6] = e;
      floats[at + 7] = f as number;
    }
    floats[at + 8] = width;
    floats[at + 9] = height;
  }

  /** Draws a map at the origin. */
  setPixelMap(value?: PixelMap): void {
    if (value) this.drawImage(value, 0, 0);
  }

  /** Draws a bitmap at the origin, over what is there, as ArkUI does. */
  transferFromImageBitmap(bitmap: ImageBitmap): void {
    const pixels = bitmap?.picture?.pixels;
    if (pixels === undefined) return;
    const surface = this.surface;
    surface.preparePlain(0);
    const k = 1 / surface.recorder.scale;
    commands.hardImage(pixels.hold(), 0, 0, pixels.width, pixels.height, 0, 0, pixels.width * k, pixels.height * k);
  }

  /** Opaque white pixels, as ArkUI gives: as many as another has, or of a size. */
  createImageData(sw: number, sh: number): ImageData;
  createImageData(imagedata: ImageData): ImageData;
  createImageData(first: number | ImageData, sh: number = 0): ImageData {
    const scale = this.surface.recorder.scale;
    const made = typeof first === "number" ? newImageData(Math.abs(wholePixels(first, scale)), Math.abs(wholePixels(sh, scale)))
      : newImageData(first.width, first.height);
    made.data.fill(255);
    return made;
  }

  /** The pixels of a rectangle. It waits for all that has been drawn. */
  getImageData(sx: number, sy: number, sw: number, sh: number): ImageData {
    return readPixels(this.surface, sx, sy, sw, sh);
  }

  /** The same, as a new map. */
  getPixelMap(sx: number, sy: number, sw: number, sh: number): PixelMap {
    const pixels = readPixels(this.surface, sx, sy, sw, sh);
    return newPixelMap(pixels.width, pixels.height, pixels.data);
  }

  /** Replaces pixels by all of `imagedata`, or by a part, whose corner goes at (dx, dy). Text is px unless it ends in vp. */
  putImageData(
    imagedata: ImageData, dx: number | string, dy: number | string,
    dirtyX?: number | string, dirtyY?: number | string, dirtyWidth?: number | string, dirtyHeight?: number | string,
  ): void {
    const scale = this.surface.recorder.scale;
    const inPixels = (length: number | string | undefined): number =>
      typeof length === "string" ? wholePixels(parseLength(length, 1), 1) : wholePixels(Math.trunc(length ?? 0), scale);
    const part = dirtyHeight === undefined ? [0, 0, imagedata.width, imagedata.height] : [dirtyX, dirtyY, dirtyWidth, dirtyHeight].map(inPixels);
    writePixels(this.surface, imagedata, inPixels(dx), inPixels(dy), part);
  }

  /** Starts a transparent layer, which `restoreLayer` draws with the operator of this moment. */
  saveLayer(): void {
    this.surface.openLayer();
  }

  /** Draws that layer, and returns to the transform and the clip that it began with. */
  restoreLayer(): void {
    this.surface.closeLayer();
  }

  /** The picture as a PNG in a `data:` address, whatever type is asked for. It is empty if there is no size. */
  toDataURL(type?: string, quality?: number): string;
  toDataURL(): string {
    const surface = this.surface;
    if (surface.width * surface.height === 0) return "";
    const file = native.encodePng(surface.width, surface.height, surface.base().read(0, 0, surface.width, surface.height).buffer);
    return `data:image/png;base64,${new util.Base64Helper().encodeToStringSync(new Uint8Array(file))}`;
  }

  /** @internal What an image shows, or null if it is empty. */
  pictureIn(image: ImageBitmap | PixelMap): Picture | null {
    if (image instanceof ImageBitmap) return image.picture;
    if (!image) return null;
    if (image.readPixelsSync === undefined) throw new TypeError("an image must be a PixelMap, or an ImageBitmap that is imported from 'emberloop'");
    return pictureOf(image, this.surface.member === null);
  }

  private pathIn(given: Path2D | CanvasFillRule | undefined): Path {
    if (given instanceof Path2D) return given.inUnits(this.surface.recorder.scale);
    if (given && typeof given === "object") throw new TypeError("a Path2D must be imported from 'emberloop'");
    return this.path;
  }

  /** Fills or clears a rectangle that may cover everything, or be too large for a float. */
  private largeRect(isClear: boolean, x: number, y: number, w: number, h: number): void {
    if (x * 0 + y * 0 + w * 0 + h * 0 !== 0) return;
    const surface = this.surface;
    const state = this.core.state;
    surface.prepare(isClear ? Part.ForClearing : FOR_FILLS);
    const hides = isClear || (state.fill === null && state.fillColor >>> 24 === 255 && state.alpha === 1 && state.operator === 0 && state.filter === null);
    if (hides && w * h * state.a * state.d >= surface.area && surface.discardUnder(x, y, w, h)) {
      // In pixels there is no rounding error, so the renderer sees that nothing under it shows.
      surface.usePixels();
      if (isClear) commands.clearRect(0, 0, surface.width, surface.height);
      else commands.fillRect(0, 0, surface.width, surface.height);
    } else if (surface.isHard) {
      if (isClear) commands.hardClearRect(asFloat(x), asFloat(y), asFloat(w), asFloat(h));
      else commands.hardFillRect(asFloat(x), asFloat(y), asFloat(w), asFloat(h));
    } else if (isClear) {
      surface.recorder.clearRect(x, y, w, h);
    } else {
      surface.recorder.fillRect(x, y, w, h);
    }
  }
}
