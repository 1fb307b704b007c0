// Effects that play by themselves: as a component, or over the page.

import { ComponentContent } from "@kit.ArkUI";
import { Pane } from "../screen";
import { Effect, EffectSource } from "./effect";
import { PageOptions, Show } from "./show";

/**
 * Plays an effect while it can be seen. It is transparent, lets touches through, and fills its parent.
 * ArkUI puts any attribute on a node around it, which then needs `.hitTestBehavior(HitTestMode.None)`.
 */
@Component
export struct EmberloopEffect {
  /** What it plays. It keeps the one that it is first given. */
  @Require effect: EffectSource | Effect | Show = "";
  /** Where and how. */
  options: PageOptions = {};
  /** Called when the last particle has gone. */
  onFinish?: () => void;
  /** Called if the effect cannot be read. Without it, the log says why. */
  onError?: (error: Error) => void;
  private pane: Pane = new Pane();
  private show?: Show;

  aboutToAppear(): void {
    const ui = this.getUIContext();
    Pane.adopt(ui);
    try {
      this.show = this.effect instanceof Show ? this.effect : new Show(this.effect, this.options, Infinity);
    } catch (error) {
      if (this.onError === undefined) console.error(`Emberloop: ${(error as Error).message}`);
      this.onError?.(error as Error);
      return;
    }
    this.pane.open(this.show.context.screen, ui, this.getUniqueId(), () => this.show?.start(() => this.onFinish?.()));
  }

  aboutToDisappear(): void {
    this.show?.end();
    this.pane.close();
  }

  build() {
    XComponent({ type: XComponentType.TEXTURE, controller: this.pane })
      .width("100%")
      .height("100%")
      .hitTestBehavior(HitTestMode.None)
      .onVisibleAreaChange([0], (_isGrowing: boolean, share: number) => this.pane.setVisible(share > 0))
  }
}

@Builder
function overPage(effect: PageEffect) {
  // Without an attribute, ArkUI would put a node around it that takes the page's touches.
  EmberloopEffect({ effect: effect.show, onFinish: () => effect.stop() }).hitTestBehavior(HitTestMode.None)
}

/** An effect that is playing over the page. */
export class PageEffect {
  /** It resolves when the last particle has gone, or it is stopped. */
  readonly finished: Promise<void>;
  /** @internal */
  readonly show: Show;
  private remove: (() => void) | null = null;

  /** @internal */
  constructor(ui: UIContext, show: Show) {
    this.show = show;
    const content = new ComponentContent<PageEffect>(ui, wrapBuilder<[PageEffect]>(overPage), this);
    ui.getOverlayManager().addComponentContent(content);
    this.finished = new Promise<void>((resolve: () => void) => {
      this.remove = (): void => {
        ui.getOverlayManager().removeComponentContent(content);
        content.dispose();
        resolve();
      };
    });
  }

  /** Removes it at once. */
  stop(): void {
    const remove = this.remove;
    this.remove = null;
    this.show.end();
    remove?.();
  }
}

/** Plays an effect over the whole page, as from a button: `playEffect(this.getUIContext(), 'confetti')`. */
export function playEffect(ui: UIContext, source: EffectSource | Effect, options: PageOptions = {}): PageEffect {
  Pane.adopt(ui);
  return new PageEffect(ui, new Show(source, options, 5));
}
