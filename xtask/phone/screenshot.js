// What the screen shows: background colours and surfaces, on white. Text is not drawn.
import fs from "node:fs";
import path from "node:path";
import { vp2px } from "./context.js";
import { attribute, shownIn } from "./layout.js";
import { requireTool } from "./places.js";
import { roots, screen } from "./screen.js";

/** As one premultiplied pixel. Eight digits are `#AARRGGBB`, and what cannot be read is clear. */
function swatch(color) {
  let digits = typeof color === "number" ? color.toString(16).padStart(6, "0") : /^#(\w+)$/.exec(color)?.[1] ?? "0";
  if (digits.length === 3) digits = digits.replace(/./g, "$&$&");
  const argb = parseInt(digits.length === 6 ? `ff${digits}` : digits, 16);
  const alpha = argb >>> 24;
  const data = [16, 8, 0].map((shift) => Math.round((((argb >> shift) & 255) * alpha) / 255));
  return { width: 1, height: 1, data: [...data, alpha] };
}

export class Screenshot {
  width = Math.round(vp2px(screen.width));
  height = Math.round(vp2px(screen.height));
  /** RGBA. */
  data = new Uint8ClampedArray(4 * this.width * this.height).fill(255);

  constructor() {
    for (const root of roots()) shownIn(root).forEach((node) => this.#paint(node));
  }

  /** `[r, g, b, a]` at a place in px. */
  at(x, y) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 4)];
  }

  /** Writes `NAME.png` in the screenshots' folder, and gives its path. */
  save(name) {
    const file = path.resolve(process.env.PHONE_SCREENSHOTS, `${name}.png`);
    const { width, height, data } = this;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, requireTool("pngjs").PNG.sync.write({ width, height, data: Buffer.from(data.buffer) }));
    return file;
  }

  #paint(node) {
    const color = attribute(node, "backgroundColor");
    if (color !== undefined) this.#stretch(swatch(color), node.box);
    if (node.surface) this.#stretch(node.surface.picture, node.box);
    for (const child of shownIn(node)) this.#paint(child);
  }

  // graphic_graphic_2d: DrawSurfaceBufferOpItem takes a buffer as premultiplied. This one does not filter.
  #stretch({ width, height, data }, box) {
    const [left, top, across, down] = [box.x, box.y, box.width, box.height].map(Math.round);
    for (let y = Math.max(0, top); width > 0 && y < Math.min(this.height, top + down); y++) {
      const row = Math.floor(((y - top + 0.5) * height) / down) * width;
      for (let x = Math.max(0, left); x < Math.min(this.width, left + across); x++) {
        const from = 4 * (row + Math.floor(((x - left + 0.5) * width) / across));
        const to = 4 * (y * this.width + x);
        const kept = 1 - data[from + 3] / 255;
        for (let i = 0; i < 3; i++) this.data[to + i] = data[from + i] + this.data[to + i] * kept;
      }
    }
  }
}
