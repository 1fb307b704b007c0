import { common, Want } from '@kit.AbilityKit';
import { window } from '@kit.ArkUI';
import { i18n } from '@kit.LocalizationKit';
import { vibrator } from '@kit.SensorServiceKit';
import native, { StartOptions } from 'lib{{library}}.so';
import { GameRequest, makeRequest } from './Network';
import { TextWishes } from './Typing';

let gamesMade: number = 0;

/** Logs a failure that the game can go on after. */
export function warn(error: Error): void {
  console.warn(`emberloop: ${error.message}`);
}

// As async functions, these two turn what the system throws into a rejection.
async function vibrate(duration: number): Promise<void> {
  await vibrator.startVibration({ type: 'time', duration: duration }, { usage: 'touch' });
}

async function openLink(context: Context, uri: string): Promise<void> {
  const mail: Want = { action: 'ohos.want.action.sendToData', uri: uri };
  const page: Want = { action: 'ohos.want.action.viewData', entities: ['entity.system.browsable'], uri: uri };
  await (context as common.UIAbilityContext).startAbility(uri.startsWith('mailto:') ? mail : page);
}

/** One game. It runs from when its `GameView` appears until that disappears. */
export class Game {
  /** The id of its XComponent. */
  readonly id: string = `emberloop${gamesMade++}`;
  /** Text that the game has sent. */
  onMessage?: (text: string) => void;
  /** The game has stopped for good. Without this, the view shows the message. */
  onError?: (message: string) => void;
  /** The game has called `quit`. */
  onQuit?: () => void;
  /** The answer to `requestStats`: the fields of `--stats`, as JSON. */
  onStats?: (json: string) => void;
  /** The answer to `keepReplay`: the file's path, or nothing if there is none. */
  onReplay?: (path: string) => void;
  /** `GameView` sets this. */
  onTextWishes?: (wishes: TextWishes) => void;

  private options: StartOptions;
  private ownWindow?: Promise<window.Window>;
  /** What was sent before the game first started. */
  private unsent?: string[] = [];
  private isRunning: boolean = false;
  /** How often it has started, so that one run is not given another's answers. */
  private runs: number = 0;
  private isVisible: boolean = true;
  private isPaused: boolean = false;
  private capturesBack: boolean = false;
  private keepsScreenOn: boolean = false;

  constructor(options: StartOptions = {}) {
    this.options = options;
  }

  /** Stops the clock, without telling the game. */
  pause(): void {
    this.isPaused = true;
    native.setPaused(this.id, true);
  }

  resume(): void {
    this.isPaused = false;
    native.setPaused(this.id, false);
  }

  /** Sends up to 1 MiB of text to the game's next tick. */
  send(text: string): void {
    native.send(this.id, text);
    this.unsent?.push(text);
  }

  requestStats(): void {
    native.requestStats(this.id);
  }

  /** Writes the run so far to a replay file, for the player to send. */
  keepReplay(): void {
    native.keepReplay(this.id);
  }

  /** For a page's `onPageShow` and `onPageHide`. */
  setVisible(visible: boolean): void {
    this.isVisible = visible;
    native.setLocale(this.id, this.locale());
    native.setVisible(this.id, visible);
  }

  /** For a page's `onBackPress`: gives the gesture to the game if that has asked for it, and says so. */
  pressBack(): boolean {
    if (this.capturesBack) {
      native.pressBack(this.id);
    }
    return this.capturesBack;
  }

  /** `GameView` calls this. */
  start(context: Context, ownWindow: Promise<window.Window>, density: number, show: (message: string) => void): void {
    this.ownWindow = ownWindow;
    const fail = this.onError ?? show;
    const options: StartOptions = {
      name: this.options.name,
      seed: this.options.seed,
      renderer: this.options.renderer,
      autoplay: this.options.autoplay,
      locale: this.locale(),
      density: density,
      filesDir: this.options.filesDir ?? context.filesDir,
    };
    const run = ++this.runs;
    try {
      native.start(this.id, context.resourceManager, options, (kind: string, text: string) => {
        if (kind === 'openLink') {
          openLink(context, text).catch(warn);
        } else if (kind === 'fetch') {
          this.fetch(JSON.parse(text) as GameRequest, run).catch(warn);
        } else if (kind === 'text') {
          if (this.isRunning && run === this.runs) {
            this.onTextWishes?.(JSON.parse(text) as TextWishes);
          }
        } else {
          this.hear(kind, text, fail);
        }
      });
      this.isRunning = true;
      native.setPaused(this.id, this.isPaused);
      native.setVisible(this.id, this.isVisible);
      this.unsent?.forEach((text: string) => native.send(this.id, text));
    } catch (error) {
      fail((error as Error).message);
    }
    this.unsent = undefined;
  }

  /** `GameView` calls this. */
  stop(): void {
    // What the game has already said still arrives after this.
    this.isRunning = false;
    native.stop(this.id);
    this.releaseDevice();
  }

  private locale(): string {
    return this.options.locale ?? i18n.System.getAppPreferredLanguage();
  }

  private hear(kind: string, text: string, fail: (message: string) => void): void {
    if (kind === 'message') {
      this.onMessage?.(text);
    } else if (kind === 'stats') {
      this.onStats?.(text);
    } else if (kind === 'replay') {
      this.onReplay?.(text);
    } else if (kind === 'vibrate') {
      vibrate(Number(text)).catch(warn);
    } else if (kind === 'keepScreenOn') {
      this.keepScreenOn(this.isRunning && text === 'true');
    } else if (kind === 'captureBack') {
      this.capturesBack = this.isRunning && text === 'true';
    } else if (kind === 'quit') {
      this.releaseDevice();
      this.onQuit?.();
    } else if (kind === 'error') {
      this.onTextWishes?.({ request: null, heard: 0 });
      this.releaseDevice();
      fail(text);
    }
  }

  private async fetch(request: GameRequest, run: number): Promise<void> {
    const answer = await makeRequest(request);
    if (run === this.runs) {
      native.answer(this.id, request.number, answer.status, answer.text, answer.body);
    }
  }

  private releaseDevice(): void {
    this.capturesBack = false;
    this.keepScreenOn(false);
  }

  private keepScreenOn(on: boolean): void {
    if (on !== this.keepsScreenOn) {
      this.keepsScreenOn = on;
      this.ownWindow?.then((own: window.Window) => own.setWindowKeepScreenOn(on)).catch(warn);
    }
  }
}
