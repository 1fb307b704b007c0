import { Particles, createContext, init, loadEffect, startLoop } from "emberloop";

await init();
const canvas = document.querySelector("canvas")!;
const ctx = createContext(canvas);
const effect = await loadEffect("effect.toml");

// Places are in the coordinates that you draw in.
const particles = new Particles();
particles.play(effect, { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
canvas.onpointerdown = (event) => particles.play(effect, { x: event.offsetX, y: event.offsetY });

startLoop({
  update: (dt) => particles.update(dt),
  draw(alpha) {
    ctx.reset();
    ctx.scale(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
    particles.draw(ctx, alpha);
  },
});
