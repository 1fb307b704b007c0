// The scene of `src/crowd.rs`, on Emberloop and on its peers: 100,000 particles that move and fade.

const [COUNT, DT, canvas] = [100_000, 1 / 60, document.querySelector("canvas")];
const between = (low, high) => low + Math.random() * (high - low);

// Typed arrays are the quickest way for JavaScript to keep what the peers' objects do not.
const [vx, vy, age, life] = [0, 0, 0, 0].map(() => new Float32Array(COUNT));

function bear(particle, index) {
  const [angle, speed] = [between(0, 2 * Math.PI), between(10, 50)];
  [particle.x, particle.y] = [between(140, 1140), between(140, 580)];
  [vx[index], vy[index], age[index], life[index]] = [Math.cos(angle) * speed, Math.sin(angle) * speed, 0, between(1.5, 2.5)];
}

function step(particles) {
  for (let index = 0; index < COUNT; index++) {
    const particle = particles[index];
    if ((age[index] += DT) >= life[index]) bear(particle, index);
    particle.x += vx[index] * DT;
    particle.y += vy[index] * DT;
    particle.alpha = 0.5 * (1 - age[index] / life[index]);
  }
}

function crowd(make) {
  const particles = Array.from({ length: COUNT }, make);
  particles.forEach(bear);
  for (let tick = 0; tick < 300; tick++) step(particles);
  return particles;
}

// Each starts its scene, and gives a function that tells how many frames have been drawn.
window.contenders = {
  async emberloop(renderer) {
    const { mount } = await import("./emberloop.js");
    window.game = await mount(canvas, { name: "crowd", renderer });
    // It draws in each of these. Its own count comes with the state's hash, which costs more than a frame.
    let frames = 0;
    requestAnimationFrame(function frame() {
      frames++;
      requestAnimationFrame(frame);
    });
    return () => frames;
  },

  async pixi() {
    const { Application, Graphics, Particle, ParticleContainer } = await import("./pixi.min.mjs");
    const app = new Application();
    await app.init({ canvas, width: 1280, height: 720, preference: "webgl" });
    const disc = new Graphics().circle(2, 2, 2).fill(0xffffff);
    const texture = app.renderer.generateTexture({ target: disc, antialias: true });
    const particles = crowd(() => new Particle({ texture, tint: 0xff9800, anchorX: 0.5, anchorY: 0.5 }));
    const dynamicProperties = { position: true, color: true, rotation: false, uvs: false, vertex: false };
    const container = app.stage.addChild(new ParticleContainer({ texture, particles, dynamicProperties }));
    container.update();
    let frames = 0;
    app.ticker.add(() => (step(particles), frames++));
    return () => frames;
  },

  async canvas() {
    const [context, particles] = [canvas.getContext("2d", { alpha: false }), crowd(() => ({ x: 0.5, y: 0.5, alpha: 0.5 }))];
    let frames = 0;
    requestAnimationFrame(function frame() {
      step(particles);
      context.clearRect(0, 0, 1280, 720);
      context.fillStyle = "#ff9800";
      for (const { x, y, alpha } of particles) {
        context.globalAlpha = alpha;
        context.beginPath();
        context.arc(x, y, 2, 0, 2 * Math.PI);
        context.fill();
      }
      frames++;
      requestAnimationFrame(frame);
    });
    return () => frames;
  },
};
