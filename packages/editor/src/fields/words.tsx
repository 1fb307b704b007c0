// The controls of switches, choices and names.

import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IMAGES, pickFiles } from "../files/browser";
import { readFiles } from "../files/given";
import { checkedImages } from "../files/images";
import { addTexture, renameEmitter } from "../model/actions";
import { effect, emitterNames, selected, targets, texturesIn } from "../model/effect";
import { work } from "../model/history";
import { attempt } from "../model/notices";
import { fieldOf } from "../model/schema";
import { type Slot, shown } from "../model/slots";
import { IconButton } from "../panels/IconButton";
import { labelOf, say, wordOf } from "../strings";
import { asText, plain } from "../toml/value";

export function TruthControl({ slot }: { slot: Slot }): JSX.Element {
  return (
    <div class="control">
      <input type="checkbox" role="switch" aria-label={labelOf(slot.field)} checked={slot.value === true} onChange={({ currentTarget }) => slot.set(currentTarget.checked || undefined)} />
    </div>
  );
}

/** It also lists the present value, if that is none of the options. */
export function Select({ label, value, options, onChange }: { label: string; value: string; options: [value: string, label: string][]; onChange(value: string): void }): JSX.Element {
  const all = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {all.map(([option, text]) => <option value={option}>{text}</option>)}
    </select>
  );
}

export function ChoiceControl({ slot }: { slot: Slot }): JSX.Element {
  const [choices, written] = [slot.field.choices!, asText(shown(slot))];
  const value = choices.find((choice) => plain(choice) === plain(written)) ?? written;
  return <div class="control"><Select label={labelOf(slot.field)} value={value} options={choices.map((choice) => [choice, wordOf(choice)])} onChange={slot.set} /></div>;
}

export function EmitterControl({ slot }: { slot: Slot }): JSX.Element {
  const names = emitterNames.value.filter((name, index) => name !== "" && index !== selected.value);
  return <div class="control"><Select label={labelOf(slot.field)} value={asText(slot.value)} options={names.map((name) => [name, name])} onChange={slot.set} /></div>;
}

export function TextControl({ slot }: { slot: Slot }): JSX.Element {
  const [fault, setFault] = useState<string>();
  const [old, isEmitter] = [asText(slot.value), slot.field.group === "general"];
  useEffect(() => setFault(undefined), [old]);
  const onChange = (name: string): void => {
    if (!isEmitter) return slot.set(name || undefined);
    if (name !== old && (name === "" ? targets.value.has(old) : emitterNames.value.includes(name))) return setFault(say(name === "" ? "nameNeeded" : "nameTaken"));
    setFault(undefined);
    renameEmitter(selected.value, name);
  };
  return (
    <div class="control">
      <input key={old} class="text" aria-label={labelOf(slot.field)} aria-invalid={fault !== undefined} spellcheck={false} defaultValue={old} onChange={({ currentTarget }) => onChange(currentTarget.value)} />
      {fault && <span class="bubble" role="alert">{fault}</span>}
    </div>
  );
}

export function TextureControl({ slot }: { slot: Slot }): JSX.Element {
  const files = new Set([...texturesIn(effect.value.values), ...work.value.textures.keys()]);
  const builtIn = fieldOf("sprite", "texture").choices!.map((name): [string, string] => [name, wordOf(name)]);
  // The file can change on the disk while the picker is open.
  const latest = useRef<Slot | undefined>(slot);
  latest.current = slot;
  useEffect(() => () => (latest.current = undefined), []);
  const use = async (picked: File[]): Promise<void> => {
    for (const [name, bytes] of await checkedImages(await readFiles(picked))) {
      addTexture(name, bytes);
      latest.current?.set(name);
    }
  };
  return (
    <div class="control">
      <Select label={labelOf(slot.field)} value={asText(slot.value)} options={[...[...files].map((name): [string, string] => [name, name]), ...builtIn]} onChange={slot.set} />
      <IconButton class="small pick" icon={ImagePlus} label={say("chooseImage")} onClick={() => pickFiles(IMAGES, false).then((picked) => attempt(say("cannotOpen"), () => use(picked)))} />
    </div>
  );
}
