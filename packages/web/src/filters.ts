// Filters over what has been drawn so far.

import type { Filter } from "../../canvas/src/filter";
import { type BloomOptions, type WaveOptions, bloomFilter, waveFilter } from "../../canvas/src/passes";
import { Part } from "../../canvas/src/state";
import { engine } from "./engine";
import { type AnyContext, checkContext, drawAside, recordOn } from "./extras";

/** Makes the bright parts of what has been drawn glow, within the clip. Later drawing stays sharp. */
export function bloom(context: AnyContext, options: BloomOptions = {}): void {
  apply(context, bloomFilter(options, 1));
}

/** Shifts what has been drawn along sine waves, within the clip, as water or hot air does. */
export function wave(context: AnyContext, options: WaveOptions = {}): void {
  apply(context, waveFilter(options, 1));
}

function apply(context: AnyContext, filter: Filter): void {
  checkContext(filter.text, context);
  const write = (): void => filter.write(engine.commands, engine.commands.applyFilter(filter.words()));
  if (recordOn(context, Part.Clip) !== undefined) return write();
  drawAside(context, "copy", (_, side) => {
    side.drawImage(context.canvas, 0, 0);
    // Tainted pixels cannot be read, and so stay as they are.
    if (recordOn(side, Part.Clip) !== undefined) write();
  });
}
