// The controls of colours: a list to pick from, and a gradient.

import { Plus, Shuffle, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Slot, listOf, shown } from "../model/slots";
import { IconButton } from "../panels/IconButton";
import { labelOf, say } from "../strings";
import { type Value, isTable } from "../toml/value";
import { CHANNELS, channelsOf, hexOf } from "./color";
import { readKeys, sample } from "./keys";
import { KeysEditor } from "./KeysEditor";
import { NumberInput, rounded } from "./NumberInput";
import { RangeInputs } from "./numbers";

const STOPS = 64;

function ColorInputs({ value, canVary, onChange }: { value: Value; canVary: boolean; onChange(value: Value): void }): JSX.Element {
  const channels = channelsOf(value);
  const varied = (): Value => Object.fromEntries(CHANNELS.map((key, index) => [key, rounded(channels[index], 0.01)]));
  const toggle = canVary && <IconButton class="small" icon={Shuffle} label={say("randomChannels")} pressed={isTable(value)} onClick={() => onChange(isTable(value) ? hexOf(channels) : varied())} />;
  if (isTable(value) && canVary) {
    return (
      <>
        {CHANNELS.map((key) => (
          <div class="inputs">
            <RangeInputs value={value[key] ?? 1} scale={{ label: key.toUpperCase(), prefix: key.toUpperCase(), limit: [-10, 10], usual: [0, 1], step: 0.01 }} onChange={(to) => onChange({ ...value, [key]: to })} />
          </div>
        ))}
        <button class="add" onClick={() => onChange(hexOf(channels))}>{say("oneColor")}</button>
      </>
    );
  }
  return (
    <div class="inputs">
      <input type="color" aria-label={say("color")} value={hexOf(channels.slice(0, 3))} onInput={({ currentTarget }) => onChange(hexOf([...channelsOf(currentTarget.value).slice(0, 3), channels[3]]))} />
      <input class="text" aria-label={say("cssColor")} spellcheck={false} value={typeof value === "string" ? value : hexOf(channels)} onChange={({ currentTarget }) => onChange(currentTarget.value.trim())} />
      <NumberInput label={say("opacity")} prefix="A" value={rounded(channels[3], 0.01)} limit={[0, 1]} step={0.01} onChange={(alpha) => onChange(hexOf(channels.with(3, alpha)))} />
      {toggle}
    </div>
  );
}

export function PaletteControl({ slot }: { slot: Slot }): JSX.Element {
  const { items, add } = listOf({ ...slot, value: shown(slot) });
  const [wanted, pick] = useState(0);
  const picked = items.at(Math.min(wanted, items.length - 1));
  return (
    <>
      <div class="control swatches">
        {items.length > 1 && items.map((item, index) => (
          <button class="swatch" style={{ "--color": hexOf(channelsOf(item.value)) }} aria-label={say("key", labelOf(slot.field), index + 1)} aria-pressed={item === picked} onClick={() => pick(index)} />
        ))}
        {items.length > 1 && <IconButton class="small" icon={X} label={say("removeColor")} onClick={() => picked?.set(undefined)} />}
        <IconButton class="small" icon={Plus} label={say("addColor")} onClick={() => (add(picked?.value ?? "white"), pick(items.length))} />
      </div>
      {picked && <div class="wide"><ColorInputs value={picked.value!} canVary={false} onChange={picked.set} /></div>}
    </>
  );
}

export function GradientControl({ slot }: { slot: Slot }): JSX.Element {
  const keys = readKeys(shown(slot));
  const ramp = (share: number): ((t: number) => string) => {
    const colors = keys.length > 0 ? keys.map((key) => channelsOf(key.value, share)) : [[1, 1, 1, 1]];
    return (t) => hexOf(sample(keys, colors, t));
  };
  // The ends of its ranges, one above the other.
  const strips = [ramp(0), ramp(1)].map((at) => Array.from({ length: STOPS + 1 }, (_, stop) => at(stop / STOPS)));
  return (
    <KeysEditor
      slot={slot} kind="gradient" raised={(value) => value} valueAt={ramp(0.5)}
      styleOf={({ value }) => ({ "--color": hexOf(channelsOf(value).slice(0, 3)) })}
      controls={(value, set) => <ColorInputs value={value} canVary onChange={set} />}
    >
      {strips.map((stops) => <div style={{ backgroundImage: `linear-gradient(to right, ${stops.join(", ")})` }} />)}
    </KeysEditor>
  );
}
