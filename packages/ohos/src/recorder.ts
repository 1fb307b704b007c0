// What ArkUI's units and shadows change in the commands.

import { Matrix, asFloat } from "../../canvas/src/matrix";
import { Recorder } from "../../canvas/src/recorder";
import { State } from "../../canvas/src/state";

export class ScaledRecorder extends Recorder {
  /** The pixels in one of the context's units. */
  scale: number = 1;

  protected sendTransform(m: Matrix): void {
    const scale = this.scale;
    this.commands.setTransform(m.a * scale, m.b * scale, m.c * scale, m.d * scale, m.e * scale, m.f * scale);
  }

  /** A shadow turns and grows with the transform. Its blur is in px, and Skia's: the web's is twice the deviation. */
  protected sendShadow(state: State): void {
    const deviation = state.shadowBlur > 0 ? 0.57735 * state.shadowBlur + 0.5 : 0;
    const x = state.shadowX * this.scale;
    const y = state.shadowY * this.scale;
    this.commands.setShadow(
      state.shadowColor,
      asFloat(2 * deviation * Math.sqrt(Math.abs(state.a * state.d - state.b * state.c))),
      asFloat(state.a * x + state.c * y),
      asFloat(state.b * x + state.d * y),
    );
  }
}
