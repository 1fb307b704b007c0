// The commands on their way to the thread that draws. All the contexts of a script share them.

import native from "libemberloop.so";
import { Residency } from "../../canvas/src/residency";
import { NativeCommands } from "./commands";

/** The buffer starts with this many words, and a frame of more than the second goes in parts. */
const FIRST_WORDS: number = 1 << 15;
const MOST_WORDS: number = 1 << 20;
/** Images and hidden canvases that are out of use leave the engine once this many bytes have been added. */
const ALLOWANCE: number = 96 << 20;

/** What is shown when a frame ends. A frame is all that is drawn before the script returns to the system. */
export interface FrameMember {
  endFrame(): void;
  /** Whether it is known to be on the screen. */
  isSeen(): boolean;
  /** Runs `task` as its window's, if it has one, so that a `DisplaySync` follows that window. */
  runInWindow(task: () => void): void;
  /** The loops that sleep for want of it, which it keeps alive. */
  readonly sleepers: Set<object>;
  /** Whether another frame would only wait behind those that it has sent. */
  isBehind(): boolean;
}

/** Something in the engine. It must not lead to its owner, which would then never be collected. */
export interface Freeable {
  free(): void;
}

class Engine {
  readonly commands: NativeCommands = new NativeCommands(FIRST_WORDS);
  readonly residency: Residency = new Residency(ALLOWANCE);
  /** The surface that the commands are for. Anything may set it to null, to have the next drawing choose again. */
  selected: object | null = null;
  /** What has been drawn on in this frame. */
  members: FrameMember[] = [];
  /** The buffers that have been sent, and those that are known to have been drawn. */
  sent: number = 0;
  done: number = 0;
  /** The end of the frame waits until this many have been drawn. */
  waitFor: number = 0;
  /** Takes the news of a particle system. */
  onNews: ((system: number, ticks: number) => void) | null = null;
  /** Hears when any canvas comes into sight. */
  onSight: (() => void) | null = null;
  private isInFrame: boolean = false;
  private serial: number = 0;
  private readonly owners: FinalizationRegistry<Freeable> = new FinalizationRegistry<Freeable>((held: Freeable) => held.free());

  constructor() {
    this.commands.drain = (): void => {
      if (this.commands.capacity >= MOST_WORDS) this.submit(false);
    };
  }

  /** A number that has not been given before. */
  newNumber(): number {
    return ++this.serial;
  }

  /** Frees `held` once `owner` has been collected. */
  watch(owner: object, held: Freeable): void {
    this.owners.register(owner, held);
  }

  /** The commands, which will be sent when this frame ends. */
  write(): NativeCommands {
    if (!this.isInFrame) {
      this.isInFrame = true;
      Promise.resolve().then(() => this.endFrame());
    }
    return this.commands;
  }

  /** Hands over all that has been drawn, in one call. */
  endFrame(): void {
    if (!this.isInFrame) return;
    const members = this.members;
    this.members = [];
    this.selected = null;
    for (const member of members) member.endFrame();
    this.tidy();
    this.isInFrame = false;
    this.residency.frame++;
    this.submit(true);
    if (this.residency.isEmpty() && this.commands.capacity > FIRST_WORDS) this.commands.resize(FIRST_WORDS);
  }

  /** Takes out what has gone out of use, if that is due. Call it only between drawings. */
  tidy(): void {
    if (!this.residency.isDue()) return;
    this.residency.sweep();
    this.selected = null;
  }

  /** Whether the first `count` buffers have been drawn. It crosses over only if they had not at the last crossing. */
  hasDrawn(count: number): boolean {
    if (this.done < count) this.done = native.progress();
    return this.done >= count;
  }

  /** Waits for the answer, of `words` words, to the command that was written last. */
  ask(words: number): Int32Array {
    const answer = new Int32Array(words);
    native.ask(this.commands.ints.buffer, this.takeLength(), answer.buffer);
    return answer;
  }

  private takeLength(): number {
    const length = this.commands.length;
    this.commands.length = 0;
    this.sent++;
    return length;
  }

  private submit(endsFrame: boolean): void {
    const ints = this.commands.ints;
    this.done = native.submit(ints.buffer, this.takeLength(), endsFrame, this.waitFor);
    for (let at = 1; at < 2 * ints[0]; at += 2) this.onNews?.(ints[at], ints[at + 1]);
  }
}

export const engine: Engine = new Engine();
