import { CanvasRenderingContext2D } from "./contexts";
import { Pane } from "./screen";

/** Shows a context, as the system's `Canvas` does. It is transparent, and fills its parent unless it is given a size. */
@Component
export struct EmberloopCanvas {
  /** What it shows. It keeps the one that it is first given. */
  @Require context: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  /** Called once it has a size, and again whenever a new size has cleared it. */
  onReady?: () => void;
  private pane: Pane = new Pane();

  aboutToAppear(): void {
    if (!(this.context instanceof CanvasRenderingContext2D)) {
      throw new TypeError("EmberloopCanvas needs a CanvasRenderingContext2D that is imported from 'emberloop'");
    }
    this.context.surface.checkOriginal();
    this.pane.open(this.context.screen, this.getUIContext(), this.getUniqueId(), () => this.onReady?.());
  }

  aboutToDisappear(): void {
    this.pane.close();
  }

  build() {
    XComponent({ type: XComponentType.TEXTURE, controller: this.pane })
      .width("100%")
      .height("100%")
      .onVisibleAreaChange([0], (_isGrowing: boolean, share: number) => this.pane.setVisible(share > 0))
  }
}
