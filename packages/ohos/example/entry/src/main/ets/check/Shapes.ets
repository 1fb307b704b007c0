// One drawing function for both canvases. Here the name with no import is the system's.
import { CanvasRenderingContext2D as EmberloopContext } from 'emberloop';
import { TURN } from '../common/Numbers';

export type EitherContext = CanvasRenderingContext2D | EmberloopContext;

const COLORS = ['#D9FFD166', '#D9FF6B8B', '#D95CE1FF', '#D9FFFFFF', '#D97BF1A8'];
const GOLDEN_ANGLE = 2.399963;

/** Discs, squares and triangles, which turn like the seeds of a sunflower. The background is left clear. */
export function drawShapes(ctx: EitherContext, count: number, time: number): void {
  const width = ctx.width;
  const height = ctx.height;
  const size = 0.26 * Math.sqrt(width * height / count);
  ctx.clearRect(0, 0, width, height);
  for (let index = 0; index < count; index++) {
    const distance = Math.sqrt(index / count);
    const angle = index * GOLDEN_ANGLE + 0.2 * time + 0.3 * Math.sin(time - 4 * distance);
    // They stay inside the canvas, so that every one of them is painted.
    const x = width / 2 + 0.47 * width * distance * Math.cos(angle);
    const y = height / 2 + 18 + (0.47 * height - 18) * distance * Math.sin(angle);
    ctx.fillStyle = COLORS[index % COLORS.length];
    if (index % 3 === 0) {
      ctx.fillRect(x - size, y - size, 2 * size, 2 * size);
      continue;
    }
    ctx.beginPath();
    if (index % 3 === 1) {
      ctx.arc(x, y, size, 0, TURN);
    } else {
      ctx.moveTo(x, y - size);
      ctx.lineTo(x + size, y + size);
      ctx.lineTo(x - size, y + size);
    }
    ctx.fill();
  }
  ctx.font = 'bold 20vp sans-serif';
  ctx.textAlign = 'center';
  ctx.fillStyle = '#FFFFFF';
  ctx.fillText('你好，鸿蒙 Hello 🎉🚀🐼', width / 2, 32);
}
