// A way to read and set any value of an effect, whichever of its short forms the file uses.

import { type Path, type Table, type Value, entriesOf, isTable } from "../toml/value";
import { type Field, type TableSchema, tableNamed } from "./schema";

export interface Slot {
  field: Field;
  /** As it is written, or nothing. */
  value: Value | undefined;
  path: Path;
  set(value: Value | undefined): void;
}

/** A slot that holds a table. */
export interface Group {
  schema: TableSchema;
  values: Table;
  path: Path;
  slot(key: string): Slot;
  /** Sets several keys, and drops those that no longer apply. */
  assign(changes: Table): void;
}

/** A slot that holds one thing or a list of them. */
export interface List {
  items: Slot[];
  set(values: Value[]): void;
  add(value: Value): void;
}

export function shown({ value, field }: Slot): Value | undefined {
  return value ?? field.default;
}

export function applies(field: Field, values: Table): boolean {
  return (field.with === undefined || (values[field.with] ?? false) !== false) && (field.without === undefined || values[field.without] === undefined);
}

/** Of two short forms, the first is text. */
function shortKeyOf(short: string[], value: Value): string | undefined {
  return short.at(typeof value === "string" ? 0 : -1);
}

export function groupOf(slot: Slot): Group {
  const schema = tableNamed(slot.field.table!);
  const { short = [], one_of: choices = [], word, fields } = schema;
  const shortKey = slot.value === undefined || isTable(slot.value) ? undefined : shortKeyOf(short, slot.value);
  const values: Table = isTable(slot.value) ? slot.value : shortKey === undefined ? {} : { [shortKey]: slot.value };

  const assign = (changes: Table): void => {
    const next = { ...values };
    if (choices.some((key) => key in changes)) for (const key of choices) next[key] = undefined;
    Object.assign(next, changes);
    for (const field of fields) if (!applies(field, next)) next[field.key] = undefined;
    const kept = entriesOf(next);
    if (kept.length === 0 && (word !== undefined || slot.field.table === "forces")) slot.set(undefined);
    else slot.set(kept.length === 1 && kept[0][0] === shortKey ? kept[0][1] : Object.fromEntries(kept));
  };
  return {
    schema, values, assign, path: slot.path,
    slot: (key) => ({
      field: fields.find((field) => field.key === key)!,
      value: values[key],
      path: key === shortKey ? slot.path : [...slot.path, key],
      set: (value) => assign({ [key]: value }),
    }),
  };
}

export function listOf(slot: Slot): List {
  const { field, value } = slot;
  // A list of numbers is one range or point.
  const isList = Array.isArray(value) && (field.list === true || value.length === 0 || value.some((item) => isTable(item) || typeof item === "string"));
  const values = isList ? value : value === undefined ? [] : [value];
  const set = (next: Value[]): void => {
    if (next.length === 0) return slot.set(undefined);
    // The file's top has its lists as `[[sections]]`.
    if (next.length === 1 && !isList && !field.list && (value !== undefined || slot.path.length > 1)) return slot.set(next[0]);
    const short = field.table === undefined ? [] : tableNamed(field.table).short ?? [];
    // Bare numbers would not be a list, and a short form cannot stand among `[[sections]]`.
    const mustSpell = (item: Value): boolean => (next.some(isTable) ? !values.includes(item) : !field.list && typeof item !== "string");
    slot.set(next.map((item) => (short.length > 0 && !isTable(item) && mustSpell(item) ? { [shortKeyOf(short, item)!]: item } : item)));
  };
  return {
    set,
    add: (item) => set([...values, item]),
    items: values.map((item, index) => ({
      field, value: item,
      path: isList ? [...slot.path, index] : slot.path,
      set: (next) => set(next === undefined ? values.toSpliced(index, 1) : values.with(index, next)),
    })),
  };
}
