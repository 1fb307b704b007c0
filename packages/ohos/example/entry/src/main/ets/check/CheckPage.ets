// The same drawing on the system's Canvas and on Emberloop's, with the frames a second of each.
import {
  CanvasRenderingContext2D as EmberloopContext, EmberloopCanvas, Loop, RenderingContextSettings as EmberloopSettings,
  startLoop,
} from 'emberloop';
import { BUTTON } from '../common/Look';
import { EitherContext, drawShapes } from './Shapes';

const COUNTS = [500, 2000, 10000];

@Component
export struct CheckPage {
  @State isSystem: boolean = false;
  @State count: number = 2000;
  @State fps: number = 0;
  private systemContext: CanvasRenderingContext2D = new CanvasRenderingContext2D(new RenderingContextSettings(true));
  private emberloopContext: EmberloopContext = new EmberloopContext(new EmberloopSettings(true));
  private loop?: Loop;
  private isShown: boolean = false;

  aboutToDisappear(): void {
    this.loop?.stop();
  }

  /** Each measurement has a new loop, so that its mean has no frames of the last. */
  private measureAgain(): void {
    this.loop?.stop();
    this.fps = 0;
    if (!this.isShown) return;
    const ctx: EitherContext = this.isSystem ? this.systemContext : this.emberloopContext;
    const start = Date.now();
    let shownAt = start;
    this.loop = startLoop({
      draw: () => {
        const now = Date.now();
        drawShapes(ctx, this.count, (now - start) / 1000);
        if (now - shownAt < 500) return;
        shownAt = now;
        this.fps = Math.round(this.loop?.stats.fps ?? 0);
      },
    });
  }

  build() {
    Column() {
      Text(`${this.isSystem ? '系统 System' : 'Emberloop'}: ${this.fps} 帧/秒 fps`)
        .fontSize(20)
        .fontColor(Color.White)
        .height(40)

      Stack() {
        if (this.isSystem) {
          Canvas(this.systemContext).onReady(() => this.measureAgain())
        } else {
          EmberloopCanvas({ context: this.emberloopContext, onReady: () => this.measureAgain() })
        }
      }
      .layoutWeight(1)
      .backgroundColor('#1F4FA8') // This blue is ArkUI's. It shows only if the canvas is transparent.

      Row({ space: 12 }) {
        Button('切换 Switch')
          .backgroundColor(BUTTON)
          .onClick(() => {
            this.loop?.stop();
            this.isSystem = !this.isSystem;
          })
        Button(`${this.count} 图形 shapes`)
          .backgroundColor(BUTTON)
          .onClick(() => {
            this.count = COUNTS[(COUNTS.indexOf(this.count) + 1) % COUNTS.length];
            this.measureAgain();
          })
      }
      .height(52)
    }
    .width('100%')
    .height('100%')
    // A loop cannot tell when the system's Canvas is hidden.
    .onVisibleAreaChange([0], (_isGrowing: boolean, share: number) => {
      this.isShown = share > 0;
      this.measureAgain();
    })
  }
}
