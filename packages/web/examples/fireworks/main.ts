// Fireworks as people write them: an object for each spark, which draws itself.

import { createContext, init } from "emberloop";

const canvas = document.querySelector("canvas")!;
await init();
const ctx = createContext(canvas);

const between = (least: number, most: number) => least + Math.random() * (most - least);

class Spark {
  age = 0;

  constructor(
    public x: number, public y: number, public vx: number, public vy: number,
    readonly color: string, readonly life: number, readonly size: number,
  ) {}

  update(dt: number) {
    const drag = Math.exp(-1.8 * dt);
    this.vx *= drag;
    this.vy = this.vy * drag + 110 * dt;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    this.age += dt;
  }

  draw() {
    const left = Math.max(1 - this.age / this.life, 0);
    ctx.save();
    ctx.translate(this.x, this.y);
    ctx.rotate(Math.atan2(this.vy, this.vx));
    ctx.scale(1 + Math.hypot(this.vx, this.vy) / 70, 1);
    ctx.globalAlpha = left < 0.45 ? left * between(0, 2.2) : 1;
    ctx.fillStyle = this.color;
    ctx.beginPath();
    ctx.arc(0, 0, this.size * (0.5 + 0.5 * left), 0, Math.PI * 2);
    ctx.fill();
    ctx.restore();
  }
}

interface Rocket {
  x: number;
  y: number;
  /** The height at which it bursts. */
  top: number;
}

let sparks: Spark[] = [];
let rockets: Rocket[] = [];

function burst(x: number, y: number) {
  const [hue, power] = [between(0, 360), between(0.35, 0.55) * Math.min(innerWidth, innerHeight)];
  for (const [count, share, color] of [[900, 1, `hsl(${hue}, 100%, 62%)`], [450, 0.55, `hsl(${hue + 50}, 100%, 72%)`]] as const) {
    for (let index = 0; index < count; index++) {
      // Points on a sphere, seen from the side, crowd toward the rim.
      const [angle, speed] = [between(0, Math.PI * 2), power * share * Math.sqrt(1 - between(0, 1) ** 2) * between(0.94, 1.06)];
      sparks.push(new Spark(x, y, speed * Math.cos(angle), speed * Math.sin(angle), color, between(1.4, 2.8), between(0.7, 1.5)));
    }
  }
}

function update(dt: number) {
  if (Math.random() < 2.2 * dt) rockets.push({ x: between(0.12, 0.88) * innerWidth, y: innerHeight, top: between(0.15, 0.5) * innerHeight });
  for (const rocket of rockets) {
    rocket.y -= (160 + 1.6 * (rocket.y - rocket.top)) * dt;
    for (let index = 0; index < 4; index++) sparks.push(new Spark(rocket.x, rocket.y + 3 * index, between(-18, 18), between(0, 50), "#ffb866", between(0.2, 0.7), 1));
    if (rocket.y <= rocket.top) burst(rocket.x, rocket.y);
  }
  rockets = rockets.filter((rocket) => rocket.y > rocket.top);
  for (const spark of sparks) spark.update(dt);
  sparks = sparks.filter((spark) => spark.age < spark.life);
}

function draw(dt: number) {
  // The sky is laid thinly over the last frame, which leaves trails.
  const sky = ctx.createLinearGradient(0, 0, 0, innerHeight);
  sky.addColorStop(0, "#04061a");
  sky.addColorStop(1, "#1d1440");
  ctx.globalCompositeOperation = "source-over";
  ctx.globalAlpha = 1 - Math.exp(-22 * dt);
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, innerWidth, innerHeight);
  ctx.globalCompositeOperation = "lighter";
  for (const spark of sparks) spark.draw();
}

function resize() {
  canvas.width = innerWidth * devicePixelRatio;
  canvas.height = innerHeight * devicePixelRatio;
  ctx.scale(devicePixelRatio, devicePixelRatio);
}

resize();
addEventListener("resize", resize);
canvas.addEventListener("pointerdown", (event) => burst(event.clientX, event.clientY));

let before = performance.now();
requestAnimationFrame(function frame(now) {
  const dt = Math.min(Math.max(now - before, 0) / 1000, 0.05);
  before = now;
  update(dt);
  draw(dt);
  requestAnimationFrame(frame);
});
