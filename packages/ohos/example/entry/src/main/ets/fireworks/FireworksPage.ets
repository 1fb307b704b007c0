// Fireworks of the app's own, and two ready-made effects of one line each.
import {
  CanvasRenderingContext2D, EmberloopCanvas, EmberloopEffect, Loop, RenderingContextSettings, playEffect, startLoop,
} from 'emberloop';
import { BUTTON } from '../common/Look';
import { drawCity, drawSparks, fade } from './Art';
import { Sky } from './Sky';

/** The share of a trail that outlasts a tick. */
const TRAIL = 0.9;

@Component
export struct FireworksPage {
  private context: CanvasRenderingContext2D = new CanvasRenderingContext2D(new RenderingContextSettings(true));
  private sky: Sky = new Sky();
  private loop?: Loop;

  aboutToDisappear(): void {
    this.loop?.stop();
  }

  private start(): void {
    const ctx = this.context;
    let ticks = 0;
    fade(ctx, 1);
    // onReady comes again after each resize.
    this.loop?.stop();
    this.loop = startLoop({
      update: (dt: number) => {
        this.sky.update(dt, ctx.width, ctx.height);
        ticks++;
      },
      draw: () => {
        // Fading by ticks keeps the trails as long at any frame rate.
        if (ticks === 0) return;
        fade(ctx, 1 - TRAIL ** ticks);
        ticks = 0;
        drawSparks(ctx, this.sky.sparks, 1.8);
        drawSparks(ctx, this.sky.rockets, 2.5);
        drawCity(ctx);
      },
    });
  }

  private launch(event: TouchEvent): void {
    if (event.type !== TouchType.Down) return;
    for (const touch of event.changedTouches) this.sky.launch(touch.x, touch.y, this.context.height);
  }

  build() {
    Column() {
      Stack() {
        EmberloopCanvas({ context: this.context, onReady: () => this.start() })
        EmberloopEffect({ effect: 'snow', options: { tint: '#70AEBBF0' } })
      }
      .layoutWeight(1)
      .onTouch((event: TouchEvent) => this.launch(event))

      Row() {
        Button('彩纸 Confetti')
          .backgroundColor(BUTTON)
          .onClick(() => playEffect(this.getUIContext(), 'confetti'))
      }
      .height(52)
    }
    .width('100%')
    .height('100%')
  }
}
