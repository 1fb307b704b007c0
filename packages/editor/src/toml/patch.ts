// Changes a file's values and nothing else, so that its comments, order and spelling stay.

import type { AST } from "toml-eslint-parser";
import { type Outline, type Place, outline } from "./outline";
import { type Table, type Value, entriesOf, isSame, isTable } from "./value";
import { writePair, writeSection, writeValue } from "./write";

type Edit = [from: number, to: number, text: string];

/** The text with `wanted` as its values. A list should gain, lose or swap items, or else change them, but not both at once. */
export function patch(from: Outline, wanted: Table): Outline {
  let now = from;
  // A pass makes at most one change of shape to each table or list, so that no two edits collide.
  for (let passes = 0; !isSame(now.value, wanted); passes++) {
    if (passes > 1000) throw new Error("this change cannot be written to the file");
    const edits = new Pass(now).change(now.root, wanted) ?? [];
    let [text, done] = ["", 0];
    for (const [start, end, replacement] of edits.sort((a, b) => a[0] - b[0])) {
      text += now.text.slice(done, Math.max(start, done)) + replacement;
      done = Math.max(done, end);
    }
    now = outline(text + now.text.slice(done));
  }
  return now;
}

class Pass {
  readonly #file: Outline;
  readonly #text: string;

  constructor(file: Outline) {
    [this.#file, this.#text] = [file, file.text];
  }

  /** Edits toward a value, or nothing if the place must be removed and written afresh. */
  change(place: Place, wanted: Value): Edit[] | undefined {
    const { value, literal, section } = place;
    if (isSame(value, wanted)) return [];
    if (isTable(value) && Array.isArray(wanted) && wanted.length > 0 && wanted.every(isTable)) {
      if (literal !== undefined) return around(literal.range, "[", "]");
      if (section?.kind === "standard" && place.parts[0] === section) return around(section.key.range, "[", "]", this.#text);
    }
    // A short form becomes the first key of its table.
    const [first] = isTable(wanted) && literal?.type === "TOMLArray" ? entriesOf(wanted) : [];
    if (Array.isArray(first?.[1]) && /^\w+$/.test(first[0])) return around(literal!.range, `{ ${first[0]} = `, " }");
    let edits: Edit[] | undefined;
    if (isTable(value) && isTable(wanted)) edits = this.#changeTable(place, wanted);
    else if (Array.isArray(value) && Array.isArray(wanted)) edits = this.#changeList(place, value, wanted);
    return edits ?? (literal && [[...literal.range, writeValue(wanted)]]);
  }

  #changeTable(place: Place, wanted: Table): Edit[] | undefined {
    const added = entriesOf(wanted).find(([key]) => !place.children.has(key));
    if (added !== undefined) return this.#addKey(place, ...added);
    if (entriesOf(wanted).length === 0 && place.section === undefined && place !== this.#file.root) return undefined;
    const edits: Edit[] = [];
    for (const [key, child] of place.children) {
      const value = wanted[key];
      const own = value === undefined ? undefined : this.change(child, value);
      if (own === undefined) return child.parts.flatMap((part) => (part === child.section ? this.#empty(part) : this.#remove(part)));
      edits.push(...own);
    }
    return edits;
  }

  #addKey(place: Place, key: string, value: Value): Edit[] | undefined {
    const { last, section } = place;
    const isRoot = place === this.#file.root;
    if (isRoot && Array.isArray(value) && value.length > 0 && value.every(isTable) && /^\w+$/.test(key)) {
      return [insert(this.#text.trimEnd().length, value.map((item) => `\n\n${writeSection(key, item)}`).join(""))];
    }
    const pair = (last?.prefix ?? "") + writePair(key, value);
    if (last?.pair.parent.type === "TOMLInlineTable") return this.#append(last.pair, pair);
    if (last !== undefined) return [insert(this.#lineEnd(last.pair.range[1]), `\n${this.#indent(last.pair.range[0]) ?? ""}${pair}`)];
    if (section !== undefined) return [insert(this.#lineEnd(section.range[1]), `\n${pair}`)];
    if (place.header !== undefined) return [insert(this.#lines(place.parts[0])[0], `[${place.header}]\n${pair}\n\n`)];
    return isRoot ? [insert(0, `${pair}\n`)] : undefined;
  }

  #changeList(place: Place, old: Value[], wanted: Value[]): Edit[] | undefined {
    const items = [...place.children.values()];
    const isSections = place.literal === undefined;
    if (old.length === 0 || wanted.length === 0 || Math.abs(old.length - wanted.length) > 1 || (isSections && !wanted.every(isTable))) return undefined;
    let at = 0;
    while (at < old.length && isSame(old[at], wanted[at])) at++;

    if (wanted.length < old.length) return (isSections ? items[at].parts : [items[at].literal!]).flatMap((part) => this.#remove(part));
    if (wanted.length > old.length) return isSections ? this.#addSection(items, at, wanted[at] as Table) : this.#addItem(items, at, wanted[at]);
    if (isSections && isSame(old[at], wanted[at + 1]) && isSame(old[at + 1], wanted[at])) {
      const moved = items[at + 1].parts.map((part) => this.#lines(part, true));
      const text = moved.map((lines) => this.#text.slice(this.#cut(lines)[0], lines[1])).join("").replace(/^\s*\n/, "");
      return [insert(this.#lines(items[at].parts[0], true)[0], `${text}\n\n`), ...moved.map((lines) => this.#cut(lines))];
    }
    return items.flatMap((item, index) => this.change(item, wanted[index]) ?? []);
  }

  #addSection(items: Place[], at: number, table: Table): Edit[] {
    const text = writeSection(this.#text.slice(...items[0].section!.key.range), table);
    return [at === 0 ? insert(this.#lines(items[0].parts[0])[0], `${text}\n\n`) : insert(this.#lines(items[at - 1].parts.at(-1)!)[1], `\n\n${text}`)];
  }

  #addItem(items: Place[], at: number, value: Value): Edit[] {
    if (at > 0) return this.#append(items[at - 1].literal!, writeValue(value));
    const start = items[0].literal!.range[0];
    const indent = this.#indent(start);
    return [insert(start, `${writeValue(value)},${indent === undefined ? " " : `\n${indent}`}`)];
  }

  /** Puts an entry after one that is within brackets or braces: on a line of its own, if that has one. */
  #append({ range: [start, end] }: AST.TOMLNode, entry: string): Edit[] {
    const [indent, rest] = [this.#indent(start), this.#text.slice(end, this.#lineEnd(end))];
    if (indent === undefined || !/^\s*,\s*(#.*)?$/.test(rest)) return [insert(end, `, ${entry}`)];
    return [insert(end + rest.length, `\n${indent}${entry},`)];
  }

  #remove(node: AST.TOMLNode): Edit[] {
    const [start, end] = node.range;
    if (node.type === "TOMLTable") return [this.#cut(this.#lines(node))];
    const isAlone = this.#indent(start) !== undefined && /^\s*(#.*)?$/.test(this.#text.slice(end, this.#lineEnd(end)).replace(/^\s*,/, ""));
    const own: Edit = isAlone ? [this.#lineStart(start), this.#lineEnd(end) + 1, ""] : [start, end, ""];
    if (node.parent?.type !== "TOMLArray" && node.parent?.type !== "TOMLInlineTable") return [own];
    const { tokens } = this.#file.program;
    const [after, before] = [tokens.find((it) => it.range[0] >= end), tokens.findLast((it) => it.range[1] <= start)];
    const comma = [after, before].find((token) => token?.type === "Punctuator" && token.value === ",");
    return comma === undefined ? [own] : [own, [comma.range[0], comma.range[1] + Number(this.#text[comma.range[1]] === " "), ""]];
  }

  /** Removes a section but for its lines of comment, which are often settings that are switched off. */
  #empty(section: AST.TOMLTable): Edit[] {
    const [start, end] = this.#lines(section);
    if (!/^\s*#/m.test(this.#text.slice(start, end))) return this.#remove(section);
    return [[this.#lineStart(section.range[0]), this.#lineEnd(section.range[0]) + 1, ""], ...section.body.flatMap((pair) => this.#remove(pair))];
  }

  /** Removes lines, and the blank ones above them. */
  #cut([start, end]: [number, number]): Edit {
    return [this.#text.slice(0, start).trimEnd().length, end, ""];
  }

  /** A section's whole lines, with the comments that touch it; or, if `isWide`, with all since the section before. */
  #lines({ range }: AST.TOMLNode, isWide = false): [number, number] {
    const before = this.#file.program.tokens.findLast((token) => token.range[1] <= range[0]);
    const from = before === undefined ? 0 : this.#commentsEnd(before.range[1]);
    const above = this.#text.slice(from, this.#lineStart(range[0])).split("\n").slice(0, -1);
    const skipped = isWide ? above.findIndex((line) => line.trim() !== "") : above.findLastIndex((line) => line.trim() === "") + 1;
    return [above.slice(0, skipped < 0 ? undefined : skipped).reduce((sum, line) => sum + line.length + 1, from), this.#commentsEnd(range[1])];
  }

  /** The end of a line, or of the lines of comment that follow it directly. */
  #commentsEnd(offset: number): number {
    const following = /(\n[ \t]*#[^\n]*)*/y;
    following.lastIndex = this.#lineEnd(offset);
    following.test(this.#text);
    return following.lastIndex;
  }

  /** The blanks before an offset, if nothing else is before it on its line. */
  #indent(offset: number): string | undefined {
    return /^[ \t]*$/.exec(this.#text.slice(this.#lineStart(offset), offset))?.[0];
  }

  #lineStart(offset: number): number {
    return offset === 0 ? 0 : this.#text.lastIndexOf("\n", offset - 1) + 1;
  }

  #lineEnd(offset: number): number {
    const end = this.#text.indexOf("\n", offset);
    return end < 0 ? this.#text.length : end;
  }
}

function insert(at: number, text: string): Edit {
  return [at, at, text];
}

/** Given the text of a header, it takes in the blanks between the key and its brackets. */
function around([start, end]: [number, number], before: string, after: string, header?: string): Edit[] {
  const [from, to] = header === undefined ? [start, end] : [header.lastIndexOf("[", start), header.indexOf("]", end)];
  return [insert(from, before), insert(to, after)];
}
