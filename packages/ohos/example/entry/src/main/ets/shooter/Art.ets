// The craft, their shots and the score, in plain Canvas calls.
import { CanvasRenderingContext2D, Path2D } from 'emberloop';
import { PALE, glow, write } from '../common/Look';
import { TURN, clamp, mix } from '../common/Numbers';
import { Body, Game } from './Game';

/** From the corners of its right half. An SVG string would be in px, and so too small. */
function hull(half: number[][]): Path2D {
  const path = new Path2D();
  path.moveTo(half[0][0], half[0][1]);
  for (const corner of half) path.lineTo(corner[0], corner[1]);
  for (const corner of half.slice().reverse()) path.lineTo(-corner[0], corner[1]);
  path.closePath();
  return path;
}

const SHIP = hull([[0, -26], [7, -7], [12, -2], [12, -13], [16, 2], [25, 15], [9, 13], [6, 19]]);
const DART = hull([[0, 17], [7, 2], [17, -13], [5, -7], [0, -13]]);
const CRUISER = hull([[0, 24], [11, 13], [22, 22], [32, -2], [22, -20], [9, -13], [0, -22]]);
/** Each is the light side, the dark side and the cockpit. */
const BLUE = ['#F2FBFF', '#3A6FD8', '#38E8FF'];
const RED = ['#FFB08A', '#A3243B', '#FFE66B'];
const VIOLET = ['#D2A6FF', '#40208A', '#FF5CE1'];
const WHITE = ['#FFFFFF', '#FFFFFF', '#FFFFFF'];

function drawCraft(ctx: CanvasRenderingContext2D, shape: Path2D, colors: string[]): void {
  const paint = ctx.createLinearGradient(-14, -18, 14, 18);
  paint.addColorStop(0, colors[0]);
  paint.addColorStop(1, colors[1]);
  ctx.fillStyle = paint;
  ctx.fill(shape);
  ctx.strokeStyle = colors[0];
  ctx.lineWidth = 1;
  ctx.lineJoin = 'round';
  ctx.stroke(shape);
  ctx.fillStyle = colors[2];
  ctx.shadowColor = colors[2];
  ctx.shadowBlur = 24; // In px.
  ctx.beginPath();
  ctx.ellipse(0, 0, 3, 6, 0, 0, TURN);
  ctx.fill();
}

/** A light with a white core, stretched along the way that it flies. */
function drawBolt(ctx: CanvasRenderingContext2D, radius: number, stretch: number, color: string): void {
  ctx.save();
  ctx.scale(1, stretch);
  glow(ctx, 0, 0, radius, color);
  glow(ctx, 0, 0, 0.45 * radius, '#FFFFFFFF');
  ctx.restore();
}

export function drawBattle(ctx: CanvasRenderingContext2D, game: Game, alpha: number): void {
  const at = (body: Body, draw: () => void): void => {
    ctx.save();
    ctx.translate(mix(body.lastX, body.x, alpha), mix(body.lastY, body.y, alpha));
    draw();
    ctx.restore();
  };
  for (const shot of game.shots) at(shot, () => drawBolt(ctx, 6, 3, '#FF35D0FF'));
  for (const enemy of game.enemies) {
    at(enemy, () => {
      ctx.rotate(-0.005 * enemy.vx);
      drawCraft(ctx, enemy.isHeavy ? CRUISER : DART, enemy.flash > 0 ? WHITE : enemy.isHeavy ? VIOLET : RED);
    });
  }
  for (const shot of game.enemyShots) at(shot, () => drawBolt(ctx, 13, 1, '#FFFF3CA8'));
  if (game.lives === 0) return;
  at(game.ship, () => {
    ctx.globalAlpha = game.shield > 0 ? 0.65 + 0.35 * Math.sin(game.time * 14) : 1;
    ctx.rotate(clamp(0.04 * (game.ship.x - game.ship.lastX), -0.3, 0.3));
    ctx.translate(0, 22);
    drawBolt(ctx, 11, 3 + 0.5 * Math.sin(game.time * 50), '#FF2F9BFF');
    ctx.translate(0, -22);
    drawCraft(ctx, SHIP, BLUE);
  });
}

export function drawScore(ctx: CanvasRenderingContext2D, game: Game): void {
  const middle = ctx.width / 2;
  write(ctx, `${game.score}`, 16, 36, 'bold 24vp', '#FFFFFF', 'left');
  write(ctx, '❤️'.repeat(game.lives), ctx.width - 16, 33, '16vp', '#FF6B8B', 'right');
  if (game.time < 4) write(ctx, '拖动飞行  Drag to fly', middle, ctx.height - 16, '15vp', PALE);
  if (game.lives > 0) return;
  write(ctx, '游戏结束  Game over', middle, ctx.height / 2 - 12, 'bold 28vp', '#FFFFFF');
  write(ctx, '点按再玩一次  Tap to play again', middle, ctx.height / 2 + 20, '15vp', PALE);
}
