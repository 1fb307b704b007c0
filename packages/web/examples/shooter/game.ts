// The rules. They run at a fixed rate, and know nothing of drawing.

export const WIDTH = 360;
export const HEIGHT = 640;

export interface Body {
  x: number;
  y: number;
  /** Where it was a tick ago, to draw it between the two. */
  lastX: number;
  lastY: number;
}

export interface Enemy extends Body {
  lane: number;
  age: number;
  health: number;
  isHeavy: boolean;
  /** The seconds for which it still shows a hit. */
  flash: number;
}

export interface Shot extends Body {
  vx: number;
  vy: number;
}

const at = (x: number, y: number): Body => ({ x, y, lastX: x, lastY: y });
const touches = (a: Body, b: Body, reach: number) => Math.hypot(a.x - b.x, a.y - b.y) < reach;
const isInView = ({ x, y }: Body) => x > -40 && x < WIDTH + 40 && y > -60 && y < HEIGHT + 40;

export class Game {
  readonly ship = at(WIDTH / 2, HEIGHT - 110);
  enemies: Enemy[] = [];
  shots: Shot[] = [];
  enemyShots: Shot[] = [];
  score = 0;
  lives = 3;
  /** The seconds for which the ship cannot be hit. */
  shield = 1;
  time = 0;
  private reload = 0;
  private nextWave = 0;

  constructor(private readonly onBlast: (x: number, y: number, size: number) => void) {}

  /** `dx` and `dy` are how far the player has moved the ship. */
  update(dt: number, dx: number, dy: number) {
    for (const body of [this.ship, ...this.enemies, ...this.shots, ...this.enemyShots]) [body.lastX, body.lastY] = [body.x, body.y];
    this.time += dt;
    this.shield -= dt;
    if (this.lives > 0) this.fly(dt, dx, dy);
    if (this.time >= this.nextWave) this.sendWave();
    for (const enemy of this.enemies) this.steer(enemy, dt);
    for (const shot of [...this.shots, ...this.enemyShots]) {
      shot.x += shot.vx * dt;
      shot.y += shot.vy * dt;
    }
    this.shots = this.shots.filter((shot) => isInView(shot) && !this.strike(shot));
    this.enemies = this.enemies.filter((enemy) => enemy.health > 0 && enemy.y < HEIGHT + 40);
    this.enemyShots = this.enemyShots.filter(isInView);

    const isHit = this.enemies.some((enemy) => touches(enemy, this.ship, 24)) || this.enemyShots.some((shot) => touches(shot, this.ship, 10));
    if (isHit && this.shield <= 0 && this.lives > 0) {
      this.lives--;
      this.shield = 2;
      this.onBlast(this.ship.x, this.ship.y, 1);
    }
  }

  private fly(dt: number, dx: number, dy: number) {
    const { ship } = this;
    ship.x = Math.min(Math.max(ship.x + dx, 18), WIDTH - 18);
    ship.y = Math.min(Math.max(ship.y + dy, 80), HEIGHT - 30);
    if ((this.reload -= dt) > 0) return;
    this.reload = 0.15;
    for (const side of [-1, 1]) this.shots.push({ ...at(ship.x + 11 * side, ship.y - 8), vx: 14 * side, vy: -620 });
  }

  private sendWave() {
    this.nextWave = this.time + Math.max(2.2 - this.time / 50, 0.8);
    const [lane, isHeavy] = [70 + Math.random() * (WIDTH - 140), this.time > 2 && Math.random() < 0.35];
    for (let place = 0; place < (isHeavy ? 1 : 5); place++) {
      this.enemies.push({ ...at(lane, -30 - 40 * place), lane, age: 0, health: isHeavy ? 14 : 2, isHeavy, flash: 0 });
    }
  }

  private steer(enemy: Enemy, dt: number) {
    const firesNow = enemy.isHeavy && Math.floor((enemy.age + dt) / 1.3) > Math.floor(enemy.age / 1.3);
    enemy.age += dt;
    enemy.flash -= dt;
    enemy.y += (enemy.isHeavy ? 45 : 115) * dt;
    enemy.x = enemy.lane + 50 * Math.sin(enemy.y / 70);
    const aim = Math.atan2(this.ship.y - enemy.y, this.ship.x - enemy.x);
    for (const spread of firesNow ? [-0.3, 0, 0.3] : []) {
      this.enemyShots.push({ ...at(enemy.x, enemy.y + 14), vx: 150 * Math.cos(aim + spread), vy: 150 * Math.sin(aim + spread) });
    }
  }

  /** Gives whether the shot has hit anything. */
  private strike(shot: Shot): boolean {
    const enemy = this.enemies.find((it) => it.health > 0 && it.y > 0 && touches(it, shot, it.isHeavy ? 28 : 17));
    if (!enemy) return false;
    enemy.flash = 0.05;
    if (--enemy.health === 0) {
      this.score += enemy.isHeavy ? 500 : 100;
      this.onBlast(enemy.x, enemy.y, enemy.isHeavy ? 0.8 : 0.4);
    }
    return true;
  }
}
