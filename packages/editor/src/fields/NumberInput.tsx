// A box for one number. Only a good one leaves it; a bad one gets its message there.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../strings";

export interface NumberProps {
  label: string;
  value: number;
  unit?: string;
  /** Shown before it. */
  prefix?: string;
  limit?: readonly [number, number];
  isWhole?: boolean;
  /** What an arrow key adds. */
  step?: number;
  onChange(value: number): void;
}

export function rounded(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

export function describeLimit([least, most]: readonly [number, number]): string {
  return say("fromTo", least.toLocaleString("en"), most.toLocaleString("en"));
}

/** It takes the wide digits and signs of a Chinese keyboard too. */
function read(text: string): number {
  const plain = text.normalize("NFKC").replace("。", ".").replace(/[−–—]/, "-").trim();
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

const isPartial = (text: string): boolean => /^[-+]?\.?$/.test(text);

export function NumberInput({ label, value, unit, prefix, limit = [-1e7, 1e7], isWhole, step = 1, onChange }: NumberProps): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; isLeft: boolean }>();
  /** What it held before this typing, and the latest that it has given. */
  const memory = useRef({ before: value, given: value }).current;
  useLayoutEffect(() => {
    // Its owner may round what it is given.
    if (Math.abs(value - memory.given) > step) setDraft(undefined);
  }, [value]);
  const faultOf = (number: number): string | undefined => {
    if (Number.isNaN(number)) return say("notANumber");
    if (number < limit[0] || number > limit[1]) return say("mustBe", describeLimit(limit));
    return isWhole && !Number.isInteger(number) ? say("notWhole") : undefined;
  };
  const isUnfinished = draft?.isLeft === false && isPartial(draft.text);
  const fault = draft === undefined || isUnfinished ? undefined : faultOf(read(draft.text));

  const give = (number: number): void => {
    if (number !== memory.given) onChange((memory.given = number));
  };
  const onInput = (text: string): void => {
    if (draft === undefined) memory.before = memory.given = value;
    setDraft({ text, isLeft: false });
    // The start of a bad number is not what was meant either.
    if (faultOf(read(text)) === undefined) give(read(text));
    else if (!isPartial(text)) give(memory.before);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && draft !== undefined) {
      event.preventDefault();
      give(memory.before);
    }
    if (event.key === "Escape" || ((event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key))) setDraft(undefined);
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (way === undefined || event.isComposing) return;
    event.preventDefault();
    setDraft(undefined);
    onChange(Math.min(Math.max(rounded(value + way * step * (event.shiftKey ? 10 : 1), step), limit[0]), limit[1]));
  };
  return (
    <label class="number">
      {prefix && <i>{prefix}</i>}
      <input
        // A phone's pad of digits has no minus.
        inputMode={limit[0] < 0 ? "text" : "decimal"} autocomplete="off" spellcheck={false}
        aria-label={label} aria-invalid={fault !== undefined} value={draft?.text ?? String(Number(value.toPrecision(8)))}
        onInput={({ currentTarget }) => onInput(currentTarget.value)} onKeyDown={onKeyDown}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={() => setDraft(draft && faultOf(read(draft.text)) !== undefined ? { ...draft, isLeft: true } : undefined)}
      />
      {unit && <i>{unit}</i>}
      {fault && <span class="bubble" role="alert">{fault}</span>}
    </label>
  );
}
