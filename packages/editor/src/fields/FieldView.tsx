// Makes the form of any field from the schema.

import { ChevronDown, ChevronUp, Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addTable, spriteGroup } from "../model/actions";
import { type Field, startOf } from "../model/schema";
import { type Group, type Slot, applies, groupOf, listOf } from "../model/slots";
import { IconButton } from "../panels/IconButton";
import { problem } from "../preview/compile";
import { labelOf, say, wordOf } from "../strings";
import { startsWith } from "../toml/value";
import { GradientControl, PaletteControl } from "./Colors";
import { CurveControl } from "./Curve";
import { LinesControl, NumberControl, NumbersControl, PointsControl } from "./numbers";
import { Paged } from "./Paged";
import { Fault, Row, explained } from "./Row";
import { ChoiceControl, EmitterControl, Select, TextControl, TextureControl, TruthControl } from "./words";

type Control = (props: { slot: Slot }) => JSX.Element;

const CONTROLS: Record<Field["kind"], Control> = {
  number: NumberControl, whole: NumberControl, range: NumberControl, count: NumberControl,
  point: NumbersControl, numbers: NumbersControl, points: PointsControl, lines: LinesControl,
  truth: TruthControl, choice: ChoiceControl, text: TextControl, emitter: EmitterControl, texture: TextureControl,
  color: PaletteControl, curve: CurveControl, gradient: GradientControl, table: TablesControl,
};

export function FieldView({ slot, isNeeded = false }: { slot: Slot; isNeeded?: boolean }): JSX.Element {
  const { field } = slot;
  if (field.table === "forces") return <Forces slot={slot} />;
  const isAbsent = slot.value === undefined && field.default === undefined && field.kind !== "text" && field.kind !== "table";
  const Shown = CONTROLS[field.kind];
  return (
    <Row slot={slot} canClear={!isNeeded && !field.required && field.kind !== "truth" && field.kind !== "text" && !(field.kind === "table" && field.many)}>
      {isAbsent ? <AddButton field={field} onClick={() => slot.set(startOf(field))} /> : <Shown slot={slot} />}
    </Row>
  );
}

function AddButton({ field, onClick }: { field: Field; onClick(): void }): JSX.Element {
  return <div class="control"><button class="add" aria-label={`${say("add")}: ${labelOf(field)}`} onClick={onClick}><Plus />{say("add")}</button></div>;
}

function TablesControl({ slot }: { slot: Slot }): JSX.Element {
  const { field } = slot;
  const add = <AddButton field={field} onClick={() => addTable(slot)} />;
  if (field.many || field.list) {
    const cards = listOf(slot).items;
    return <>{add}{cards.length > 0 && <div class="wide list"><Paged items={cards} show={(item, index) => <Card slot={item} title={`${labelOf(field)} ${index + 1}`} />} /></div>}</>;
  }
  const group = groupOf(slot);
  if (slot.value === undefined && group.schema.word === undefined) return add;
  const isEmpty = group.schema.word !== undefined && typeof slot.value !== "object";
  return <>{group.schema.one_of && <div class="control"><Kind group={group} /></div>}{!isEmpty && <div class="wide card"><Fields group={group} /></div>}</>;
}

/** One table of a list. */
function Card({ slot, title }: { slot: Slot; title: string }): JSX.Element {
  const group = slot.field.table === "sprite" ? spriteGroup(groupOf(slot)) : groupOf(slot);
  return (
    <div class="card" data-table={slot.field.key} onPointerOver={() => (explained.value = slot.field)}>
      <header>
        <b>{title}</b>
        {group.schema.one_of && <Kind group={group} />}
        <IconButton class="small" icon={X} label={say("removeField", title)} onClick={() => slot.set(undefined)} />
      </header>
      <Fields group={group} />
    </div>
  );
}

/** Picks the one of several keys that a table has. */
function Kind({ group }: { group: Group }): JSX.Element {
  const { one_of: keys = [], word } = group.schema;
  const options = keys.map((key): [string, string] => [key, labelOf(group.slot(key).field)]);
  const choose = (key: string): void => group.assign(key === word ? { [keys[0]]: undefined } : { [key]: startOf(group.slot(key).field) });
  return <Select label={say("kind")} value={keys.find((key) => group.values[key] !== undefined) ?? word ?? ""} options={word === undefined ? options : [[word, wordOf(word)], ...options]} onChange={choose} />;
}

/** A table's fields. Where it has a main one, the others are folded away until they are given. */
function Fields({ group }: { group: Group }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { fields, one_of: choices = [], short } = group.schema;
  const hasFault = problem.value?.path !== undefined && startsWith(problem.value.path, group.path);
  const all = fields.filter((field) => group.values[field.key] !== undefined || (applies(field, group.values) && !choices.includes(field.key)));
  const main = short === undefined || fields.length <= 3 ? all : all.filter((field) => field.key === short[0] || group.values[field.key] !== undefined);
  const isNeeded = (key: string): boolean => choices.includes(key) || (key === "texture" && group.values.frames === undefined && short?.length === 1);
  return (
    <>
      {(isOpen || hasFault ? all : main).map(({ key }) => <FieldView key={key} slot={group.slot(key)} isNeeded={isNeeded(key)} />)}
      {main.length < all.length && <button class="fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>{isOpen ? <ChevronUp /> : <ChevronDown />}{say(isOpen ? "fewerSettings" : "moreSettings")}</button>}
    </>
  );
}

function Forces({ slot }: { slot: Slot }): JSX.Element {
  const group = groupOf(slot);
  const kinds = group.schema.fields.map(({ key }) => group.slot(key));
  return (
    <div class="forces list" data-key="forces">
      {kinds.flatMap((kind) => listOf(kind).items.map((item, index) => <Card key={`${kind.field.key}${index}`} slot={item} title={labelOf(kind.field)} />))}
      {[slot, ...kinds].map((it) => <Fault slot={it} />)}
      <div class="chips">
        {kinds.map((kind) => {
          const explain = (): Field => (explained.value = kind.field);
          return <button class="add" data-add={kind.field.key} onPointerOver={explain} onFocus={explain} onClick={() => addTable(kind)}><Plus />{labelOf(kind.field)}</button>;
        })}
      </div>
    </div>
  );
}
