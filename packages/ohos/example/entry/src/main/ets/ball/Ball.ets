// The ball's motion, in vp and seconds.
import { clamp, mix } from '../common/Numbers';

export const RADIUS = 38;
const GRAVITY = 1500;
const BOUNCE = 0.85;
const TOP_SPEED = 3000;
const TRAIL_LENGTH = 22;

export interface Point {
  x: number;
  y: number;
}

export class Ball {
  x: number = 70;
  y: number = 150;
  angle: number = 0;
  /** Where it was at each of the last ticks, newest first. */
  trail: Point[] = [{ x: this.x, y: this.y }];
  /** Where it last hit the floor, and how many seconds ago. */
  landingX: number = 0;
  sinceLanding: number = Infinity;
  /** The finger that holds it. */
  finger: Point | null = null;
  private vx: number = 190;
  private vy: number = 0;

  update(dt: number, width: number, floor: number): void {
    this.trail.unshift({ x: this.x, y: this.y });
    if (this.trail.length > TRAIL_LENGTH) this.trail.pop();
    this.sinceLanding += dt;
    if (this.finger === null) this.fall(dt, width, floor);
    else this.follow(dt, this.finger);
    this.x = clamp(this.x, RADIUS, width - RADIUS);
    this.y = clamp(this.y, RADIUS, floor - RADIUS);
    this.angle += 0.5 * (this.x - this.trail[0].x) / RADIUS;
  }

  /** The speed is smoothed, since touches do not come in step with ticks. It is kept as the fling. */
  private follow(dt: number, finger: Point): void {
    this.vx = clamp(mix(this.vx, (finger.x - this.x) / dt, 0.4), -TOP_SPEED, TOP_SPEED);
    this.vy = clamp(mix(this.vy, (finger.y - this.y) / dt, 0.4), -TOP_SPEED, TOP_SPEED);
    this.x = finger.x;
    this.y = finger.y;
  }

  private fall(dt: number, width: number, floor: number): void {
    this.vy += GRAVITY * dt;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    if (this.x < RADIUS) this.vx = BOUNCE * Math.abs(this.vx);
    if (this.x > width - RADIUS) this.vx = -BOUNCE * Math.abs(this.vx);
    if (this.y < RADIUS) this.vy = BOUNCE * Math.abs(this.vy);
    if (this.y > floor - RADIUS) {
      // It always rises by half the room's height, so that it never comes to rest.
      this.vy = -Math.max(BOUNCE * this.vy, Math.sqrt(GRAVITY * Math.abs(floor)));
      this.landingX = this.x;
      this.sinceLanding = 0;
    }
  }
}
