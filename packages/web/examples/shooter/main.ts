// A space shooter: input, the loop and the effects.

import { Particles, createContext, init, loadEffect, startLoop } from "emberloop";
import { drawBattle, drawScore, drawSpace } from "./art.js";
import { Game, HEIGHT, WIDTH } from "./game.js";

const canvas = document.querySelector("canvas")!;
await init();
const ctx = createContext(canvas);

const explosion = await loadEffect("explosion");
const exhaust = (await loadEffect({
  emitter: {
    rate: 260, direction: [84, 96], speed: [140, 240], lifetime: [0.15, 0.35], size: [9, 15], sizeOverLife: [1, 0.2],
    colorOverLife: ["#d8f8ff", "#2f9bff", "#6a2bff00"], look: "glow", blend: "additive",
  },
})).play({ x: WIDTH / 2, y: HEIGHT });

const blasts = new Particles();
const newGame = () => new Game((x, y, scale) => blasts.play(explosion, { x, y, scale }));
let game = newGame();

/** CSS pixels to one of the game's. */
let zoom = 1;

function resize() {
  zoom = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
  canvas.width = Math.round(WIDTH * zoom * devicePixelRatio);
  canvas.height = Math.round(HEIGHT * zoom * devicePixelRatio);
  ctx.scale(canvas.width / WIDTH, canvas.height / HEIGHT);
}

const keys = new Set<string>();
/** How far the finger has gone since the last tick. */
const drag = { x: 0, y: 0 };
let finger: PointerEvent | undefined;

function restartIfOver() {
  if (game.lives === 0 && game.shield < 1) game = newGame();
}

resize();
addEventListener("resize", resize);
addEventListener("keydown", ({ code }) => (code === "Enter" ? restartIfOver() : keys.add(code)));
addEventListener("keyup", ({ code }) => keys.delete(code));
addEventListener("blur", () => keys.clear());
canvas.addEventListener("pointerdown", (event) => {
  finger = event;
  restartIfOver();
});
canvas.addEventListener("pointermove", (event) => {
  if (event.pointerId !== finger?.pointerId || event.buttons === 0) return;
  drag.x += (event.clientX - finger.clientX) / zoom;
  drag.y += (event.clientY - finger.clientY) / zoom;
  finger = event;
});

const axis = (less: string, more: string) => Number(keys.has(more)) - Number(keys.has(less));

startLoop({
  update(dt) {
    game.update(dt, drag.x + 280 * dt * axis("ArrowLeft", "ArrowRight"), drag.y + 280 * dt * axis("ArrowUp", "ArrowDown"));
    drag.x = drag.y = 0;
    exhaust.setPosition(game.ship.x, game.ship.y + 16);
    exhaust.rateScale = game.lives > 0 ? 1 : 0;
    exhaust.update(dt);
    blasts.update(dt);
  },
  draw(alpha) {
    drawSpace(ctx, game.time + alpha / 60);
    exhaust.draw(ctx, alpha);
    drawBattle(ctx, game, alpha);
    blasts.draw(ctx, alpha);
    drawScore(ctx, game);
  },
});
