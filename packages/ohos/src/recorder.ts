// What ArkUI's units and shadows change in the commands.

import { Opcode } from "../../canvas/src/commands";
import { Matrix, asFloat } from "../../canvas/src/matrix";
import { Recorder } from "../../canvas/src/recorder";
import { Part, State } from "../../canvas/src/state";

// An interpreter looks up an enum's member at each use.
const TRANSFORM: number = Part.Transform;
const ALPHA: number = Part.Alpha;
const OPERATOR: number = Part.Operator;
const FILL: number = Part.Fill;
const STROKE: number = Part.Stroke;
const COMMON: number = TRANSFORM | ALPHA | OPERATOR | FILL | STROKE;
const SET_TRANSFORM: number = Opcode.SetTransform;
const SET_ALPHA: number = Opcode.SetAlpha;
const SET_OPERATOR: number = Opcode.SetOperator;
const SET_FILL_COLOR: number = Opcode.SetFillColor;
const SET_STROKE_COLOR: number = Opcode.SetStrokeColor;
/** The words of all those together. */
const COMMON_WORDS: number = 15;

export class ScaledRecorder extends Recorder {
  /** The pixels in one of the context's units. */
  scale: number = 1;

  /** What changes from one shape to the next is written with no further call. */
  send(needed: number): void {
    const context = this.context;
    const state = context.state;
    const parts = context.dirty & needed;
    if ((parts & ~COMMON) !== 0 || ((parts & FILL) !== 0 && state.fill !== null) || ((parts & STROKE) !== 0 && state.stroke !== null)) {
      super.send(needed);
      return;
    }
    context.dirty ^= parts;
    const commands = this.commands;
    if (commands.length + COMMON_WORDS > commands.capacity) commands.makeRoom(COMMON_WORDS);
    const ints = commands.ints;
    let at = commands.length;
    if ((parts & FILL) !== 0) {
      ints[at++] = SET_FILL_COLOR;
      ints[at++] = state.fillColor;
      this.fillVersion = 0;
    }
    if (parts !== FILL) {
      const floats = commands.floats;
      if ((parts & TRANSFORM) !== 0) {
        const scale = this.scale;
        ints[at++] = SET_TRANSFORM;
        floats[at++] = state.a * scale;
        floats[at++] = state.b * scale;
        floats[at++] = state.c * scale;
        floats[at++] = state.d * scale;
        floats[at++] = state.e * scale;
        floats[at++] = state.f * scale;
      }
      if ((parts & ALPHA) !== 0) {
        ints[at++] = SET_ALPHA;
        floats[at++] = state.alpha;
      }
      if ((parts & OPERATOR) !== 0) {
        ints[at++] = SET_OPERATOR;
        ints[at++] = state.operator;
      }
      if ((parts & STROKE) !== 0) {
        ints[at++] = SET_STROKE_COLOR;
        ints[at++] = state.strokeColor;
        this.strokeVersion = 0;
      }
    }
    commands.length = at;
  }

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
