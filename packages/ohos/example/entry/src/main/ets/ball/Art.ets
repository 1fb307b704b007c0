// The ball and its room, in plain Canvas calls.
import { CanvasRenderingContext2D } from 'emberloop';
import { NIGHT, PALE, glow, shade, write } from '../common/Look';
import { TURN, mix } from '../common/Numbers';
import { Ball, Point, RADIUS } from './Ball';

const PANELS = ['#FF4D6D', '#FFF4E6', '#FFC233', '#FFF4E6', '#22C3E6', '#FFF4E6'];

export function drawRoom(ctx: CanvasRenderingContext2D): void {
  const middle = ctx.width / 2;
  const horizon = 0.78 * ctx.height;
  const depth = ctx.height - horizon;
  shade(ctx, 0, ctx.width, horizon + 1, [NIGHT, '#151A4A', '#33257A', '#A8428F']);
  shade(ctx, horizon, ctx.width, depth, ['#4A2A85', '#232566', NIGHT]);
  ctx.beginPath();
  for (let line = -16; line <= 16; line++) {
    ctx.moveTo(middle + 26 * line, horizon);
    ctx.lineTo(middle + 110 * line, ctx.height);
  }
  for (let line = 0; line < 7; line++) {
    ctx.moveTo(0, horizon + depth * (line / 7) ** 2);
    ctx.lineTo(ctx.width, horizon + depth * (line / 7) ** 2);
  }
  ctx.lineWidth = 1;
  ctx.strokeStyle = '#40FF9AD5';
  ctx.stroke();
  write(ctx, '抓住它，甩出去', middle, 52, 'bold 22vp', '#FFFFFF');
  write(ctx, 'Grab it and fling it', middle, 76, '15vp', PALE);
}

/** `alpha` places it between the last two ticks, so it is smooth on any display. */
export function drawBall(ctx: CanvasRenderingContext2D, ball: Ball, floor: number, alpha: number): void {
  const x = mix(ball.trail[0].x, ball.x, alpha);
  const y = mix(ball.trail[0].y, ball.y, alpha);
  drawMarks(ctx, ball, x, y, floor);
  ball.trail.forEach((point: Point, age: number) => {
    const strength = 1 - age / ball.trail.length;
    ctx.globalAlpha = strength;
    glow(ctx, point.x, point.y, RADIUS * (0.2 + 1.2 * strength), '#485CE1FF');
  });
  ctx.globalAlpha = 1;

  const squash = 0.25 * Math.max(0, 1 - ball.sinceLanding / 0.12);
  ctx.save();
  ctx.translate(x, y + squash * RADIUS);
  ctx.scale(1 + squash, 1 - squash);
  PANELS.forEach((color: string, index: number) => {
    const start = ball.angle + index * TURN / PANELS.length;
    ctx.beginPath();
    ctx.arc(0, 0, RADIUS, start, start + TURN / PANELS.length + 0.02);
    ctx.lineTo(0, 0);
    ctx.fillStyle = color;
    ctx.fill();
  });
  const gloss = ctx.createRadialGradient(-14, -16, 2, -4, -5, 1.2 * RADIUS);
  gloss.addColorStop(0, '#F0FFFFFF');
  gloss.addColorStop(0.35, '#10FFFFFF');
  gloss.addColorStop(0.6, '#10301060');
  gloss.addColorStop(1, '#B0301060');
  ctx.beginPath();
  ctx.arc(0, 0, RADIUS, 0, TURN);
  ctx.fillStyle = gloss;
  ctx.fill();
  ctx.restore();
}

/** Its shadow and its ripple, which are circles that are flattened on to the floor. */
function drawMarks(ctx: CanvasRenderingContext2D, ball: Ball, x: number, y: number, floor: number): void {
  ctx.save();
  ctx.translate(0, floor);
  ctx.scale(1, 0.24);
  ctx.globalAlpha = y / floor;
  glow(ctx, x, 0, RADIUS * (2.2 - y / floor), '#F0000010');
  if (ball.sinceLanding < 1) {
    ctx.globalAlpha = 1 - ball.sinceLanding;
    ctx.beginPath();
    ctx.arc(ball.landingX, 0, 20 + 130 * Math.sqrt(ball.sinceLanding), 0, TURN);
    ctx.lineWidth = 7;
    ctx.strokeStyle = '#5CE1FF';
    ctx.stroke();
  }
  ctx.restore();
}
