// A curve or gradient as a list of keys, and its value between them.

import type { Ease } from "emberloop";
import { type Value, asList, asNumber, asTable, asText, isTable, plain } from "../toml/value";

export interface Key {
  /** From 0 at birth to 1 at death. */
  at: number;
  value: Value;
  /** How it goes on to the next key. */
  ease: string;
}

type Family = Ease extends infer Name ? (Name extends `${infer Start}-in` ? Start : never) : never;

const exponential = (t: number): number => (2 ** (10 * t) - 1) / 1023;
/** These only draw the picture of a curve. The engine follows its own. */
const EASES_IN: Record<Family, (t: number) => number> = {
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t ** 2,
  cubic: (t) => t ** 3,
  quart: (t) => t ** 4,
  expo: exponential,
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * (t + 1.70158 * (t - 1)),
  elastic: (t) => exponential(t) * Math.cos(((1 - t) * 2 * Math.PI) / 0.3),
  bounce: (t) => Math.max(0, ...[[0.125, 0.125], [0.5, 0.25], [1.25, 0.5], [2.75, 1]].map(([apex, half]) => half ** 2 - (2.75 * t - apex) ** 2)),
};

export const EASES = ["linear", "step", ...Object.keys(EASES_IN).flatMap((family) => ["in", "out", "in-out"].map((way) => `${family}-${way}`))];

function eased(name: string, t: number): number {
  if (name === "step") return 0;
  if (name === "linear" || !EASES.includes(name)) return t;
  const inward = EASES_IN[name.split("-")[0] as Family];
  if (name.endsWith("-in-out")) return t < 0.5 ? inward(2 * t) / 2 : 1 - inward(2 - 2 * t) / 2;
  return name.endsWith("-in") ? inward(t) : 1 - inward(1 - t);
}

const evenly = (index: number, count: number): number => index / Math.max(count - 1, 1);

export function readKeys(curve: Value | undefined): Key[] {
  const { values = curve, at, ease } = asTable(curve);
  return asList(values).map((value, index, all) => ({
    value,
    at: asNumber(asList(at)[index], evenly(index, all.length)),
    ease: plain(asText(Array.isArray(ease) ? ease[index] : ease) || "linear").replaceAll("_", "-"),
  }));
}

/** The shortest way to write them, though a curve that was a table stays one. */
export function writeKeys(keys: Key[], old: Value | undefined): Value {
  const [values, eases] = [keys.map((key) => key.value), keys.slice(0, -1).map((key) => key.ease)];
  const at = keys.every((key, index) => key.at === evenly(index, keys.length)) ? undefined : keys.map((key) => Number(key.at.toPrecision(8)));
  const ease = eases.some((name) => name !== eases[0]) ? eases : eases[0] === "linear" ? undefined : eases[0];
  return at === undefined && ease === undefined && !isTable(old) ? values : { values, at, ease };
}

/** Mixes the numbers of the keys on either side of `t`. */
export function sample(keys: Key[], numbers: number[][], t: number): number[] {
  const from = keys.findLastIndex((key) => key.at <= t);
  if (from < 0 || from === keys.length - 1) return numbers[Math.max(from, 0)];
  const share = eased(keys[from].ease, (t - keys[from].at) / (keys[from + 1].at - keys[from].at));
  return numbers[from].map((start, index) => start + (numbers[from + 1][index] - start) * share);
}
