// The game's library. `id` is that of the XComponent that shows the game. `Game.ets` wraps all of it.
import { resourceManager } from '@kit.LocalizationKit';

export interface StartOptions {
  /** Which game to start, in a library that holds several. */
  name?: string;
  /** The player's language, such as "zh-CN". */
  locale?: string;
  /** Device pixels to a logical one. */
  density?: number;
  /** The seed of the game's random numbers. By default it is random. */
  seed?: number;
  /** "auto", "cpu" or "gpu". By default the game's own choice. "auto" draws on the CPU, since the GPU is untested here. */
  renderer?: string;
  /** Lets the game's autoplay script play it. */
  autoplay?: boolean;
  /** The folder under which saves and replays are kept. Without one, nothing is. */
  filesDir?: string;
}

/**
 * Hears, on the UI thread: "message" and "error" with their text, "quit", "vibrate" with milliseconds,
 * "keepScreenOn" and "captureBack" with "true" or "false", "stats" with JSON, "openLink" with
 * an address, "fetch" with the JSON of a request to `answer`, "text" with the JSON of `TextWishes`, and
 * "replay" with a file's path, or nothing if there is none.
 */
export type Listener = (kind: string, text: string) => void;

export const start: (id: string, resources: resourceManager.ResourceManager, options: StartOptions, listener: Listener) => void;
/** Gives the game its last tick, and waits for its thread to end. */
export const stop: (id: string) => void;
export const setPaused: (id: string, paused: boolean) => void;
export const setVisible: (id: string, visible: boolean) => void;
/** Whether any of the XComponent is on the screen. A game is made only once it can be seen. */
export const setInView: (id: string, inView: boolean) => void;
export const setLocale: (id: string, locale: string) => void;
/** The insets are the device pixels of the surface that lie under the system's bars and cutouts. */
export const setMetrics: (id: string, density: number, left: number, top: number, right: number, bottom: number) => void;
/** Sends up to 1 MiB of text to the game's next tick. */
export const send: (id: string, text: string) => void;
export const pressBack: (id: string) => void;
export const requestStats: (id: string) => void;
/** Writes the run so far to a replay file. */
export const keepReplay: (id: string) => void;
/**
 * Answers a "fetch". With the server's status, `text` has a line of name:value for each header, and `body` is in
 * base 64. With one of the statuses for failures in `Network.ets`, `text` is the cause.
 */
export const answer: (id: string, request: number, status: number, text: string, body: string) => void;
/** What the input over a text field holds: its text, its selection, and the start and end of its preview text. */
export const setField: (id: string, text: string, anchor: number, caret: number, start: number, end: number) => void;
/** That input is "shown", or the player chose "submit", "end", "next" or "previous". */
export const actOnField: (id: string, action: string) => void;
/** The device pixels at the bottom of the surface that lie under the on-screen keyboard. */
export const setKeyboardHeight: (id: string, pixels: number) => void;
