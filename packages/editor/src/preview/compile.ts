// Has the engine read the text after each change. The last good effect plays on when it cannot.

import { batch, computed, signal } from "@preact/signals";
import { type Effect, loadEffect } from "emberloop";
import { filesOf } from "../files/textures";
import { parsed, selected } from "../model/effect";
import { type Work, past, work } from "../model/history";
import { describe } from "../model/notices";
import { type Outline, offsetOf, pathAt } from "../toml/outline";
import { patch } from "../toml/patch";
import { type Path, asTable } from "../toml/value";
import { player } from "./player";

export interface Problem {
  message: string;
  line?: number;
  offset?: number;
  /** The value at fault, unless the text is not TOML. */
  path?: Path;
}

export const problem = signal<Problem | undefined>(undefined);
export const warnings = signal<readonly string[]>([]);

export const isSolo = signal(false);
/** The only emitter that the preview draws, or -1 for all. */
export const solo = computed(() => (isSolo.value ? selected.value : -1));

/** The others are still simulated, since they may set it off. */
function withOnly(index: number, file: Outline): string {
  const { emitter } = file.value;
  const unseen = { look: "hidden", sprite: undefined, sprites_in_turn: undefined, trail: undefined };
  return Array.isArray(emitter) ? patch(file, { ...file.value, emitter: emitter.map((it, at) => (at === index ? it : { ...asTable(it), ...unseen })) }).text : file.text;
}

/** The engine's effect for some work. */
export async function compile(from: Work): Promise<Effect> {
  const files = await filesOf(from);
  const [path] = files.keys();
  const read = (wanted: string): Uint8Array => {
    const bytes = files.get(wanted);
    if (bytes === undefined) throw new Error("there is no such file");
    return bytes;
  };
  return loadEffect(path, { read }).catch((error: unknown) => Promise.reject(new Error(describe(error).replace(`${path}: `, ""))));
}

/** Whether the engine has yet to read the latest change. */
export const isReading = signal(false);

let [isStale, isOpening] = [false, false];
let running: Promise<void> | undefined;

/** Reads the work again. An effect that has just been opened is framed, and played from its start. */
export function refresh(isNew = false): Promise<void> {
  [isStale, isOpening, isReading.value] = [true, isOpening || isNew, true];
  return (running ??= catchUp());
}

async function catchUp(): Promise<void> {
  // Changes that are made together are read together.
  await Promise.resolve();
  while (isStale) {
    const [from, outline, isNew] = [work.peek(), parsed.peek(), isOpening];
    isStale = isOpening = false;
    try {
      let effect = await compile(from);
      batch(() => ([problem.value, warnings.value] = [undefined, effect.warnings]));
      if (solo.peek() >= 0 && outline !== undefined) {
        effect.destroy();
        effect = await compile({ ...from, text: withOnly(solo.peek(), outline) });
      }
      await (isNew ? player.open(effect) : player.replace(effect));
    } catch (error) {
      const [, line, column, message] = /^(?:line (\d+), column (\d+): )?(.*)/s.exec(describe(error))!;
      const offset = line === undefined ? undefined : offsetOf(from.text, Number(line), Number(column));
      const path = outline === undefined || offset === undefined ? undefined : pathAt(outline.root, offset);
      problem.value = { message, offset, path, line: line === undefined ? undefined : Number(line) };
      if (player.effect === undefined) await playLastGood();
    }
  }
  running = undefined;
  isReading.value = false;
}

async function playLastGood(): Promise<void> {
  for (const earlier of past.peek().toReversed()) {
    const effect = await compile(earlier).catch(() => undefined);
    if (effect !== undefined) return player.open(effect);
  }
}
