// The scrolling background.
import { CanvasRenderingContext2D, ImageBitmap, OffscreenCanvas } from 'emberloop';
import { NIGHT, glow } from '../common/Look';
import { scatter } from '../common/Numbers';

const CLOUDS = ['#405B2BB5', '#401560BD', '#30B5308A'];

/** It is painted once for each size, and then only moved. */
export function paintNebula(width: number, height: number): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const ctx = canvas.getContext('2d');
  ctx.fillStyle = NIGHT;
  ctx.fillRect(0, 0, width, height);
  for (let cloud = 0; cloud < 14; cloud++) {
    // Each is repeated above and below, so that the picture tiles.
    for (const shift of [-1, 0, 1]) {
      glow(ctx, (cloud * 0.618 % 1) * width, (cloud / 14 + shift) * height, 110 + cloud % 4 * 30, CLOUDS[cloud % 3]);
    }
  }
  return canvas.transferToImageBitmap();
}

export function drawSpace(ctx: CanvasRenderingContext2D, nebula: ImageBitmap, time: number): void {
  const scroll = time * 18 % ctx.height;
  // The two overlap a little, so that no seam shows.
  ctx.drawImage(nebula, 0, scroll - ctx.height, ctx.width, ctx.height + 2);
  ctx.drawImage(nebula, 0, scroll, ctx.width, ctx.height + 2);
  ctx.fillStyle = '#CFE0FF';
  for (let star = 0; star < 160; star++) {
    const nearness = (star / 160) ** 3;
    const y = (scatter(-star) * ctx.height + time * (25 + 190 * nearness)) % ctx.height;
    ctx.globalAlpha = 0.3 + 0.6 * nearness;
    ctx.fillRect(scatter(star) * ctx.width, y, 1 + 0.4 * nearness, 1 + 6 * nearness);
  }
  ctx.globalAlpha = 1;
}
