// As much of ArkUI's own Canvas as reads an image's pixels. It follows arkui_ace_engine:
// frameworks/bridge/declarative_frontend/jsview/canvas/js_render_image.cpp and js_canvas_renderer.cpp.
import fs from "node:fs";
import path from "node:path";
import { px2vp, vp2px } from "./context.js";
import { image } from "./image.js";
import { TESTS } from "./places.js";

const pixelsOf = new WeakMap();
const whole = (length) => Math.trunc(vp2px(length) + 1e-10);

function read(source) {
  const [, base64] = /^data:image\/\w+;base64,(.*)$/.exec(source) ?? [];
  if (base64) return Buffer.from(base64, "base64");
  // A path starts in the module's code folder, for which the tests' own stands.
  const file = source.startsWith("file://") ? source.slice(7) : path.join(TESTS, source);
  return fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
}

/** One that cannot be read is 0 by 0. */
class ImageBitmap {
  constructor(source) {
    const map = image.createImageSource(new Uint8Array(read(source)).buffer).createPixelMapSync();
    const { width = 0, height = 0 } = map?.getImageInfoSync().size ?? {};
    pixelsOf.set(this, map);
    [this.width, this.height] = [width, height].map(px2vp);
  }

  close() {
    this.width = this.height = 0;
  }
}

function copy(from, to) {
  const [a, b] = [from, to].map((map) => map.getImageInfoSync().size);
  const size = { width: Math.min(a.width, b.width), height: Math.min(a.height, b.height) };
  const area = { pixels: new ArrayBuffer(4 * size.width * size.height), offset: 0, stride: 4 * size.width, region: { x: 0, y: 0, size } };
  from.readPixelsSync(area);
  to.writePixelsSync(area);
  return to;
}

const blank = (width, height) => image.createPixelMapSync({ size: { width: whole(width), height: whole(height) } });

class OffscreenCanvas {
  #pixels;

  constructor(width, height) {
    this.#pixels = blank(width, height);
  }

  getContext() {
    const atOrigin = (x, y) => {
      if (x !== 0 || y !== 0) throw new Error("only the origin is simulated");
    };
    return {
      drawImage: (bitmap, x, y) => void (atOrigin(x, y), copy(pixelsOf.get(bitmap), this.#pixels)),
      getPixelMap: (x, y, width, height) => (atOrigin(x, y), copy(this.#pixels, blank(width, height))),
    };
  }
}

export const canvasGlobals = { ImageBitmap, OffscreenCanvas };
