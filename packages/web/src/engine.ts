// The one wasm instance that all contexts share, and the commands on their way to it.

import bindDraw from "wasm:draw";
import { Commands } from "../../canvas/src/commands";
import { Residency } from "../../canvas/src/residency";
import { type DrawExports, type Player, describe, hasRelaxedSimd, instantiate } from "./modules";
import { hasCanvases, readsTruly } from "./native";

/** The buffer is played whenever this many words fill it, while they are still in the processor's cache. */
export const BUFFER_WORDS = 1 << 15;
/** What has gone unused for one or two of these, in milliseconds, is freed. */
const IDLE_TIME = 20_000;
const MOST_RESTARTS = 3;

/** What takes part in a frame: all that is drawn before the script next returns to the browser. */
export interface FrameMember {
  endFrame(): void;
}

class Engine {
  player: Player | null = null;
  /** Whether it could not be loaded. */
  hasFailed = false;
  /** Changes when an instance is lost. */
  generation = 0;
  readonly commands = new Commands(BUFFER_WORDS);
  readonly residency = new Residency(16 << 20);
  /** The surface that the commands are for. Anything may set it to null, to have the next drawing choose again. */
  selected: object | null = null;
  #memory: WebAssembly.Memory | null = null;
  #words = new Int32Array(0);
  #starting: Promise<void> | null = null;
  #members: FrameMember[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.commands.drain = () => this.play();
  }

  /** It never rejects: without the engine, the browser draws. */
  start(): Promise<void> {
    if (!hasCanvases) return Promise.resolve();
    return (this.#starting ??= this.#load().catch((error: unknown) => {
      [this.hasFailed, this.#starting] = [true, null];
      console.warn(`Emberloop: the browser's own canvas will draw, because ${describe(error)}`);
    }));
  }

  async #load(): Promise<void> {
    if (!readsTruly()) throw new Error("this browser does not let a page read its canvases");
    const { exports, memory } = await (hasRelaxedSimd()
      ? instantiate<DrawExports>(bindDraw, "draw-relaxed", () => new URL("./draw-relaxed.wasm", import.meta.url))
      : instantiate<DrawExports>(bindDraw, "draw", () => new URL("./draw.wasm", import.meta.url)));
    [this.player, this.#memory, this.#words, this.hasFailed] = [new exports.Player(), memory, new Int32Array(0), false];
  }

  /** The bytes of the instance's memory. */
  get memoryBytes(): number {
    return this.#memory?.buffer.byteLength ?? 0;
  }

  /** Has `member` told when this frame ends. */
  join(member: FrameMember): void {
    if (this.#members.push(member) === 1) queueMicrotask(() => this.endFrame());
  }

  /** Shows all that has been drawn. */
  endFrame(): void {
    const members = this.#members;
    if (members.length === 0) return;
    [this.#members, this.selected] = [[], null];
    for (const member of members) member.endFrame();
    this.tidy();
    this.play();
    this.residency.frame++;
    this.#watchForIdleness();
  }

  /** Frees what has gone out of use, if that is due. Call it only between drawings. */
  tidy(): void {
    // A script that never returns could otherwise keep any number of canvases alive through this list.
    if (this.#members.length > 1024) this.endFrame();
    if (!this.residency.isDue()) return;
    this.residency.sweep();
    this.selected = null;
  }

  /** Plays the commands that wait. */
  play(): void {
    const { commands } = this;
    const length = commands.length;
    if (length === 0) return;
    commands.length = 0;
    this.send(commands.ints.subarray(0, length), (player) => player.play(length));
    if (commands.ints.length > BUFFER_WORDS) commands.resize(BUFFER_WORDS);
  }

  /** Puts words in the player's inbox, and then has it `use` them. */
  send(words: Int32Array, use: (player: Player) => void): void {
    this.call((player) => {
      const address = player.inbox(words.length);
      this.#view().set(words, address >>> 2);
      use(player);
    });
  }

  /** Straight RGBA in the instance's memory, which lasts until the next call. */
  bytesAt(address: number, pixels: number): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.#view().buffer, address >>> 0, 4 * pixels);
  }

  /** Calls the instance, if there is one. If that fails, as it does when memory runs out, another is started. */
  call<Result>(action: (player: Player) => Result): Result | undefined {
    if (this.player === null) return undefined;
    try {
      return action(this.player);
    } catch (error) {
      console.error(`Emberloop: some drawing is lost, because the engine stopped: ${describe(error)}`);
      [this.player, this.#memory, this.selected, this.commands.length] = [null, null, null, 0];
      this.residency.clear();
      if (++this.generation <= MOST_RESTARTS) {
        this.#starting = null;
        void this.start();
      }
      return undefined;
    }
  }

  #view(): Int32Array<ArrayBuffer> {
    // Growth empties the views of the old memory.
    if (this.#words.length === 0 && this.#memory !== null) this.#words = new Int32Array(this.#memory.buffer);
    return this.#words;
  }

  #watchForIdleness(): void {
    if (this.#timer !== undefined || this.residency.isEmpty()) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.residency.age();
      this.selected = null;
      this.play();
      this.#watchForIdleness();
    }, IDLE_TIME);
  }
}

export const engine = /* @__PURE__ */ new Engine();
