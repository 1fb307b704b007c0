// The values of the effect that is being edited.

import { computed, signal } from "@preact/signals";
import { type Outline, outline } from "../toml/outline";
import { patch } from "../toml/patch";
import { type Table, type Value, asTable, asText, entriesOf, isTable } from "../toml/value";
import { commit, work } from "./history";
import type { Field } from "./schema";
import { type Group, type List, groupOf, listOf } from "./slots";

const ROOT = { kind: "table", table: "effect" } as Field;
/** The engine reads no longer file, and parsing one here would only be slow. */
const MOST_LENGTH = 4 << 20;

let latest: Outline | undefined;

/** Nothing if the text is not TOML. */
export function outlineOf(text: string): Outline | undefined {
  try {
    if (text.length > MOST_LENGTH) return undefined;
    return (latest = latest?.text === text ? latest : outline(text));
  } catch {
    // The engine says what is wrong, in the words that a game would get.
    return undefined;
  }
}

export const parsed = computed(() => outlineOf(work.value.text));

export const effect = computed((): Group => groupOf({
  field: ROOT, path: [],
  value: (parsed.value ?? latest)?.value ?? {},
  set(value) {
    const before = parsed.peek();
    if (before === undefined) return;
    latest = patch(before, withCamera(before.value, asTable(value)));
    commit({ text: latest.text });
  },
}));

export const emitters = computed((): List => listOf(effect.value.slot("emitter")));

/** The emitter that is shown, or -1 for the settings of the whole effect. */
export const chosen = signal(0);
export const selected = computed(() => Math.min(chosen.value, emitters.value.items.length - 1));
export const emitter = computed((): Group | undefined => (selected.value < 0 ? undefined : groupOf(emitters.value.items[selected.value])));

export const emitterNames = computed(() => emitters.value.items.map((item) => asText(asTable(item.value).name)));

/** The names of the emitters that others set off. */
export const targets = computed(() => new Set(emitters.value.items.flatMap((item) => listOf(groupOf(item).slot("spawn")).items.map((it) => asTable(it.value).emitter))));

/** The keys whose text is the name of an image. */
export const TEXTURE_KEYS = ["sprite", "texture", "frames"];

/** The image files that an effect names. */
export function texturesIn(value: Value | undefined, isName = false): string[] {
  if (typeof value === "string") return isName && !/^builtin:/i.test(value) ? [value] : [];
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => texturesIn(item, isName)))];
  return [...new Set(entriesOf(asTable(value)).flatMap(([key, item]) => texturesIn(item, TEXTURE_KEYS.includes(key))))];
}

/** Adds a camera along with the first setting that needs one. */
function withCamera(before: Table, after: Table): Table {
  const needsDepth = ({ emitter }: Table): boolean => [emitter].flat().some((it) => {
    return isTable(it) && (it.sort === "depth" || (it.elevation ?? asTable(it.shape).sphere ?? asTable(it.shape).box) !== undefined);
  });
  return after.camera === undefined && needsDepth(after) && !needsDepth(before) ? { ...after, camera: {} } : after;
}
