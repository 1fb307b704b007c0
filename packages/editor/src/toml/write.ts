// Writes values as TOML.

import { type Table, type Value, entriesOf, isTable } from "./value";

export function writeValue(value: Value): string {
  // TOML's escapes are JSON's, but for DEL and half a surrogate pair.
  if (typeof value === "string") return JSON.stringify(value.toWellFormed()).replaceAll("\x7f", "\\u007f");
  if (Array.isArray(value)) return `[${value.map(writeValue).join(", ")}]`;
  if (isTable(value)) return `{ ${entriesOf(value).map(([key, item]) => writePair(key, item)).join(", ")} }`.replace(/^\{ {2}\}$/, "{}");
  if (typeof value === "boolean") return String(value);
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  return Math.abs(value) < 1e15 ? String(value) : value.toExponential();
}

export function writePair(key: string, value: Value): string {
  return `${/^[\w-]+$/.test(key) ? key : writeValue(key)} = ${writeValue(value)}`;
}

/** One table of a list, under a header such as `[[emitter]]`. */
export function writeSection(name: string, table: Table): string {
  return [`[[${name}]]`, ...entriesOf(table).map(([key, value]) => writePair(key, value))].join("\n");
}
