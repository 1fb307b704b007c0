import { common } from '@kit.AbilityKit';
import { window } from '@kit.ArkUI';
import { KeyCode } from '@kit.InputKit';
import native from 'lib{{library}}.so';
import { Game, warn } from './Game';

const AVOIDED: window.AvoidAreaType[] = [
  window.AvoidAreaType.TYPE_SYSTEM,
  window.AvoidAreaType.TYPE_CUTOUT,
  window.AvoidAreaType.TYPE_NAVIGATION_INDICATOR,
];

/** ArkUI would also move the focus with these, away from the game. Tab still does. */
const KEPT_KEYS: number[] = [
  KeyCode.KEYCODE_DPAD_UP,
  KeyCode.KEYCODE_DPAD_DOWN,
  KeyCode.KEYCODE_DPAD_LEFT,
  KeyCode.KEYCODE_DPAD_RIGHT,
  KeyCode.KEYCODE_MOVE_HOME,
  KeyCode.KEYCODE_MOVE_END,
];

/** Not `getLastWindow`, which gives whatever is on top, such as a dialog's subwindow. */
async function mainWindow(context: common.UIAbilityContext): Promise<window.Window> {
  return context.windowStage.getMainWindow();
}

/** Shows a game, and tells it of the pixel density and the safe area. It fills its parent. */
@Component
export struct GameView {
  game: Game = new Game();
  /** Lets the page show through a game whose background is transparent. */
  transparent: boolean = false;
  @State private failure: string = '';
  private ownWindow?: window.Window;
  private ownArea?: Area;
  private isGone: boolean = false;
  private onAvoidAreaChange = (): void => this.sendMetrics();

  aboutToAppear(): void {
    const context = this.getUIContext().getHostContext() as common.UIAbilityContext;
    const ownWindow = mainWindow(context);
    this.game.start(context, ownWindow, this.getUIContext().vp2px(1), (message: string) => {
      this.failure = message;
    });
    // `onVisibleAreaChange` says when a view comes into sight, but not that it starts out of it.
    native.setInView(this.game.id, false);
    ownWindow.then((own: window.Window) => this.watch(own)).catch(warn);
  }

  aboutToDisappear(): void {
    this.isGone = true;
    this.game.stop();
    try {
      this.ownWindow?.off('avoidAreaChange', this.onAvoidAreaChange);
    } catch (error) {
      warn(error as Error);
    }
  }

  private watch(own: window.Window): void {
    if (!this.isGone) {
      this.ownWindow = own;
      own.on('avoidAreaChange', this.onAvoidAreaChange);
      this.sendMetrics();
    }
  }

  /** Works out how far the bars and cutouts reach into this view, in device pixels. */
  private sendMetrics(): void {
    const own = this.ownWindow;
    const area = this.ownArea;
    if (own === undefined || area === undefined) {
      return;
    }
    const density = this.getUIContext().vp2px(1);
    const x = Number(area.globalPosition.x) * density;
    const y = Number(area.globalPosition.y) * density;
    const farX = x + Number(area.width) * density;
    const farY = y + Number(area.height) * density;
    let left = 0, top = 0, right = 0, bottom = 0;
    try {
      for (const kind of AVOIDED) {
        const avoided = own.getWindowAvoidArea(kind);
        left = Math.max(left, avoided.leftRect.width > 0 ? avoided.leftRect.left + avoided.leftRect.width - x : 0);
        top = Math.max(top, avoided.topRect.height > 0 ? avoided.topRect.top + avoided.topRect.height - y : 0);
        right = Math.max(right, avoided.rightRect.width > 0 ? farX - avoided.rightRect.left : 0);
        bottom = Math.max(bottom, avoided.bottomRect.height > 0 ? farY - avoided.bottomRect.top : 0);
      }
      native.setMetrics(this.game.id, density, left, top, right, bottom);
    } catch (error) {
      warn(error as Error);
    }
  }

  build() {
    Stack() {
      XComponent({
        id: this.game.id,
        type: this.transparent ? XComponentType.TEXTURE : XComponentType.SURFACE,
        libraryname: '{{library}}',
      })
        .focusable(true)
        .defaultFocus(!this.transparent)
        .focusOnTouch(!this.transparent)
        .onKeyEvent((event: KeyEvent) => {
          if (KEPT_KEYS.includes(event.keyCode)) {
            event.stopPropagation();
          }
        })
        .onVisibleAreaChange([0], (_isGrowing: boolean, ratio: number) => {
          if (!this.isGone) {
            native.setInView(this.game.id, ratio > 0);
          }
        })
        .onAreaChange((_before: Area, now: Area) => {
          this.ownArea = now;
          this.sendMetrics();
        })
      if (this.failure !== '') {
        Text(this.failure).fontColor(Color.White).backgroundColor('#1b1014').padding(24)
      }
    }
    .width('100%')
    .height('100%')
  }
}
