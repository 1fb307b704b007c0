// What the scripts of this folder share. They are joined, in the order of `tsconfig.json`, into
// one module, behind what the build writes for the game.

type Options = import("./emberloop").Options;
type Game = import("./emberloop").Game;
type Renderer = import("./emberloop").Renderer;

/** Written by the build: where the wasm is, and its length. */
declare const WASM: { url: URL; bytes: number; script: string };
/** Written by the build: the bindings for one new instance of the wasm. */
declare function bind(notePanic: (text: string, replay?: Bytes) => void): Bindings;

type Bytes = Uint8Array<ArrayBuffer>;

/** The width, height and pixel ratio of the canvas, and its insets from the left one clockwise. */
type Surface = number[];

interface Settings {
  name: string;
  renderer?: Renderer | "auto";
  seed: bigint;
  locale: string;
  autoplay: boolean;
  paused: boolean;
  saves: boolean;
  replay?: Uint8Array;
}

/** The names to look for a game's save under, its own first; those that are to lead to it; and its version. */
interface SaveIdentity {
  sought: string[];
  kept: string[];
  version: number;
}

/** How far a run's save has got: the copies that it began with, and the last changes that were written. */
interface SaveProgress {
  version: number;
  opened: string[];
  written?: SaveChanges;
}

/** A run's changes to its save, which include any earlier ones. They are numbered from 1. */
interface SaveChanges {
  text: string;
  number: number;
}

interface JournalEntry extends SaveProgress {
  changes: SaveChanges;
}

/** Where a text field is, in device pixels, and its `inputmode`. */
interface FieldPlace {
  x: number;
  y: number;
  width: number;
  height: number;
  keyboard: string;
}

/** The field that is being edited. The page takes its text and selection only with a new `revision`. */
interface TextRequest {
  place: FieldPlace;
  revision: number;
  text: string;
  anchor: number;
  caret: number;
  fontSize: number;
  fontWeight: number;
  color: string;
}

interface TextWishes {
  request: TextRequest | null;
  /** Where a tap would begin editing. */
  fields: FieldPlace[];
  /** How many `field` commands the game had had by then. */
  heard: number;
}

/** The selection's anchor and caret, and the composition's start and end. */
type TextPlaces = [number, number, number, number];
type FieldAction = "shown" | "submit" | "end" | "next" | "previous";

/** From the page to the player. A time counts from the start of 1970, which both agree on. */
type Command =
  | { type: "start"; surface: Surface; visible: boolean; saved: string[] }
  | { type: "canvas"; canvas: AnyCanvas }
  | { type: "resize"; surface: Surface }
  | { type: "visible" | "focused" | "paused"; value: boolean }
  | { type: "locale" | "message"; text: string }
  | { type: "pointer"; finger?: number; phase: number; x: number; y: number; time: number }
  | { type: "key"; code: string; down: boolean }
  | { type: "wheel"; x: number; y: number }
  | { type: "gamepad"; index: number; numbers: number[] }
  | { type: "fetched"; number: number; status: number; text: string; body: Bytes }
  | { type: "field"; text: string; places: TextPlaces }
  | { type: "fieldAction"; action: FieldAction }
  | { type: "keyboard"; height: number }
  | { type: "step"; ticks: number }
  | { type: "mix"; frames: number }
  | { type: "saved"; problem?: string }
  | { type: "leave"; marker: string; progress: SaveProgress }
  | { type: "stats" | "recording" | "destroy" };

/** From the player to the page. Each `step`, `stats` and `recording` gets one `answer`, in order. */
type Notice =
  | { type: "measured"; size: number[]; pixelated: boolean; save: SaveIdentity; hasSound: boolean }
  | { type: "progress"; share: number }
  | { type: "ready" | "renderer"; renderer: Renderer }
  | { type: "message" | "wishes"; text: string }
  | { type: "error"; text: string; replay?: Bytes }
  | { type: "answer"; value: unknown }
  | { type: "sounding"; value: boolean }
  | { type: "samples"; samples: Float32Array }
  | { type: "save"; changes: SaveChanges }
  | { type: "device"; vibration: number; keepAwake: boolean }
  | { type: "link"; url: string }
  | { type: "fetch"; number: number; method: string; url: string; headers: [string, string][]; body: Bytes; timeout: number }
  | { type: "needsCanvas" | "quit" | "destroyed" };

/** The page's hold on a player, wherever that runs. */
interface PlayerLink {
  send(command: Command): void;
  close(): void;
}

/** The exports of `host/web` in the `emberloop` crate. */
interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ emberloop_register(): void }>;
  Launch: new (name: string) => Launch;
  SaveWriter: { open(name: string, version: number, copies: string[]): SaveWriter | undefined };
  /** Absent from a build without the `gpu` feature. */
  open_gpu?: (canvas: AnyCanvas, webgpu: boolean, transparent: boolean) => Promise<OpenedGpu>;
}

type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

interface OpenedGpu {
  free(): void;
}

interface Launch {
  size(): Uint32Array;
  renderer(): "auto" | "cpu" | "gpu";
  is_transparent(): boolean;
  is_pixelated(): boolean;
  save_version(): number;
  sought_names(): string[];
  kept_names(): string[];
  has_sound(): boolean;
  start(seed: bigint, locale: string, autoplay: boolean, surface: Float32Array, saved: string[], replay?: Uint8Array): Engine;
}

interface SaveWriter {
  /** It throws a problem, as a string. */
  draft(copies: string[], changes: string): string[];
  commit(): void;
  failure(cause: string): string;
}

interface PixelSink {
  put(rgba: Uint8Array<ArrayBuffer>, width: number, height: number, changed: Uint32Array): void;
}

interface PageRequest {
  number(): number;
  /** In seconds. */
  timeout(): number;
  /** The method, the address, and then each header's name and value. */
  words(): string[];
  body(): Bytes;
  free(): void;
}

interface Engine {
  frame(time: number): void;
  is_loaded(): boolean;
  is_visible(): boolean;
  is_attached(): boolean;
  has_quit(): boolean;
  step(): void;
  set_paused(paused: boolean): void;
  set_visible(visible: boolean): void;
  set_focused(focused: boolean): void;
  set_locale(locale: string): void;
  resize(surface: Float32Array): void;
  pointer(finger: number | undefined, phase: number, x: number, y: number, time: number): void;
  key(code: string, down: boolean): void;
  wheel(x: number, y: number): void;
  /** The buttons' bits, the sticks' four axes and the two triggers; or nothing, if it is gone. */
  gamepad(index: number, numbers: Float32Array): void;
  take_link(): string | undefined;
  /** These two are absent from a build without the `http` feature. */
  take_http_requests?(): PageRequest[];
  answer_http?(number: number, status: number, text: string, body: Bytes): void;
  /** These four are absent from a build without the `ui` feature. The wishes are JSON, and come when they change. */
  take_text_wishes?(): string | undefined;
  set_field?(text: string, ...places: TextPlaces): void;
  act_on_field?(action: FieldAction): void;
  set_keyboard_height?(pixels: number): void;
  send(text: string): void;
  take_messages(): string[];
  take_device_requests(): Float32Array;
  next_file(): number | undefined;
  file_path(file: number): string;
  file_image(file: number): Bytes | undefined;
  supply(file: number, contents: Uint8Array | undefined, cause: string): void;
  load_progress(): number;
  take_save(): string | undefined;
  note_saved(problem?: string): void;
  is_sounding(): boolean;
  mix(frames: number): Float32Array;
  recording(): Bytes | undefined;
  divergence(): string | undefined;
  stats(): string;
  attach_pixels(sink: PixelSink): void;
  attach_gpu(gpu: OpenedGpu): void;
  detach(): void;
  free(): void;
}
