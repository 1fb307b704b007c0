// A ball to drag and fling: the loop, touch and drawing.
import { CanvasRenderingContext2D, EmberloopCanvas, Loop, RenderingContextSettings, startLoop } from 'emberloop';
import { BUTTON } from '../common/Look';
import { drawBall, drawRoom } from './Art';
import { Ball } from './Ball';

/** How far down the canvas the ball lands. */
const FLOOR = 0.88;

@Component
export struct BallPage {
  @State isPaused: boolean = false;
  private context: CanvasRenderingContext2D = new CanvasRenderingContext2D(new RenderingContextSettings(true));
  private ball: Ball = new Ball();
  private loop?: Loop;

  aboutToDisappear(): void {
    this.loop?.stop();
  }

  private start(): void {
    const ctx = this.context;
    // onReady comes again after each resize.
    this.loop?.stop();
    this.loop = startLoop({
      update: (dt: number) => {
        if (!this.isPaused) this.ball.update(dt, ctx.width, FLOOR * ctx.height);
      },
      draw: (alpha: number) => {
        drawRoom(ctx);
        drawBall(ctx, this.ball, FLOOR * ctx.height, this.isPaused ? 1 : alpha);
      },
    });
  }

  private hold(event: TouchEvent): void {
    const touch = event.changedTouches[0];
    const isDown = event.type === TouchType.Down || event.type === TouchType.Move;
    this.ball.finger = isDown ? { x: touch.x, y: touch.y } : null;
  }

  build() {
    Column() {
      EmberloopCanvas({ context: this.context, onReady: () => this.start() })
        .layoutWeight(1)
        .onTouch((event: TouchEvent) => this.hold(event))

      Row({ space: 12 }) {
        Button(this.isPaused ? '继续 Resume' : '暂停 Pause')
          .backgroundColor(BUTTON)
          .onClick(() => {
            this.isPaused = !this.isPaused;
          })
        Button('重置 Reset')
          .backgroundColor(BUTTON)
          .onClick(() => {
            this.ball = new Ball();
          })
      }
      .height(52)
    }
    .width('100%')
    .height('100%')
  }
}
