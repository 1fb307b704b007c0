import { ComponentContent } from '@kit.ArkUI';

export const events: string[] = [];

class Watcher extends XComponentController {
  onSurfaceCreated(): void {
    events.push('created');
  }

  onSurfaceChanged(id: string, rect: SurfaceRect): void {
    events.push(`changed ${rect.surfaceWidth}x${rect.surfaceHeight}`);
  }

  onSurfaceDestroyed(): void {
    events.push('destroyed');
  }
}

@Component
struct Pane {
  label: string = 'none';
  private controller: Watcher = new Watcher();

  aboutToAppear(): void {
    events.push(`appear ${this.label}`);
  }

  aboutToDisappear(): void {
    events.push(`disappear ${this.label}`);
  }

  build() {
    XComponent({ type: XComponentType.TEXTURE, controller: this.controller })
      .onVisibleAreaChange([0], (isVisible: boolean) => events.push(`visible ${isVisible}`))
      .onTouch((event: TouchEvent) => events.push(`touch ${event.touches[0].y}`))
  }
}

@Builder
function veil(color: string) {
  Stack().width('100%').height('100%').backgroundColor(color).hitTestBehavior(HitTestMode.None)
}

@Entry
@Component
struct Sample {
  @State taps: number = 0;
  @State hasPane: boolean = true;

  cover(): void {
    const context = this.getUIContext();
    context.getOverlayManager().addComponentContent(new ComponentContent(context, wrapBuilder(veil), '#800000ff'));
  }

  @Builder
  counter(name: string) {
    Row() { Text(`${name} ${this.taps}`) }.height(50)
  }

  build() {
    Column() {
      ForEach(['a', 'b'], (name: string) => {
        this.counter(name)
      })
      if (this.hasPane) {
        Pane({ label: 'pane' }).layoutWeight(1)
      }
    }
    .size({ width: '100%', height: '100%' })
    .backgroundColor(Color.Red)
    .gesture(TapGesture().onAction(() => this.taps++))
  }
}

@Component
export struct Tabbed {
  controller: TabsController = new TabsController();

  build() {
    Tabs({ controller: this.controller }) {
      TabContent() { Pane({ label: 'first' }) }
      TabContent() { Pane({ label: 'second' }) }
    }
  }
}

export function globalTypes(): string[] {
  return [typeof performance, typeof queueMicrotask, typeof WebAssembly, typeof TextEncoder, typeof process];
}
