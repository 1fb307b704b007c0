// The night, in plain Canvas calls. The canvas is never cleared: what is left of earlier frames is the trails.
import { CanvasRenderingContext2D } from 'emberloop';
import { NIGHT, PALE, shade, write } from '../common/Look';
import { scatter } from '../common/Numbers';
import { Spark } from './Sky';

/** Paints the sky over what is there, which fades it by `share`. */
export function fade(ctx: CanvasRenderingContext2D, share: number): void {
  ctx.globalAlpha = share;
  shade(ctx, 0, ctx.width, ctx.height, [NIGHT, '#0B0F2E', '#161445', '#4A2260']);
  ctx.globalAlpha = 1;
}

export function drawSparks(ctx: CanvasRenderingContext2D, sparks: Spark[], thickness: number): void {
  ctx.save();
  ctx.lineWidth = thickness;
  ctx.lineCap = 'round';
  for (const spark of sparks) {
    ctx.globalAlpha = Math.min(2 * spark.life, 1);
    // It glitters as it burns out.
    ctx.strokeStyle = spark.life < 0.8 && Math.random() < 0.08 ? '#FFFFFF' : spark.color;
    ctx.beginPath();
    ctx.moveTo(spark.drawnX, spark.drawnY);
    ctx.lineTo(spark.x, spark.y);
    ctx.stroke();
    spark.drawnX = spark.x;
    spark.drawnY = spark.y;
  }
  ctx.restore();
}

export function drawCity(ctx: CanvasRenderingContext2D): void {
  for (let left = 0; left < ctx.width; left += 28) {
    const top = ctx.height - 30 - 0.15 * ctx.height * scatter(left);
    ctx.fillStyle = NIGHT;
    ctx.fillRect(left, top, 26, ctx.height - top);
    ctx.fillStyle = '#D9A355';
    for (let y = top + 6; y < ctx.height - 34; y += 9) {
      for (let x = left + 4; x < left + 24; x += 7) {
        if (scatter(x * y) < 0.35) ctx.fillRect(x, y, 3, 4);
      }
    }
  }
  ctx.fillStyle = NIGHT;
  ctx.fillRect(0, ctx.height - 30, ctx.width, 30);
  write(ctx, '点按夜空  Tap the sky', ctx.width / 2, ctx.height - 9, '15vp', PALE);
}
