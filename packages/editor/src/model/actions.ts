// Changes that touch several keys, so that what is made with the forms stays a valid effect.

import { batch } from "@preact/signals";
import { say } from "../strings";
import { type Table, type Value, asTable, asText, plain } from "../toml/value";
import { TEXTURE_KEYS, chosen, effect, emitterNames, emitters, selected } from "./effect";
import { type Bytes, commit, work } from "./history";
import { tell } from "./notices";
import { fieldOf, startOf } from "./schema";
import { type Group, type Slot, groupOf, listOf } from "./slots";

const NEW_EMITTER: Table = { rate: 60, lifetime: [0.8, 1.4], speed: [60, 160], size: [10, 18], color: "#ffc857", fade_out: 0.5, look: "glow", blend: "additive" };
const NEW_CHILD: Table = { lifetime: [0.3, 0.6], speed: [30, 110], size: [4, 8], fade_out: 0.3, look: "glow", blend: "additive" };
/** How the built-in textures that have several frames are cut and played. */
const SHEETS = new Map<Value | undefined, Table>([
  ...["builtin:smoke", "builtin:flame", "builtin:leaf"].map((name): [string, Table] => [name, { grid: [2, 2], play: "pick" }]),
  ["builtin:coin", { grid: [4, 4], play: "loop-from-random", fps: 30 }],
]);

const emitterAt = (index: number): Group => groupOf(emitters.value.items[index]);

function freeName(stem: string): string {
  let name = stem;
  for (let number = 2; emitterNames.value.includes(name); number++) name = `${stem} ${number}`;
  return name;
}

export function addEmitter(): void {
  emitters.value.add({ name: freeName("emitter"), ...NEW_EMITTER });
  chosen.value = emitters.value.items.length - 1;
}

export function copyEmitter(index: number): void {
  const values = emitters.value.items.map((item) => item.value!);
  const name = freeName(emitterNames.value[index].replace(/ \d+$/, "") || "emitter");
  emitters.value.set(values.toSpliced(index + 1, 0, { ...asTable(values[index]), name }));
  chosen.value = index + 1;
}

export function moveEmitter(index: number, by: 1 | -1): void {
  const values = emitters.value.items.map((item) => item.value!);
  emitters.value.set(values.with(index, values[index + by]).with(index + by, values[index]));
  chosen.value = index + by;
}

export function removeEmitter(index: number): void {
  batch(() => {
    retarget(emitterNames.value[index], undefined);
    emitters.value.items[index].set(undefined);
  });
}

export function renameEmitter(index: number, name: string): void {
  batch(() => {
    retarget(emitterNames.value[index], name);
    emitterAt(index).assign({ name: name || undefined });
  });
}

/** Points the sub-emitters that name one emitter at another, or removes them. */
function retarget(from: string, to: string | undefined): void {
  const retargeted = emitters.value.items.map(({ value }) => {
    const { spawn } = asTable(value);
    if (spawn === undefined) return value!;
    const kept = [spawn].flat().flatMap((it) => (asTable(it).emitter !== from ? [it] : to === undefined ? [] : [{ ...asTable(it), emitter: to }]));
    return { ...asTable(value), spawn: Array.isArray(spawn) && kept.length > 0 ? kept : kept[0] };
  });
  emitters.value.set(retargeted);
}

/** Gives a field of tables its first or next one, with whatever that needs in order to show. */
export function addTable(slot: Slot): void {
  const add = (value: Value): void => (slot.field.many || slot.field.list ? listOf(slot).add(value) : slot.set(value));
  batch(() => {
    if (slot.field.table === "spawn") {
      const name = freeName("child");
      add({ on: "death", emitter: name, count: 6 });
      emitters.value.add({ name, ...NEW_CHILD });
    } else if (slot.field.table === "collision") {
      add({ bounce: 0.5 });
      if (effect.value.values.collider === undefined) listOf(effect.value.slot("collider")).add(startOf(fieldOf("effect", "collider")));
      tell({ kind: "done", title: say("whereColliders") });
    } else if (slot.field.table === "pull") {
      // On the emitter, it would hardly show.
      add({ strength: startOf(slot.field), center: [0, -120] });
    } else {
      add(startOf(slot.field));
    }
  });
}

/** A sprite's keys, of which some go together. */
export function spriteGroup(group: Group): Group {
  const isTimed = (play: Value | undefined): boolean => !["life", "pick", ""].includes(plain(asText(play)));
  const alongWith = (key: string, value: Value | undefined): Table => {
    const { play, fps, frames, texture } = group.values;
    if (key === "play") return { fps: isTimed(value) ? fps ?? startOf(fieldOf("sprite", "fps")) : undefined };
    if (key === "fps") return { play: isTimed(play) === (value !== undefined) ? play : undefined };
    if (key !== "texture" || frames !== undefined) return {};
    return SHEETS.has(value) || SHEETS.has(texture) ? { grid: undefined, play: undefined, fps: undefined, ...SHEETS.get(value) } : {};
  };
  return { ...group, slot: (key) => ({ ...group.slot(key), set: (value) => group.assign({ [key]: value, ...alongWith(key, value) }) }) };
}

export function addTexture(name: string, bytes: Bytes): void {
  commit({ textures: new Map(work.value.textures).set(name, bytes) });
}

/** Has the emitter that is shown draw these. */
export function drawWith(sprites: Value[]): void {
  const index = Math.max(selected.value, 0);
  if (emitters.value.items.length === 0) return;
  listOf(emitterAt(index).slot("sprite")).set(sprites);
  chosen.value = index;
}

/** Renames an image, wherever the effect names it. */
export function renameTexture(from: string, to: string): void {
  const renamed = (value: Value, isName: boolean): Value => {
    if (Array.isArray(value)) return value.map((item) => renamed(item, isName));
    if (typeof value !== "object") return isName && value === from ? to : value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, renamed(item!, TEXTURE_KEYS.includes(key))]));
  };
  batch(() => {
    const textures = [...work.value.textures].map(([name, bytes]): [string, Bytes] => [name === from ? to : name, bytes]);
    commit({ textures: new Map(textures) });
    effect.value.assign({ emitter: renamed(effect.value.values.emitter!, false) });
  });
}
