// What a TOML file holds. A file can hold anything anywhere, so each reader has a fallback.

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
/** The keys and indices that lead to a value. */
export type Path = readonly (string | number)[];

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && !Array.isArray(value);
}

export function asTable(value: Value | undefined): Table {
  return isTable(value) ? value : {};
}

export function asList(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

export function asNumber(value: Value | undefined, fallback = 0): number {
  return typeof value === "number" && Number.isFinite(value) ? value : fallback;
}

export function asText(value: Value | undefined): string {
  return typeof value === "string" ? value : "";
}

export function asNumbers(value: Value | undefined): number[] {
  return asList(value).map((item) => asNumber(item));
}

/** A number as both ends of a range. */
export function asRange(value: Value | undefined): [number, number] {
  return Array.isArray(value) ? [asNumber(value[0]), asNumber(value[1])] : [asNumber(value), asNumber(value)];
}

/** The entries that have a value. */
export function entriesOf(table: Table): [string, Value][] {
  return Object.entries(table).filter((entry): entry is [string, Value] => entry[1] !== undefined);
}

/** A key or choice as the engine takes it, which ignores letter case and `-` against `_`. */
export function plain(word: string): string {
  return word.trim().toLowerCase().replace(/[- ]/g, "_");
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isTable(a) && isTable(b)) return entriesOf(a).length === entriesOf(b).length && entriesOf(a).every(([key, item]) => isSame(item, b[key]));
  return a === b || Object.is(a, b);
}

export function startsWith(path: Path, start: Path): boolean {
  return start.length <= path.length && start.every((part, index) => part === path[index]);
}
