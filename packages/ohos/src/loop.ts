// The fixed-step loop, on the display's frames.

import { displaySync } from "@kit.ArkGraphics2D";
import { FixedLoop, Loop, LoopOptions } from "../../canvas/src/loop";
import { FrameMember, engine } from "./engine";

const RATES: ExpectedFrameRateRange = { min: 60, max: 120, expected: 120 };

/** The system does not keep a `DisplaySync` alive. A loop that sleeps is kept by its contexts alone. */
const awake: Set<DisplayLoop> = new Set<DisplayLoop>();

class DisplayLoop extends FixedLoop {
  private readonly sync: displaySync.DisplaySync = displaySync.create();
  /** The contexts that it last drew on. */
  private members: FrameMember[] = [];

  private readonly wake: () => void = (): void => {
    if (this.isStopped || awake.has(this)) return;
    awake.add(this);
    this.sync.on("frame", (frame: displaySync.IntervalInfo) => this.onFrame(frame.timestamp / 1e6));
    this.sync.start();
  };

  constructor(options: LoopOptions) {
    super(options);
    this.sync.setExpectedFrameRateRange(RATES);
    this.wake();
  }

  protected end(): void {
    if (!awake.delete(this)) return;
    this.sync.stop();
    this.sync.off("frame");
  }

  protected time(): number {
    return Date.now();
  }

  protected endFrame(): void {
    if (engine.members.length > 0) this.members = engine.members;
    engine.endFrame();
  }

  private onFrame(now: number): void {
    if (this.members.length === 0 || this.members.some((member: FrameMember) => member.isSeen())) {
      // Ticks go on while the renderer catches up, and the UI thread never waits for it.
      this.run(now, !this.members.some((member: FrameMember) => member.isBehind()));
      return;
    }
    this.end();
    this.suspend();
    for (const member of this.members) member.whenSeen(this.wake);
  }
}

/**
 * Calls `update` at a fixed rate, and `draw` once for each frame, at up to 120 a second. It sleeps
 * while none of the canvases that it draws on can be seen. Call it from a component, as in `onReady`.
 */
export function startLoop(options: LoopOptions): Loop {
  return new DisplayLoop(options);
}
