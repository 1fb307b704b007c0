// Filters over what has been drawn so far.

import { checkRange } from "../../canvas/src/clock";
import { Filter } from "../../canvas/src/filter";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { type AnyContext, checkContext, drawAside, recordOn } from "./extras";

/** What `bloom` takes. */
export interface BloomOptions {
  /** The brightness from 0 to 1 above which a pixel glows. It is 0.6 by default. */
  threshold?: number;
  /** The standard deviation of the glow, in the canvas's pixels. It is 12 by default. */
  blur?: number;
  /** How much of the glow is added, up to 16. It is 1 by default. */
  strength?: number;
}

/** What `wave` takes. Lengths are the canvas's pixels. */
export interface WaveOptions {
  /** How far rows move sideways, up to 256. It is 6 by default. */
  x?: number;
  /** How far columns move up and down, up to 256. It is 0 by default. */
  y?: number;
  /** The length of one wave. It is 80 by default. */
  wavelength?: number;
  /** Radians along the wave. Pass a multiple of the time to make it roll. */
  phase?: number;
}

/** Makes the bright parts of what has been drawn glow, within the clip. Later drawing stays sharp. */
export function bloom(context: AnyContext, { threshold = 0.6, blur = 12, strength = 1 }: BloomOptions = {}): void {
  checkRange("bloom's threshold", threshold, 0, 1);
  checkRange("bloom's blur", blur, 0, 256);
  checkRange("bloom's strength", strength, 0, 16);
  apply(context, "bloom", [threshold, blur, strength, 0]);
}

/** Shifts what has been drawn along sine waves, within the clip, as water or hot air does. */
export function wave(context: AnyContext, { x = 6, y = 0, wavelength = 80, phase = 0 }: WaveOptions = {}): void {
  checkRange("a wave's x", x, -256, 256);
  checkRange("a wave's y", y, -256, 256);
  checkRange("a wave's wavelength", wavelength, 0.01, 1e9);
  checkRange("a wave's phase", phase, -Number.MAX_VALUE, Number.MAX_VALUE);
  apply(context, "wave", [x, y, wavelength, phase % (2 * Math.PI)]);
}

function apply(context: AnyContext, name: string, [a, b, c, d]: number[]): void {
  checkContext(name, context);
  const filter = new Filter(name);
  filter.add(name, a, b, c, d, 0);
  const write = (): void => filter.write(engine.commands, engine.commands.applyFilter(filter.words()));
  if (recordOn(context, Part.Clip) !== undefined) return write();
  drawAside(context, "copy", (_, side) => {
    side.drawImage(context.canvas, 0, 0);
    // Tainted pixels cannot be read, and so stay as they are.
    if (recordOn(side, Part.Clip) !== undefined) write();
  });
}
