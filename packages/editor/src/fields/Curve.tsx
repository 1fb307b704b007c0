// A curve, as a graph. Where a value is a range, the graph is a band.

import type { JSX } from "preact";
import { type Slot, shown } from "../model/slots";
import { say } from "../strings";
import { type Value, asRange } from "../toml/value";
import { readKeys, sample } from "./keys";
import { KeysEditor } from "./KeysEditor";
import { rounded } from "./NumberInput";
import { RangeInputs, scaleOf } from "./numbers";

const STEPS = 160;

export function CurveControl({ slot }: { slot: Slot }): JSX.Element {
  const [keys, scale] = [readKeys(shown(slot)), scaleOf(slot.field)];
  const ranges = keys.length > 0 ? keys.map((key) => asRange(key.value)) : [[0, 0]];
  const [low, high] = [Math.min(scale.usual[0], ...ranges.flat()), Math.max(scale.usual[1], ...ranges.flat())];
  const topOf = (value: number): number => (100 * (high - value)) / (high - low);
  const [lower, upper] = [0, 1].map((end) => Array.from({ length: STEPS + 1 }, (_, step) => `${(100 * step) / STEPS} ${topOf(sample(keys, ranges, step / STEPS)[end]).toFixed(2)}`));
  const within = (value: number): number => Math.min(Math.max(rounded(value, scale.step), scale.limit![0]), scale.limit![1]);
  const raised = (value: Value, share: number): Value => (Array.isArray(value) ? value.map((end) => raised(end, share)) : within(asRange(value)[0] + share * (high - low)));
  const valueAt = (t: number): Value => {
    const [least, most] = sample(keys, ranges, t).map(within);
    return least === most ? least : [least, most];
  };
  return (
    <KeysEditor
      slot={slot} kind="curve" raised={raised} valueAt={valueAt}
      styleOf={({ value }) => ({ top: `${topOf((asRange(value)[0] + asRange(value)[1]) / 2)}%` })}
      controls={(value, set) => <div class="inputs"><RangeInputs value={value} scale={{ ...scale, label: say("value"), prefix: Array.isArray(value) ? "" : say("value") }} onChange={set} /></div>}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d={`M25 0v100M50 0v100M75 0v100M0 0h100M0 100h100M0 ${topOf(0)}h100`} />
        <path class="area" d={`M0 ${topOf(0)}L${upper.join("L")}L100 ${topOf(0)}z`} />
        <path class="band" d={`M${upper.join("L")}L${lower.toReversed().join("L")}z`} />
      </svg>
      <i class="high">{Number(high.toPrecision(4))}{scale.unit}</i>
      <i class="low">{Number(low.toPrecision(4))}</i>
    </KeysEditor>
  );
}
