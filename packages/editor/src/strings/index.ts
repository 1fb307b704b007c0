// Words in the language that is chosen.

import type { Preset } from "emberloop";
import type { Field } from "../model/schema";
import { language } from "../model/settings";
import { MESSAGES } from "./messages";
import { EASE_WORDS, PRESETS, WORDS } from "./names";

const isChinese = (): boolean => language.value === "zh";

export function say(key: keyof typeof MESSAGES, ...values: (string | number)[]): string {
  return MESSAGES[key][Number(isChinese())].replace(/\{(\d)\}/g, (_, index: number) => String(values[index]));
}

export function labelOf(field: Field): string {
  return (isChinese() ? field.zh : field.en)[0];
}

export function helpOf(field: Field): string {
  return isChinese() ? `${field.zh[1]}。` : `${field.en[1]}.`;
}

export function wordOf(word: string): string {
  return (isChinese() && WORDS[word]) || word;
}

export function easeOf(name: string): string {
  return isChinese() ? name.split("-").map((part) => EASE_WORDS[part]).join("") : name;
}

export function presetOf(name: Preset): string {
  return isChinese() ? PRESETS[name] : name[0].toUpperCase() + name.slice(1);
}
