// Rockets and sparks: the app's own particles, in vp and seconds.
import { TURN, random } from '../common/Numbers';

const COLORS = ['#FF4D7D', '#FFB938', '#3DD6FF', '#B06BFF', '#52F29B', '#FF7A3D'];
const GRAVITY = 60;
/** How fast the air slows a spark, which flies as far as its first speed divided by this. */
const DRAG = 2.2;
const CLIMB_TIME = 0.7;

export class Spark {
  x: number;
  y: number;
  /** Where its trail has been drawn up to. */
  drawnX: number;
  drawnY: number;
  vx: number;
  vy: number;
  /** The seconds that it has left. */
  life: number;
  readonly color: string;

  constructor(x: number, y: number, vx: number, vy: number, life: number, color: string) {
    this.x = this.drawnX = x;
    this.y = this.drawnY = y;
    this.vx = vx;
    this.vy = vy;
    this.life = life;
    this.color = color;
  }

  move(dt: number): void {
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    this.life -= dt;
  }
}

export class Sky {
  rockets: Spark[] = [];
  sparks: Spark[] = [];
  private launches: number = 0;
  /** The seconds until it sends up a rocket by itself. */
  private wait: number = 0;

  /** Sends a rocket from the ground, to burst at (x, y). */
  launch(x: number, y: number, ground: number): void {
    const lean = random(-40, 40);
    const color = COLORS[this.launches++ % COLORS.length];
    this.rockets.push(new Spark(x - lean, ground, lean / CLIMB_TIME, (y - ground) / CLIMB_TIME, CLIMB_TIME, color));
    this.wait = 3;
  }

  update(dt: number, width: number, height: number): void {
    this.wait -= dt;
    if (this.wait < 0) {
      this.launch(random(0.15, 0.85) * width, random(0.18, 0.55) * height, height);
      this.wait = random(0.3, 0.9);
    }
    for (const rocket of this.rockets) {
      rocket.move(dt);
      this.sparks.push(new Spark(rocket.x, rocket.y, random(-30, 30), random(0, 60), random(0.2, 0.6), '#FFB938'));
      if (rocket.life <= 0) this.burst(rocket, random(0.3, 0.42) * Math.min(width, height));
    }
    for (const spark of this.sparks) {
      spark.vx -= DRAG * spark.vx * dt;
      spark.vy += (GRAVITY - DRAG * spark.vy) * dt;
      spark.move(dt);
    }
    this.rockets = this.rockets.filter((rocket: Spark) => rocket.life > 0);
    this.sparks = this.sparks.filter((spark: Spark) => spark.life > 0);
  }

  /** A sphere of the rocket's colour, around a smaller, pale one. */
  private burst(rocket: Spark, radius: number): void {
    for (let index = 0; index < 260; index++) {
      const isInner = index >= 190;
      const angle = random(0, TURN);
      const speed = DRAG * radius * (isInner ? 0.45 : 1) * Math.sqrt(1 - Math.random() ** 2);
      const color = isInner ? '#FFF1C9' : rocket.color;
      const life = random(1.1, 2);
      this.sparks.push(new Spark(rocket.x, rocket.y, speed * Math.cos(angle), speed * Math.sin(angle), life, color));
    }
  }
}
