// `@kit.ImageKit`. It follows multimedia_image_framework: frameworks/innerkitsimpl/common/src/pixel_map.cpp,
// and frameworks/kits/js/common/pixel_map_napi.cpp.
import { requireTool } from "./places.js";
import { businessError } from "./resources.js";

const PixelMapFormat = { UNKNOWN: 0, RGB_565: 2, RGBA_8888: 3, BGRA_8888: 4, RGBA_F16: 7, NV21: 8, RGBA_1010102: 10 };
const AlphaType = { UNKNOWN: 0, OPAQUE: 1, PREMUL: 2, UNPREMUL: 3 };
const { RGBA_8888, BGRA_8888 } = PixelMapFormat;

/** How the bytes of a `PositionArea` are, whatever the map's own are. */
const AREA = { pixelFormat: BGRA_8888, alphaType: AlphaType.UNPREMUL };

/** Converts a row of pixels. */
function convert(source, from, target, to) {
  const red = from.pixelFormat === to.pixelFormat ? 0 : 2;
  const [was, is] = [from, to].map(({ alphaType }) => alphaType === AlphaType.PREMUL);
  for (let at = 0; at < target.length; at += 4) {
    const alpha = source[at + 3];
    const scale = was === is ? 1 : is ? alpha / 255 : alpha && 255 / alpha;
    target[at] = source[at + red] * scale;
    target[at + 1] = source[at + 1] * scale;
    target[at + 2] = source[at + 2 - red] * scale;
    target[at + 3] = to.alphaType === AlphaType.OPAQUE ? 255 : alpha;
  }
}

class PixelMap {
  #bytes;
  #info;

  /** `colors` is never premultiplied. */
  constructor(colors, { size: { width, height }, srcPixelFormat, pixelFormat, alphaType, editable = true }) {
    const stride = 4 * width;
    pixelFormat ||= RGBA_8888;
    if (![RGBA_8888, BGRA_8888].includes(pixelFormat)) throw new Error("that format is not simulated");
    if (!(width >= 1 && height >= 1) || colors?.length < stride * height) throw businessError(401, "Invalid size");
    this.#info = { size: { width, height }, stride, pixelFormat, alphaType: alphaType || AlphaType.PREMUL };
    this.#bytes = new Uint8ClampedArray(stride * height);
    if (colors) convert(colors, { ...AREA, pixelFormat: srcPixelFormat || BGRA_8888 }, this.#bytes, this.#info);
    this.isEditable = editable;
  }

  get #pixels() {
    if (!this.#bytes) throw businessError(501, "Resource Unavailable");
    return this.#bytes;
  }

  getImageInfoSync() {
    return this.#pixels && { ...structuredClone(this.#info), density: 0, mimeType: "", isHdr: false };
  }

  getPixelBytesNumber() {
    return this.#pixels.length;
  }

  /** With too small a buffer, it does nothing and says nothing. */
  readPixelsToBufferSync(buffer) {
    if (buffer.byteLength >= this.#pixels.length) new Uint8Array(buffer).set(this.#pixels);
  }

  /** Calls `each` with a row of the area and that of the map. A wrong area is silently refused. */
  #rows({ pixels, offset, stride, region: { x, y, size } }, each) {
    const [bytes, own, length] = [this.#pixels, this.#info, 4 * size.width];
    const isInside = x >= 0 && y >= 0 && x + size.width <= own.size.width && y + size.height <= own.size.height;
    if (!isInside || stride < length || offset + stride * (size.height - 1) + length > pixels.byteLength) return;
    for (let row = 0; row < size.height; row++) {
      const start = (y + row) * own.stride + 4 * x;
      each(new Uint8ClampedArray(pixels, offset + row * stride, length), bytes.subarray(start, start + length));
    }
  }

  readPixelsSync(area) {
    this.#rows(area, (theirs, ours) => convert(ours, this.#info, theirs, AREA));
  }

  writePixelsSync(area) {
    if (this.isEditable) this.#rows(area, (theirs, ours) => convert(theirs, AREA, ours, this.#info));
  }

  flipSync(horizontal, vertical) {
    const [pixels, { width }] = [new Uint32Array(this.#pixels.buffer), this.#info.size];
    if (vertical) pixels.reverse();
    for (let at = 0; horizontal !== vertical && at < pixels.length; at += width) {
      pixels.subarray(at, at + width).reverse();
    }
  }

  async release() {
    this.#bytes = undefined;
  }
}

function decode(bytes) {
  try {
    return bytes[0] === 0xff ? requireTool("jpeg-js").decode(bytes) : requireTool("pngjs").PNG.sync.read(bytes);
  } catch {
    return undefined;
  }
}

// frameworks/innerkitsimpl/codec/src/image_source.cpp. It knows PNG and JPEG alone.
function createImageSource(buffer) {
  if (!(buffer instanceof ArrayBuffer)) throw new Error("only an ArrayBuffer is simulated as a source");
  const bytes = Buffer.from(buffer.slice(0));
  const createPixelMapSync = ({ desiredPixelFormat: pixelFormat, editable = false } = {}) => {
    const size = decode(bytes);
    return size && new PixelMap(size.data, { size, srcPixelFormat: RGBA_8888, pixelFormat, editable });
  };
  return { createPixelMapSync, async release() {} };
}

function createPixelMapSync(colors, options) {
  return options ? new PixelMap(new Uint8Array(colors), options) : new PixelMap(undefined, colors);
}

export const image = {
  PixelMapFormat,
  AlphaType,
  createImageSource,
  createPixelMapSync,
};
