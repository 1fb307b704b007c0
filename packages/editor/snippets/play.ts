import { createContext, init, loadEffect, startLoop } from "emberloop";

await init();
const canvas = document.querySelector("canvas")!;
const ctx = createContext(canvas);
const effect = await loadEffect("effect.toml");
const particles = effect.play({ x: canvas.width / 2, y: canvas.height / 2 });

startLoop({
  update: (dt) => particles.update(dt),
  draw(alpha) {
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    particles.draw(ctx, alpha);
  },
});
