// The pictures, in plain Canvas calls.

import { Layer } from "emberloop";
import { type Body, type Game, HEIGHT, WIDTH } from "./game.js";

const SHIP = new Path2D("M0 -22 L6 -6 L11 -2 L11 -11 L14 2 L21 13 L8 11 L5 16 L-5 16 L-8 11 L-21 13 L-14 2 L-11 -11 L-11 -2 L-6 -6 Z");
const DART = new Path2D("M0 16 L7 2 L16 -12 L5 -7 L0 -12 L-5 -7 L-16 -12 L-7 2 Z");
const CRUISER = new Path2D("M0 22 L10 12 L20 20 L29 -2 L20 -18 L8 -12 L0 -20 L-8 -12 L-20 -18 L-29 -2 L-20 20 L-10 12 Z");

function glow(ctx: CanvasRenderingContext2D, x: number, y: number, radius: number, color: string) {
  const light = ctx.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, color);
  light.addColorStop(1, `${color.slice(0, 7)}00`);
  ctx.fillStyle = light;
  ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** It is painted once, and then only moved. */
const nebula = new Layer(WIDTH, HEIGHT, (ctx) => {
  ctx.fillStyle = "#080b20";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  for (let cloud = 0; cloud < 14; cloud++) {
    const [x, y] = [((cloud * 0.618) % 1) * WIDTH, (cloud / 14) * HEIGHT];
    // Each is repeated above and below, so that the layer tiles.
    for (const shift of [-HEIGHT, 0, HEIGHT]) glow(ctx, x, y + shift, 110 + (cloud % 4) * 30, ["#5b2bb530", "#1560bd30", "#b5308a22"][cloud % 3]);
  }
});

export function drawSpace(ctx: CanvasRenderingContext2D, time: number) {
  const scroll = (time * 18) % HEIGHT;
  nebula.draw(ctx, 0, scroll);
  nebula.draw(ctx, 0, scroll - HEIGHT);
  ctx.fillStyle = "#cfe0ff";
  for (let star = 0; star < 160; star++) {
    const depth = ((star * 0.37) % 1) ** 3;
    ctx.globalAlpha = 0.3 + 0.7 * depth;
    ctx.fillRect(((star * 0.7549) % 1) * WIDTH, (((star * 0.5698) % 1) * HEIGHT + time * (25 + 190 * depth)) % HEIGHT, 1 + 0.5 * depth, 1 + 6 * depth);
  }
  ctx.globalAlpha = 1;
}

function drawCraft(ctx: CanvasRenderingContext2D, hull: Path2D, [light, dark, eye]: string[], lean: number) {
  const paint = ctx.createLinearGradient(-14, -18, 14, 18);
  paint.addColorStop(0, light);
  paint.addColorStop(1, dark);
  ctx.rotate(lean);
  ctx.fillStyle = paint;
  ctx.fill(hull);
  ctx.strokeStyle = light;
  ctx.lineJoin = "round";
  ctx.stroke(hull);
  ctx.fillStyle = ctx.shadowColor = eye;
  ctx.shadowBlur = 12;
  ctx.beginPath();
  ctx.ellipse(0, 0, 3, 6, 0, 0, Math.PI * 2);
  ctx.fill();
}

export function drawBattle(ctx: CanvasRenderingContext2D, game: Game, alpha: number) {
  const each = <Item extends Body>(bodies: Item[], draw: (body: Item) => void) => {
    for (const body of bodies) {
      ctx.save();
      ctx.translate(body.lastX + (body.x - body.lastX) * alpha, body.lastY + (body.y - body.lastY) * alpha);
      draw(body);
      ctx.restore();
    }
  };
  each(game.enemies, (enemy) => {
    const colors = enemy.flash > 0 ? ["#fff", "#fff", "#fff"] : enemy.isHeavy ? ["#d2a6ff", "#40208a", "#ff5ce1"] : ["#ffb08a", "#a3243b", "#ffe66b"];
    drawCraft(ctx, enemy.isHeavy ? CRUISER : DART, colors, enemy.isHeavy ? 0 : (enemy.lastX - enemy.x) * 0.3);
  });
  each(game.lives > 0 ? [game.ship] : [], (ship) => {
    ctx.globalAlpha = game.shield > 0 ? 0.65 + 0.35 * Math.sin(game.time * 14) : 1;
    drawCraft(ctx, SHIP, ["#f2fbff", "#3a6fd8", "#38e8ff"], Math.min(Math.max((ship.x - ship.lastX) * 0.04, -0.3), 0.3));
  });
  each(game.shots, () => {
    ctx.globalCompositeOperation = "lighter";
    ctx.scale(1, 3);
    glow(ctx, 0, 0, 6, "#35d0ffff");
    glow(ctx, 0, 0, 2.5, "#ffffffff");
  });
  each(game.enemyShots, () => {
    ctx.globalCompositeOperation = "lighter";
    glow(ctx, 0, 0, 13, "#ff3ca8ff");
    glow(ctx, 0, 0, 5, "#ffffffff");
  });
}

const WORDS = navigator.language.startsWith("zh")
  ? { hint: "拖动或按方向键飞行", over: "游戏结束", again: "点按或按回车再玩一次" }
  : { hint: "Drag, or use the arrow keys", over: "Game over", again: "Tap or press Enter to play again" };

export function drawScore(ctx: CanvasRenderingContext2D, game: Game) {
  const write = (text: string, font: string, align: CanvasTextAlign, x: number, y: number, color = "#fff") => {
    ctx.font = `${font} system-ui, sans-serif`;
    ctx.textAlign = align;
    ctx.fillStyle = color;
    ctx.fillText(text, x, y);
  };
  write(game.score.toLocaleString(), "bold 22px", "left", 14, 32);
  write("♥".repeat(game.lives), "20px", "right", WIDTH - 14, 31, "#ff6b8b");
  if (game.time < 4) write(WORDS.hint, "15px", "center", WIDTH / 2, HEIGHT - 24, "#aebbf0");
  if (game.lives > 0) return;
  write(WORDS.over, "bold 38px", "center", WIDTH / 2, HEIGHT / 2 - 20);
  write(WORDS.again, "15px", "center", WIDTH / 2, HEIGHT / 2 + 16, "#aebbf0");
}
