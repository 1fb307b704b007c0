// A worker has no import map.
import { createContext, init, loadEffect, startLoop } from "/node_modules/emberloop/dist/index.js";

onmessage = async ({ data: [canvas, renderer] }) => {
  await init();
  const [context, fire] = [createContext(canvas, { renderer }), (await loadEffect("fire")).play({ x: 150, y: 90 })];
  const hasInk = (x) => context.getImageData(x, 0, 100, 100).data.some((byte) => byte > 0);
  const loop = startLoop({
    update: (dt) => fire.update(dt),
    draw() {
      context.reset();
      context.font = "30px sans-serif";
      context.fillText("你好", 5, 50);
      fire.draw(context);
      context.fillStyle = "#0f0";
      if (loop.stats.ticks < 20) return;
      const answer = { renderer: context.renderer, hasText: hasInk(0), hasParticles: hasInk(100) };
      context.fillRect(0, 0, 8, 8);
      loop.stop();
      postMessage(answer);
    },
  });
};
