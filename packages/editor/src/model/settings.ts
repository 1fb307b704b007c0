// Preferences that the browser keeps.

import { type Signal, signal } from "@preact/signals";

function kept<Value extends string>(name: string, first: Value): Signal<Value> {
  const [key, value] = [`emberloop-editor-${name}`, signal(first)];
  try {
    value.value = (localStorage.getItem(key) as Value | null) ?? first;
    value.subscribe((now) => (now === first ? localStorage.removeItem(key) : localStorage.setItem(key, now)));
  } catch {
    // Storage is blocked, and the drafts say so.
  }
  return value;
}

export const language = kept<"en" | "zh">("language", navigator.language.startsWith("zh") ? "zh" : "en");
/** A CSS colour, or `checks`. */
export const background = kept<string>("background", "#10131c");
export const guides = kept<"shown" | "hidden">("guides", "shown");
export const source = kept<"shown" | "hidden">("source", "hidden");
