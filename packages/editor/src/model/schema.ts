// The format's schema, as the npm package carries it. The README beside its source explains each property.

import json from "emberloop/effect-schema.json";
import type { Value } from "../toml/value";

export interface Field {
  key: string;
  kind: "number" | "whole" | "range" | "count" | "truth" | "text" | "texture" | "emitter" | "choice" | "point" | "points" | "lines" | "numbers" | "color" | "curve" | "gradient" | "table";
  table?: string;
  choices?: string[];
  parts?: string[];
  many?: boolean;
  list?: boolean;
  limit?: string;
  signed?: boolean;
  unit?: string;
  default?: Value;
  required?: boolean;
  with?: string;
  without?: string;
  start?: Value;
  usual?: [number, number];
  group?: string;
  common?: boolean;
  en: [label: string, help: string];
  zh: [label: string, help: string];
}

export interface TableSchema {
  short?: string[];
  one_of?: string[];
  word?: string;
  extends?: string;
  fields: Field[];
}

const { limits, tables } = json as unknown as { limits: Record<string, { range: [number, number]; unit?: string }>; tables: Record<string, TableSchema> };

/** A table, with the fields that it extends after its own. */
export function tableNamed(name: string): TableSchema {
  const table = tables[name];
  return table.extends === undefined ? table : { ...table, fields: [...table.fields, ...tables[table.extends].fields] };
}

export function fieldOf(table: string, key: string): Field {
  return tableNamed(table).fields.find((field) => field.key === key)!;
}

/** The least and the most that a field's numbers may be, if the schema says. */
export function limitOf({ limit, signed }: Pick<Field, "limit" | "signed">): [number, number] | undefined {
  if (limit === undefined) return undefined;
  const [least, most] = limits[limit].range;
  return [signed ? -most : least, most];
}

export function unitOf({ unit, limit }: Field): string {
  return unit ?? (limit === undefined ? undefined : limits[limit].unit) ?? "";
}

/** What a field is given when it is added. */
export function startOf(field: Field): Value {
  if (field.table === undefined) return field.start ?? field.default ?? "";
  const { fields, short = [], one_of = [] } = tableNamed(field.table);
  const needed = fields.filter((it) => it.required || it.key === short[0] || it.key === one_of[0]);
  return needed.length === 1 && short.length > 0 ? startOf(needed[0]) : Object.fromEntries(needed.map((it) => [it.key, startOf(it)]));
}
