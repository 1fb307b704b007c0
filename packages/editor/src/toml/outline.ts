// Parses TOML into its values, and the places where each is written.

import { type AST, parseTOML } from "toml-eslint-parser";
import { type Path, type Table, type Value, plain } from "./value";

export interface Place {
  value: Value;
  children: Map<string | number, Place>;
  /** Where it is written out as one value, if it is. */
  literal?: AST.TOMLContentNode;
  /** The section that has its name, if there is one. */
  section?: AST.TOMLTable;
  /** Its name in a header, if it or a table within it has one. */
  header?: string;
  /** The pairs and sections that make it, in order. A dotted key or a list of tables has several. */
  parts: (AST.TOMLKeyValue | AST.TOMLTable)[];
  /** The last pair that gives it a key, and what comes before that key. */
  last?: { pair: AST.TOMLKeyValue; prefix: string };
}

export interface Outline {
  text: string;
  root: Place;
  value: Table;
  program: AST.TOMLProgram;
}

/** It throws if the text is not TOML. Keys come out [plain]. */
export function outline(text: string): Outline {
  const program = parseTOML(text, { tomlVersion: "1.1" });
  const root = newPlace();

  const addPair = (table: Place, pair: AST.TOMLKeyValue): void => {
    let place = table;
    for (const key of pair.key.keys) {
      place.last = { pair, prefix: text.slice(pair.range[0], key.range[0]) };
      place = childOf(place, plain(key.type === "TOMLBare" ? key.name : key.value));
      place.parts.push(pair);
    }
    addLiteral(place, pair.value);
  };
  const addLiteral = (place: Place, literal: AST.TOMLContentNode): void => {
    place.literal = literal;
    if (literal.type === "TOMLArray") literal.elements.forEach((item, index) => addLiteral(childOf(place, index), item));
    else if (literal.type === "TOMLInlineTable") literal.body.forEach((pair) => addPair(place, pair));
  };

  for (const statement of program.body[0].body) {
    if (statement.type === "TOMLKeyValue") {
      addPair(root, statement);
      continue;
    }
    let place = root;
    statement.key.keys.forEach((key, index, all) => {
      place = childOf(place, plain(key.type === "TOMLBare" ? key.name : key.value));
      place.parts.push(statement);
      place.header = text.slice(all[0].range[0], key.range[1]);
      const isNewItem = statement.kind === "array" && index === all.length - 1;
      if (!isNewItem && !place.children.has(0)) return;
      place = childOf(place, place.children.size - (isNewItem ? 0 : 1));
      place.parts.push(statement);
    });
    place.section = statement;
    statement.body.forEach((pair) => addPair(place, pair));
  }
  return { text, root, value: gather(root) as Table, program };
}

function newPlace(): Place {
  return { value: {}, children: new Map(), parts: [] };
}

function childOf(place: Place, key: string | number): Place {
  const child = place.children.get(key) ?? newPlace();
  place.children.set(key, child);
  return child;
}

function gather(place: Place): Value {
  const { literal, children } = place;
  if (literal?.type === "TOMLValue") place.value = literal.value instanceof Date ? literal.value.toISOString() : literal.value;
  else if (literal?.type === "TOMLArray" || children.has(0)) place.value = [...children.values()].map(gather);
  else place.value = Object.fromEntries([...children].map(([key, child]) => [key, gather(child)]));
  return place.value;
}

/** The innermost value that is written at an offset. */
export function pathAt(place: Place, offset: number): Path {
  for (const [key, child] of place.children) {
    const covers = [child.literal, ...child.parts].some((node) => node !== undefined && node.range[0] <= offset && offset < node.range[1]);
    if (covers) return [key, ...pathAt(child, offset)];
  }
  return [];
}

/** The offset of a line and column as the engine counts them: from 1, in characters. */
export function offsetOf(text: string, line: number, column: number): number {
  const lines = text.split("\n", line);
  const within = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  return lines.reduce((sum, before) => sum + before.length + 1, within.length);
}
