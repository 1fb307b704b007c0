// The rules. They run at a fixed rate, on a field of any size, and know nothing of drawing.
import { clamp, random } from '../common/Numbers';

export class Body {
  x: number;
  y: number;
  /** Where it was a tick ago, to draw it between the two. */
  lastX: number;
  lastY: number;
  vx: number;
  vy: number;

  constructor(x: number, y: number, vx: number = 0, vy: number = 0) {
    this.x = this.lastX = x;
    this.y = this.lastY = y;
    this.vx = vx;
    this.vy = vy;
  }

  move(dt: number): void {
    this.lastX = this.x;
    this.lastY = this.y;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
  }

  touches(other: Body, reach: number): boolean {
    return Math.hypot(this.x - other.x, this.y - other.y) < reach;
  }
}

export class Enemy extends Body {
  readonly isHeavy: boolean;
  health: number;
  /** The seconds for which it still shows a hit, and until it fires. */
  flash: number = 0;
  reload: number = 1.3;

  constructor(x: number, y: number, isHeavy: boolean) {
    super(x, y, 0, isHeavy ? 45 : 115);
    this.isHeavy = isHeavy;
    this.health = isHeavy ? 14 : 2;
  }
}

export class Game {
  readonly ship: Body;
  enemies: Enemy[] = [];
  shots: Body[] = [];
  enemyShots: Body[] = [];
  score: number = 0;
  lives: number = 3;
  /** The seconds for which the ship cannot be hit. */
  shield: number = 1;
  time: number = 0;
  /** How far the finger has gone since the last tick. */
  dragX: number = 0;
  dragY: number = 0;
  onBlast?: (body: Body, size: number) => void;
  private reload: number = 0;
  private waves: number = 0;
  private nextWave: number = 0;

  constructor(width: number, height: number) {
    this.ship = new Body(width / 2, 0.8 * height);
  }

  update(dt: number, width: number, height: number): void {
    this.time += dt;
    this.shield -= dt;
    for (const body of [this.ship].concat(this.enemies, this.shots, this.enemyShots)) body.move(dt);
    if (this.lives > 0) this.fly(dt, width, height);
    if (this.time >= this.nextWave) this.sendWave(width);
    for (const enemy of this.enemies) this.steer(enemy, dt);

    const isInView = (body: Body) => body.x > -40 && body.x < width + 40 && body.y > -40 && body.y < height + 40;
    this.shots = this.shots.filter((shot: Body) => isInView(shot) && !this.strike(shot));
    this.enemies = this.enemies.filter((enemy: Enemy) => enemy.health > 0 && enemy.y < height + 40);
    this.enemyShots = this.enemyShots.filter(isInView);

    const isHit = this.enemies.some((enemy: Enemy) => enemy.touches(this.ship, 24)) ||
      this.enemyShots.some((shot: Body) => shot.touches(this.ship, 10));
    if (isHit && this.shield <= 0 && this.lives > 0) {
      this.lives--;
      this.shield = 2;
      this.onBlast?.(this.ship, 1);
    }
  }

  private fly(dt: number, width: number, height: number): void {
    const ship = this.ship;
    ship.x = clamp(ship.x + this.dragX, 18, width - 18);
    ship.y = clamp(ship.y + this.dragY, 70, height - 30);
    this.dragX = this.dragY = 0;
    this.reload -= dt;
    if (this.reload > 0) return;
    this.reload = 0.15;
    for (const side of [-1, 1]) this.shots.push(new Body(ship.x + 12 * side, ship.y - 8, 14 * side, -620));
  }

  /** A wider field gets more waves, so that it is as crowded. */
  private sendWave(width: number): void {
    this.nextWave = this.time + Math.max(1.6 - this.time / 70, 0.7) * 360 / width;
    const x = random(70, width - 70);
    const isHeavy = ++this.waves % 3 === 0;
    for (let place = 0; place < (isHeavy ? 1 : 5); place++) {
      this.enemies.push(new Enemy(x + 50 * Math.sin(-0.5 - 0.6 * place), -35 - 42 * place, isHeavy));
    }
  }

  private steer(enemy: Enemy, dt: number): void {
    enemy.vx = enemy.vy * Math.cos(enemy.y / 70) * 50 / 70;
    enemy.flash -= dt;
    enemy.reload -= dt;
    if (!enemy.isHeavy || enemy.reload > 0) return;
    enemy.reload = 1.3;
    const aim = Math.atan2(this.ship.y - enemy.y, this.ship.x - enemy.x);
    for (const angle of [aim - 0.3, aim, aim + 0.3]) {
      this.enemyShots.push(new Body(enemy.x, enemy.y + 14, 150 * Math.cos(angle), 150 * Math.sin(angle)));
    }
  }

  /** Gives whether the shot has hit anything. */
  private strike(shot: Body): boolean {
    const enemy = this.enemies.find((it: Enemy) => it.health > 0 && it.y > 0 && it.touches(shot, it.isHeavy ? 30 : 18));
    if (enemy === undefined) return false;
    enemy.flash = 0.05;
    if (--enemy.health === 0) {
      this.score += enemy.isHeavy ? 500 : 100;
      this.onBlast?.(enemy, enemy.isHeavy ? 0.9 : 0.5);
    }
    return true;
  }
}
