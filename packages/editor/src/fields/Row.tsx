// One field's label, help and fault, around its controls.

import { signal } from "@preact/signals";
import { RotateCcw, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Field } from "../model/schema";
import type { Slot } from "../model/slots";
import { IconButton } from "../panels/IconButton";
import { problem } from "../preview/compile";
import { labelOf, say } from "../strings";
import { startsWith } from "../toml/value";

/** The field that is pointed at or has the focus, whose help is shown. */
export const explained = signal<Field | undefined>(undefined);

export function Row({ slot, canClear, children }: { slot: Slot; canClear: boolean; children: ComponentChildren }): JSX.Element {
  const { field } = slot;
  const explain = (event: Event): void => {
    event.stopPropagation();
    explained.value = field;
  };
  return (
    <div class={slot.value === undefined ? "row" : "row given"} data-key={field.key} onPointerOver={explain} onFocusIn={explain}>
      <span class="label">{labelOf(field)}</span>
      {children}
      {canClear && slot.value !== undefined && (
        <IconButton class="small clear" icon={field.default === undefined ? X : RotateCcw} label={say(field.default === undefined ? "removeField" : "resetField", labelOf(field))} onClick={() => slot.set(undefined)} />
      )}
      <Fault slot={slot} />
    </div>
  );
}

/** The engine's message, if it is about this value. The fields within a table show their own. */
export function Fault({ slot }: { slot: Slot }): JSX.Element | null {
  const { path, message } = problem.value ?? {};
  if (path === undefined || slot.value === undefined || !startsWith(path, slot.path)) return null;
  const within = path.slice(slot.path.length).find((part) => typeof part === "string");
  return slot.field.kind === "table" && within !== undefined ? null : <p class="fault" role="alert">{message}</p>;
}
