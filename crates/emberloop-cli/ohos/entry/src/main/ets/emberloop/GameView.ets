import { common } from '@kit.AbilityKit';
import { KeyboardAvoidMode, window } from '@kit.ArkUI';
import { KeyCode } from '@kit.InputKit';
import native from 'lib{{library}}.so';
import { Game, warn } from './Game';
import { TextRequest, TextWishes, Typing } from './Typing';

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

function inputType(keyboard: string): InputType {
  return keyboard === 'numeric' ? InputType.Number : keyboard === 'email' ? InputType.Email : InputType.Normal;
}

/** Not `getLastWindow`, which gives whatever is on top, such as a dialog's subwindow. */
async function mainWindow(context: common.UIAbilityContext): Promise<window.Window> {
  return context.windowStage.getMainWindow();
}

/** Shows a game, tells it of the pixel density and the safe area, and lays an input over its text field. It fills its parent. */
@Component
export struct GameView {
  game: Game = new Game();
  /** Lets the page show through a game whose background is transparent. */
  transparent: boolean = false;
  @State private failure: string = '';
  /** The text field that is being edited, and the input's text without its preview text. */
  @State private field: TextRequest | undefined = undefined;
  @State private fieldText: string = '';
  /** It goes up when the input has to be made anew. One that is on its way out may still speak. */
  @State private inputNumber: number = 0;
  private typing: Typing = new Typing('');
  private input: TextInputController = new TextInputController();
  private inputHasFocus: boolean = false;
  /** Whether the input is yet to be given the game's selection, which it takes only after the text and the focus. */
  private owesSelection: boolean = false;
  /** The app's own, while a field is edited. */
  private avoidMode?: KeyboardAvoidMode;
  private ownWindow?: window.Window;
  private ownArea?: Area;
  private isGone: boolean = false;
  private onAvoidAreaChange = (): void => this.sendMetrics();

  aboutToAppear(): void {
    const context = this.getUIContext().getHostContext() as common.UIAbilityContext;
    const ownWindow = mainWindow(context);
    this.typing = new Typing(this.game.id);
    this.game.onTextWishes = (wishes: TextWishes) => this.followField(wishes);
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
    this.setAvoiding(false);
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

  private followField(wishes: TextWishes): void {
    const request = wishes.request;
    const wasComposing = this.typing.isComposing();
    if (this.typing.follow(wishes)) {
      if (wasComposing) {
        // An input ignores new text while it has preview text, and API 12 has no call to end that.
        this.inputNumber++;
        this.inputHasFocus = false;
      }
      const isSameText = this.fieldText === this.typing.text;
      this.fieldText = this.typing.text;
      this.owesSelection = true;
      if (isSameText) {
        this.giveSelection();
      }
    }
    if (request === null && this.inputHasFocus) {
      this.inputHasFocus = false;
      this.input.stopEditing();
      this.focusOn(this.game.id);
    }
    this.setAvoiding(request !== null);
    this.field = request ?? undefined;
  }

  private giveSelection(): void {
    if (this.owesSelection && this.inputHasFocus) {
      this.owesSelection = false;
      if (this.typing.start === this.typing.end) {
        this.input.caretPosition(this.typing.end);
      } else {
        this.input.setTextSelection(this.typing.start, this.typing.end);
      }
    }
  }

  private focusOn(id: string): void {
    try {
      this.getUIContext().getFocusController().requestFocus(id);
    } catch (error) {
      warn(error as Error);
    }
  }

  /** The game raises its field itself. Only in this mode can `expandSafeArea` keep the view still. */
  private setAvoiding(isEditing: boolean): void {
    if (isEditing && this.avoidMode === undefined) {
      this.avoidMode = this.getUIContext().getKeyboardAvoidMode();
      this.getUIContext().setKeyboardAvoidMode(KeyboardAvoidMode.OFFSET);
    } else if (!isEditing && this.avoidMode !== undefined) {
      this.getUIContext().setKeyboardAvoidMode(this.avoidMode);
      this.avoidMode = undefined;
    }
  }

  /** Gives whether the key is taken. During a composition it is the input method's. */
  private takeKey(event: KeyEvent): boolean {
    const isTab = event.keyCode === KeyCode.KEYCODE_TAB;
    if (this.typing.isComposing() || !(isTab || event.keyCode === KeyCode.KEYCODE_ESCAPE)) {
      return false;
    }
    if (event.type === KeyType.Down) {
      this.typing.act(!isTab ? 'end' : event.getModifierKeyState?.(['Shift']) === true ? 'previous' : 'next');
    }
    return true;
  }

  /** Works out how far the bars, cutouts and keyboard reach into this view, in device pixels. */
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
      const keyboard = own.getWindowAvoidArea(window.AvoidAreaType.TYPE_KEYBOARD).bottomRect;
      native.setKeyboardHeight(this.game.id, keyboard.height > 0 ? Math.max(farY - keyboard.top, 0) : 0);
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
        // The game says whether a touch ends editing. Until then the keyboard stays.
        .focusOnTouch(!this.transparent && this.field === undefined)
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
      if (this.field !== undefined) {
        ForEach([this.inputNumber], (own: number) => {
          TextInput({ text: this.fieldText, controller: this.input })
            .id(`${this.game.id}-field`)
            .position({ x: `${this.field!.place.x}px`, y: `${this.field!.place.y}px` })
            .size({ width: `${this.field!.place.width}px`, height: `${this.field!.place.height}px` })
            .padding(0)
            .borderRadius(0)
            .backgroundColor(Color.Transparent)
            .hoverEffect(HoverEffect.None)
            .fontSize(`${this.field!.fontSize}px`)
            .fontWeight(this.field!.fontWeight)
            .fontColor(this.field!.color)
            .caretColor(this.field!.color)
            .type(inputType(this.field!.place.keyboard))
            .enterKeyType(EnterKeyType.Done)
            .enableAutoFill(false)
            .enablePreviewText(true)
            .onAppear(() => this.focusOn(`${this.game.id}-field`))
            .onFocus(() => {
              this.inputHasFocus = true;
            })
            .onBlur(() => {
              if (this.inputHasFocus && own === this.inputNumber) {
                this.inputHasFocus = false;
                // Putting the keyboard away blurs the input too, so the game keeps its focus.
                this.typing.act('end');
              }
            })
            .onEditChange((isEditing: boolean) => {
              if (isEditing) {
                this.giveSelection();
              } else if (this.inputHasFocus && own === this.inputNumber) {
                this.typing.act('end');
              }
            })
            .onChange((body: string, preview?: PreviewText) => {
              if (own === this.inputNumber) {
                this.fieldText = body;
                this.typing.change(body, preview?.value ?? '', preview?.offset ?? 0);
                this.giveSelection();
              }
            })
            .onTextSelectionChange((start: number, end: number) => {
              if (!this.owesSelection && own === this.inputNumber) {
                this.typing.select(start, end);
              }
            })
            .onSubmit((_key: EnterKeyType, event: SubmitEvent) => {
              // The game says whether editing goes on.
              event.keepEditableState();
              this.typing.act('submit');
            })
            .onKeyPreIme((event: KeyEvent) => this.takeKey(event))
        }, (own: number) => `${own}`)
      }
      if (this.failure !== '') {
        Text(this.failure).fontColor(Color.White).backgroundColor('#1b1014').padding(24)
      }
    }
    .width('100%')
    .height('100%')
    .expandSafeArea(this.field === undefined ? [] : [SafeAreaType.KEYBOARD])
  }
}
