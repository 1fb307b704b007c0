// Colours and Canvas calls that the examples share.
import { CanvasRenderer } from 'emberloop';

export const NIGHT = '#080B20';
export const BUTTON = '#2B3A78';
export const PALE = '#AEBBF0';

/** A soft light. Its colour is #AARRGGBB. */
export function glow(ctx: CanvasRenderer, x: number, y: number, radius: number, color: string): void {
  const light = ctx.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, color);
  light.addColorStop(1, `#00${color.slice(3)}`);
  ctx.fillStyle = light;
  ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** Fills a band, with its colours evenly spaced from top to bottom. */
export function shade(ctx: CanvasRenderer, top: number, width: number, height: number, colors: string[]): void {
  const paint = ctx.createLinearGradient(0, top, 0, top + height);
  colors.forEach((color: string, index: number) => paint.addColorStop(index / (colors.length - 1), color));
  ctx.fillStyle = paint;
  ctx.fillRect(0, top, width, height);
}

export function write(ctx: CanvasRenderer, text: string, x: number, y: number, font: string, color: string,
  align: CanvasTextAlign = 'center'): void {
  ctx.font = `${font} sans-serif`;
  ctx.textAlign = align;
  ctx.fillStyle = color;
  ctx.fillText(text, x, y);
}
