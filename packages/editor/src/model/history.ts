// The effect that is being edited, and its undo history.

import { batch, signal } from "@preact/signals";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Work {
  /** The file's name, with no ending. */
  name: string;
  text: string;
  /** Images, by the names that the text has for them. */
  textures: ReadonlyMap<string, Bytes>;
}

const MOST_STEPS = 200;

export const work = signal<Work>({ name: "effect", text: "", textures: new Map() });
export const past = signal<readonly Work[]>([]);
export const future = signal<readonly Work[]>([]);

let isStepOpen = false;

/** Ends the step that a drag or a run of typing has been adding to. */
export function endStep(): void {
  isStepOpen = false;
}

/** Makes changes that are undone together, and apart from any others. */
export function asOneStep(change: () => void): void {
  endStep();
  batch(change);
  endStep();
}

export function commit(changes: Partial<Work>): void {
  const [old, next] = [work.peek(), { ...work.peek(), ...changes }];
  if (next.text === old.text && next.name === old.name && next.textures === old.textures) return;
  batch(() => {
    if (!isStepOpen && old.text !== "") past.value = [...past.peek().slice(1 - MOST_STEPS), old];
    [work.value, future.value, isStepOpen] = [next, [], true];
  });
}

export function undo(): void {
  move(past, future);
}

export function redo(): void {
  move(future, past);
}

function move(from: typeof past, to: typeof past): void {
  const next = from.peek().at(-1);
  if (next === undefined) return;
  batch(() => {
    [from.value, to.value] = [from.peek().slice(0, -1), [...to.peek(), work.peek()]];
    work.value = next;
  });
  endStep();
}
