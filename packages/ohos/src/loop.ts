// The fixed-step loop, on the display's frames.

import { displaySync } from "@kit.ArkGraphics2D";
import { FixedLoop, Loop, LoopOptions } from "../../canvas/src/loop";
import { FrameMember, engine } from "./engine";

const RATES: ExpectedFrameRateRange = { min: 60, max: 120, expected: 120 };

/** The system does not keep a `DisplaySync` alive. A loop that sleeps lives only as long as the script has it or its contexts. */
const awake: Set<DisplayLoop> = new Set<DisplayLoop>();
let asleep: WeakRef<DisplayLoop>[] = [];

// Any canvas wakes every loop for a frame, since one may have turned to it meanwhile.
engine.onSight = (): void => {
  const sleepers = asleep;
  asleep = [];
  for (const loop of sleepers) loop.deref()?.wake();
};

class DisplayLoop extends FixedLoop {
  private readonly sync: displaySync.DisplaySync = displaySync.create();
  /** The contexts that it last drew on. */
  private members: FrameMember[] = [];

  constructor(options: LoopOptions) {
    super(options);
    this.sync.setExpectedFrameRateRange(RATES);
    this.wake();
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }

  wake(): void {
    if (this.isStopped) return;
    for (const member of this.members) member.sleepers.delete(this);
    awake.add(this);
    this.sync.on("frame", (frame: displaySync.IntervalInfo) => this.onFrame(frame.timestamp / 1e6));
    if (this.members.length === 0) this.sync.start();
    else this.members[0].runInWindow(() => this.sync.start());
  }

  protected end(): void {
    for (const member of this.members) member.sleepers.delete(this);
    if (!awake.delete(this)) return;
    this.sync.stop();
    this.sync.off("frame");
  }

  protected time(): number {
    return Date.now();
  }

  protected endFrame(): void {
    if (engine.members.length > 0 || this.isUnseen()) this.members = engine.members.slice();
    engine.endFrame();
  }

  private isUnseen(): boolean {
    return this.members.length > 0 && !this.members.some((member: FrameMember) => member.isSeen());
  }

  private onFrame(now: number): void {
    // Time out of sight does not count. The frame is still drawn, to learn whether it draws elsewhere now.
    const wasUnseen = this.isUnseen();
    if (wasUnseen) this.suspend();
    // Ticks go on while the renderer catches up, and the UI thread never waits for it.
    this.run(now, wasUnseen || !this.members.some((member: FrameMember) => member.isBehind()));
    if (this.isStopped || !this.isUnseen()) return;
    this.end();
    this.suspend();
    asleep.push(new WeakRef<DisplayLoop>(this));
    for (const member of this.members) member.sleepers.add(this);
  }
}

/**
 * Calls `update` at a fixed rate, and `draw` once for each frame, at up to 120 a second. It sleeps
 * while none of the canvases that it draws on can be seen. Call it from a component, as in `aboutToAppear`.
 */
export function startLoop(options: LoopOptions): Loop {
  return new DisplayLoop(options);
}
