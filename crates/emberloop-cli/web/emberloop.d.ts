/** What draws a game. */
export type Renderer = "webgpu" | "webgl2" | "cpu";

export interface GameError extends Error {
  /** After a panic, the replay file that reproduces it. */
  replay?: Uint8Array<ArrayBuffer>;
}

export interface Options {
  /** By default the game's own choice, which is usually the first of the three that works. */
  renderer?: Renderer | "auto";
  /** Runs the game in a worker, where a busy page cannot stall it. Ignored if the browser cannot. */
  worker?: boolean;
  /** The seed of the game's random numbers, a whole number. By default it is random. */
  seed?: number | bigint;
  /** The player's language, such as "zh-CN". By default it follows the browser's. */
  locale?: string;
  /** Which game to start, in a build that holds several. */
  name?: string;
  /** Starts it paused. */
  paused?: boolean;
  /** Lets the game's autoplay script play it. */
  autoplay?: boolean;
  /** With false, the canvas leaves touches, the mouse, keys and gamepads to the page, as decoration should. */
  input?: boolean;
  /** With false, the game starts with no saved values, and keeps none. */
  saves?: boolean;
  /** With false, the game is silent. */
  sound?: boolean;
  /** A replay file to play. `onQuit` is called at its end, and `onError` if it diverges. */
  replay?: Uint8Array;
  /** The share that has loaded, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Text that the game has sent. */
  onMessage?: (text: string) => void;
  /** The game has stopped for good. Without this, the message is shown over the canvas. */
  onError?: (error: GameError) => void;
  /** The game has called `quit`. */
  onQuit?: () => void;
}

/** What frames have cost: the fields of `--stats`. */
export interface Stats {
  frames: number;
  ticks: number;
  state_hash: string;
  renderer: "cpu" | "gpu";
  adapter: string | null;
  seed: number;
  particles_peak: number;
  fps: number;
  update_ms: number;
  draw_ms: number;
  render_ms: number;
  p99_ms: number;
  dropped_frames: number;
  dropped_ticks: number;
  draw_calls: number;
  uploaded_bytes: number;
}

export interface Game {
  /** It changes if the game has to fall back on another. */
  readonly renderer: Renderer;
  /** The element that shows the game: the one given to `mount`, unless that has another kind of context. */
  readonly canvas: HTMLCanvasElement;
  readonly inWorker: boolean;
  /** Stops the clock, without telling the game. */
  pause(): void;
  /** Goes on from where it was paused. */
  resume(): void;
  /** Runs this many ticks at once, even when paused, and draws the outcome. */
  step(ticks?: number): Promise<void>;
  /** Sends up to 1 MiB of text to the game's next tick. */
  send(text: string): void;
  stats(): Promise<Stats>;
  /** The run so far as a replay file, unless the game has turned recording off. */
  recording(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** Gives the game its last tick, and frees all that it holds. Further calls do nothing. */
  destroy(): void;
}

/** Starts the game on `canvas`, and resolves once the assets of its setup have loaded. If it rejects, call it again to retry. */
export function mount(canvas: HTMLCanvasElement, options?: Options): Promise<Game>;
