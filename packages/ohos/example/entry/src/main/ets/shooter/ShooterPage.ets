// A space shooter: touch, the loop, and an effect drawn among Canvas calls.
import {
  CanvasRenderingContext2D, Effect, EmberloopCanvas, Loop, Particles, RenderingContextSettings, startLoop,
} from 'emberloop';
import { drawBattle, drawScore } from './Art';
import { Body, Game } from './Game';
import { drawSpace, paintNebula } from './Space';

@Component
export struct ShooterPage {
  private context: CanvasRenderingContext2D = new CanvasRenderingContext2D(new RenderingContextSettings(true));
  private explosion: Effect = new Effect('explosion');
  private blasts: Particles = new Particles();
  private game: Game = new Game(0, 0);
  private loop?: Loop;
  private fingerId: number = 0;
  private fingerX: number = 0;
  private fingerY: number = 0;

  aboutToDisappear(): void {
    this.loop?.stop();
    this.blasts.clear();
  }

  private start(): void {
    const ctx = this.context;
    const nebula = paintNebula(ctx.width, ctx.height);
    // onReady comes again after each resize, and the game then goes on.
    if (this.loop === undefined) this.newGame();
    this.loop?.stop();
    this.loop = startLoop({
      update: (dt: number) => {
        this.game.update(dt, ctx.width, ctx.height);
        this.blasts.update(dt);
      },
      draw: (alpha: number) => {
        drawSpace(ctx, nebula, this.game.time + alpha / 60);
        drawBattle(ctx, this.game, alpha);
        this.blasts.draw(ctx, alpha);
        drawScore(ctx, this.game);
      },
    });
  }

  private newGame(): void {
    this.game = new Game(this.context.width, this.context.height);
    this.game.onBlast = (body: Body, size: number) => {
      this.blasts.play(this.explosion, { x: body.x, y: body.y, scale: size });
    };
  }

  /** The ship moves as far as the finger does, so that the finger need not cover it. */
  private steer(event: TouchEvent): void {
    for (const touch of event.changedTouches) {
      if (event.type === TouchType.Down) {
        this.fingerId = touch.id;
        if (this.game.lives === 0 && this.game.shield < 1) this.newGame();
      } else if (touch.id === this.fingerId) {
        this.game.dragX += touch.x - this.fingerX;
        this.game.dragY += touch.y - this.fingerY;
      } else {
        continue;
      }
      this.fingerX = touch.x;
      this.fingerY = touch.y;
    }
  }

  build() {
    Stack() {
      EmberloopCanvas({ context: this.context, onReady: () => this.start() })
    }
    .onTouch((event: TouchEvent) => this.steer(event))
  }
}
