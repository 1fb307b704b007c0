// The list of emitters, and the settings of the one that is picked.

import { signal } from "@preact/signals";
import { ArrowLeft, ArrowRight, ChevronRight, Copy, CornerDownRight, Focus, Globe, Plus, Search, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FieldView } from "../fields/FieldView";
import { readKeys } from "../fields/keys";
import { describeLimit } from "../fields/NumberInput";
import { explained } from "../fields/Row";
import { addEmitter, copyEmitter, moveEmitter, removeEmitter } from "../model/actions";
import { chosen, effect, emitter, emitterNames, parsed, selected, targets } from "../model/effect";
import { work } from "../model/history";
import { type Field, limitOf, tableNamed, unitOf } from "../model/schema";
import { type Group, type Slot, applies } from "../model/slots";
import { isSolo, problem } from "../preview/compile";
import { helpOf, labelOf, say, wordOf } from "../strings";
import { asRange, asTable, startsWith } from "../toml/value";
import { writeValue } from "../toml/write";
import { IconButton } from "./IconButton";

const SECTIONS = ["common", "forces", "emission", "birth", "life", "drawing", "trail", "collision", "spawn", "general"] as const;

const query = signal("");
const isCrowded = (): boolean => emitterNames.value.length >= limitOf({ limit: "emitters" })![1];

export function Inspector(): JSX.Element {
  const index = selected.value;
  return (
    <aside class="inspector">
      <fieldset disabled={parsed.value === undefined}>
        <Emitters />
        <div class="tools">
          <label class="search">
            <Search />
            <input id="search" type="search" placeholder={say("search")} aria-label={say("search")} value={query.value} onInput={({ currentTarget }) => (query.value = currentTarget.value)} />
          </label>
          <IconButton id="solo" icon={Focus} label={say("solo")} pressed={isSolo.value} disabled={index < 0} onClick={() => (isSolo.value = !isSolo.value)} />
          <IconButton id="earlier" icon={ArrowLeft} label={say("drawEarlier")} disabled={index <= 0} onClick={() => moveEmitter(index, -1)} />
          <IconButton id="later" icon={ArrowRight} label={say("drawLater")} disabled={index < 0 || index === emitterNames.value.length - 1} onClick={() => moveEmitter(index, 1)} />
          <IconButton id="copy-emitter" icon={Copy} label={say("copyEmitter")} disabled={index < 0 || isCrowded()} onClick={() => copyEmitter(index)} />
          <IconButton id="remove-emitter" icon={Trash2} label={say("removeEmitter")} disabled={index < 0 || emitterNames.value.length < 2} onClick={() => removeEmitter(index)} />
        </div>
        <div class="fields">
          <Sections />
        </div>
      </fieldset>
      <Help />
    </aside>
  );
}

function Emitters(): JSX.Element {
  return (
    <nav class="emitters" aria-label={say("emitters")}>
      <button id="whole" aria-pressed={selected.value < 0} onClick={() => (chosen.value = -1)}><Globe />{say("wholeEffect")}</button>
      {emitterNames.value.map((name, index) => (
        <button data-emitter={index} aria-pressed={selected.value === index} onClick={() => (chosen.value = index)}>
          {name !== "" && targets.value.has(name) && <CornerDownRight />}
          <span>{name || `${say("emitter")} ${index + 1}`}</span>
        </button>
      ))}
      <button id="add-emitter" class="add" aria-label={say("addEmitter")} title={say("addEmitter")} disabled={isCrowded()} onClick={addEmitter}><Plus /></button>
    </nav>
  );
}

function Sections(): JSX.Element {
  const group = emitter.value ?? effect.value;
  const fields = group.schema.fields.filter((field) => !["format", "emitter"].includes(field.key) && (applies(field, group.values) || group.values[field.key] !== undefined));
  const wanted = query.value.trim().toLowerCase();
  if (wanted !== "") {
    const found = fields.filter((field) => wordsOf(field, group.schema.fields).toLowerCase().includes(wanted));
    return found.length === 0 ? <p class="hint">{say("nothingFound")}</p> : <Rows group={group} fields={found} />;
  }
  if (emitter.value === undefined) {
    const isForces = (field: Field): boolean => field.key === "forces";
    return <><Section key="effect" name="wholeEffect" group={group} fields={fields.filter((field) => !isForces(field))} /><Section key="shared" name="sharedForces" group={group} fields={fields.filter(isForces)} /></>;
  }
  // These take the place of a rate.
  const isFull = (key: string): boolean => group.values.refill === true && ["refill", "max_particles"].includes(key);
  const sectionOf = ({ common, group, key }: Field): string | undefined => (common || isFull(key) ? "common" : group === "modules" ? key : group);
  // A shape can take many rows, which would push the curves out of sight.
  fields.sort((a, b) => Number(a.key === "shape") - Number(b.key === "shape"));
  return <>{SECTIONS.map((name) => <Section key={name} name={name} group={group} fields={fields.filter((field) => sectionOf(field) === name)} />)}</>;
}

function Section({ name, group, fields }: { name: (typeof SECTIONS)[number] | "wholeEffect" | "sharedForces"; group: Group; fields: Field[] }): JSX.Element {
  const [isWanted, setWanted] = useState(["common", "forces", "wholeEffect", "sharedForces"].includes(name));
  const path = problem.value?.path;
  const isOpen = isWanted || (path !== undefined && fields.some(({ key }) => startsWith(path, [...group.path, key])));
  const given = fields.flatMap(({ key }) => (key === "forces" ? Object.keys(asTable(group.values[key])) : group.values[key] === undefined ? [] : [key])).length;
  return (
    <section data-section={name}>
      <button class="heading" aria-expanded={isOpen} onClick={() => setWanted(!isOpen)}>
        <ChevronRight />{say(name)}{given > 0 && !isOpen && <i>{given}</i>}
      </button>
      {isOpen && <Rows group={group} fields={fields} />}
    </section>
  );
}

function Rows({ group, fields }: { group: Group; fields: Field[] }): JSX.Element {
  // Another emitter's rows start afresh, with no half-typed number.
  return <div class="rows" key={`${work.value.name}/${selected.value}`}>{fields.map(({ key }) => <FieldView key={key} slot={key === "size" ? sizeOf(group) : group.slot(key)} />)}</div>;
}

/** An import's size is a factor, on its sprite or on a curve that is in pixels. */
function sizeOf(emitter: Group): Slot {
  const [slot, { sprite, size_over_life: curve }] = [emitter.slot("size"), emitter.values];
  const isInPixels = readKeys(curve).some((key) => asRange(key.value)[1] > 8) && asRange(slot.value ?? 8)[1] <= 4;
  return isInPixels || [sprite].flat().some((it) => asTable(it).fit === "scale") ? { ...slot, field: { ...slot.field, unit: "×", usual: [0, 4] } } : slot;
}

/** All that a search can find a field by: its own words, and those of what it leads to. */
function wordsOf(field: Field, beside: Field[]): string {
  const within = field.table === undefined ? beside.filter((it) => it.with === field.key) : tableNamed(field.table).fields;
  const choices = (field.choices ?? []).flatMap((choice) => [choice, wordOf(choice)]);
  return [field.key, field.group, ...field.en, ...field.zh, ...choices, ...within.map((it) => wordsOf(it, []))].join("\n");
}

function Help(): JSX.Element {
  const field = explained.value;
  if (field === undefined) return <footer class="help"><p>{say("hint")}</p></footer>;
  const [limit, unit] = [limitOf(field), unitOf(field)];
  return (
    <footer class="help">
      <p>
        <b>{labelOf(field)}</b> <code>{field.key}</code>
        <i>{[`${limit ? describeLimit(limit) : ""} ${unit}`.trim(), field.default === undefined ? "" : say("default", writeValue(field.default))].filter(Boolean).join(" · ")}</i>
      </p>
      <p>{helpOf(field).split("`").map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</p>
    </footer>
  );
}
