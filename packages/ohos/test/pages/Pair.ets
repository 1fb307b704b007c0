import { CanvasRenderingContext2D, EmberloopCanvas } from "emberloop";

/** Two canvases, one above the other, which come, go, hide and change size. */
@Entry
@Component
struct Pair {
  upper: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  lower: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  ready: (context: CanvasRenderingContext2D) => void = () => {};
  @State hasUpper: boolean = true;
  @State upperHeight: number = 40;
  @State isLowerHidden: boolean = false;

  build() {
    Column() {
      if (this.hasUpper) {
        EmberloopCanvas({ context: this.upper, onReady: () => this.ready(this.upper) }).height(this.upperHeight)
      }
      EmberloopCanvas({ context: this.lower, onReady: () => this.ready(this.lower) })
        .layoutWeight(1)
        .visibility(this.isLowerHidden ? Visibility.Hidden : Visibility.Visible)
    }
    .width("100%")
    .height("100%")
  }
}
