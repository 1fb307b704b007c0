// Effects that play by themselves: as a component, or over the page.

import { ComponentContent } from "@kit.ArkUI";
import { PageOptions } from "../../../canvas/src/page";
import { nameOf } from "../resources";
import { Pane } from "../screen";
import { Effect, EffectSource } from "./effect";
import { Show } from "./show";

/**
 * Plays an effect while it can be seen. It is transparent, lets touches through, and fills its parent.
 * ArkUI puts any attribute on a node around it, which then needs `.hitTestBehavior(HitTestMode.None)`.
 */
@Component
export struct EmberloopEffect {
  /** What it plays. Given another, it starts over. */
  @Require @Prop @Watch("onEffectChange") effect: EffectSource | Effect = "";
  /** Where and how. It follows changes to the place, rotation, scale and tint. */
  @Prop @Watch("onOptionsChange") options: PageOptions = {};
  /** Called when the last particle has gone. */
  onFinish?: () => void;
  /** Called if the effect cannot be read. Without it, the log says why. */
  onError?: (error: Error) => void;
  /** @internal `playEffect` gives one that is already playing. */
  show: Show = new Show();
  private pane: Pane = new Pane();
  private playing: string | number | null = null;

  aboutToAppear(): void {
    this.pane.open(this.show.context.screen, this.getUIContext(), this.getUniqueId(), () => this.show.start(() => this.onFinish?.()));
    if (this.show.system === null) this.onEffectChange();
  }

  onEffectChange(): void {
    // A `@Prop` that is an object is a new copy whenever it is given again.
    const key = this.effect instanceof Effect ? this.effect.loaded.id : nameOf(this.effect);
    if (key === this.playing) return;
    this.playing = key;
    this.attempt(() => this.show.play(this.effect, this.options, Infinity));
  }

  onOptionsChange(): void {
    this.attempt(() => this.show.follow(this.options));
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.onError === undefined) console.error(`Emberloop: ${(error as Error).message}`);
      this.onError?.(error as Error);
    }
  }

  aboutToDisappear(): void {
    this.show.end();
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
  EmberloopEffect({ effect: "", show: effect.show, onFinish: () => effect.destroy() }).hitTestBehavior(HitTestMode.None)
}

/** An effect that is playing over the page. */
export class PageEffect {
  /** It resolves when the last particle has gone, or it is destroyed. */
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

  /** Stops births. The particles that it has live out their lives. */
  stop(): void {
    this.show.system?.stop();
  }

  /** Removes it at once. */
  destroy(): void {
    const remove = this.remove;
    this.remove = null;
    this.show.end();
    remove?.();
  }
}

/** Plays an effect over the whole page, as from a button: `playEffect(this.getUIContext(), 'confetti')`. */
export function playEffect(ui: UIContext, source: EffectSource | Effect, options: PageOptions = {}): PageEffect {
  Pane.adopt(ui);
  const show = new Show();
  show.play(source, options, 5);
  return new PageEffect(ui, show);
}
