import { EffectSource, EmberloopEffect, PageOptions } from "emberloop";

/** An effect over a button. */
@Entry
@Component
struct OneLine {
  source: EffectSource = "confetti";
  options: PageOptions = { seed: 1 };
  finishes: number = 0;
  clicks: number = 0;

  build() {
    Stack() {
      Button("Under").onClick(() => this.clicks++)
      EmberloopEffect({ effect: this.source, options: this.options, onFinish: () => this.finishes++ })
    }
    .width("100%")
    .height("100%")
    .backgroundColor("#101828")
  }
}
