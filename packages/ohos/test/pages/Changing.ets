import { EmberloopEffect } from "emberloop";

/** An effect that follows the page's state. */
@Entry
@Component
struct Changing {
  @State source: string = "";
  @State across: number = 0.25;

  build() {
    Stack() {
      EmberloopEffect({ effect: this.source, options: { x: this.across, y: 0.5 } })
    }
    .width("100%")
    .height("100%")
  }
}
