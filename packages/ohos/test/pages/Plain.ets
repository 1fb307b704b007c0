import { CanvasRenderingContext2D, EmberloopCanvas } from "emberloop";

/** One canvas over a yellow page. */
@Entry
@Component
struct Plain {
  context: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  ready: () => void = () => {};
  touched: (event: TouchEvent) => void = () => {};
  tapped: () => void = () => {};

  build() {
    Stack() {
      EmberloopCanvas({ context: this.context, onReady: () => this.ready() })
        .onTouch((event: TouchEvent) => this.touched(event))
        .gesture(TapGesture().onAction(() => this.tapped()))
    }
    .width("100%")
    .height("100%")
    .backgroundColor("#ffff00")
  }
}
