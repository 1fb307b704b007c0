// The controls of numbers, ranges and points.

import { Plus, Shuffle, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Field, limitOf, unitOf } from "../model/schema";
import { type Slot, shown } from "../model/slots";
import { effect } from "../model/effect";
import { IconButton } from "../panels/IconButton";
import { labelOf, say, wordOf } from "../strings";
import { type Value, asList, asNumber, asRange } from "../toml/value";
import { NumberInput, type NumberProps, rounded } from "./NumberInput";
import { Paged } from "./Paged";

/** What a field's numbers have in common. */
export type Scale = Omit<NumberProps, "value" | "onChange"> & { step: number; usual: readonly [number, number] };

export function scaleOf(field: Field): Scale {
  const isWhole = field.kind === "whole" || field.kind === "count" || field.key === "grid";
  const limit = limitOf(field) ?? (isWhole ? [field.key === "grid" ? 1 : 0, 2 ** 32 - 2] : undefined);
  const usual = field.usual ?? (limit !== undefined && limit[1] <= 360 ? limit : [0, 100]);
  const step = isWhole ? 1 : Math.min(10 ** Math.floor(Math.log10((usual[1] - usual[0]) / 100)), 1);
  return { label: labelOf(field), unit: unitOf(field), limit, isWhole, usual, step };
}

/** One thumb for each value. Its ends widen to take in what is typed, and hold still while it is dragged. */
function Slider({ values, scale, onChange }: { values: number[]; scale: Scale; onChange(values: number[]): void }): JSX.Element {
  const [held, hold] = useState<[number, number]>();
  const [least, most] = held ?? [Math.min(scale.usual[0], ...values), Math.max(scale.usual[1], ...values)];
  const release = (): void => hold(undefined);
  // Amounts matter by their ratio, so small ones get more of the track, and finer steps.
  const power = least >= 0 && most > 1 && !scale.unit?.startsWith("°") ? 2 : 1;
  const shares = values.map((value) => ((value - least) / (most - least)) ** (1 / power));
  const slid = (index: number, share: number): void => {
    const [[low, high], to] = [scale.limit ?? [least, most], least + (most - least) * share ** power];
    const value = Math.min(Math.max(rounded(to, power === 2 && !scale.isWhole && to < 10 * scale.step ? scale.step / 10 : scale.step), low), high);
    // One end pushes the other.
    onChange(values.map((other, at) => (at === index ? value : at < index ? Math.min(other, value) : Math.max(other, value))));
  };
  return (
    <div class={`slider ${values.length > 1 ? "pair" : ""}`} style={{ "--from": values.length > 1 ? Math.min(...shares) : 0, "--to": Math.max(...shares) }}
      onPointerDown={() => hold([least, most])} onPointerUp={release} onPointerCancel={release}>
      {shares.map((share, index) => (
        // The box beside it has the keys.
        <input type="range" tabIndex={-1} aria-label={scale.label} min={0} max={1} step="any" value={share} onInput={({ currentTarget }) => slid(index, currentTarget.valueAsNumber)} />
      ))}
    </div>
  );
}

/** A number, or two for each particle to draw between. */
export function RangeInputs({ value, scale, onChange }: { value: Value | undefined; scale: Scale; onChange(value: Value): void }): JSX.Element {
  const [[low, high], isPair] = [asRange(value), Array.isArray(value)];
  const spread = Math.max(rounded((scale.usual[1] - scale.usual[0]) / 10, scale.step), scale.step);
  const widened = (): Value => (high + spread > (scale.limit?.[1] ?? Infinity) ? [rounded(low - spread, scale.step), high] : [low, rounded(high + spread, scale.step)]);
  return (
    <>
      {isPair && <NumberInput {...scale} label={say("least", scale.label)} unit="" value={low} onChange={(to) => onChange([to, high])} />}
      <NumberInput {...scale} label={isPair ? say("most", scale.label) : scale.label} value={high} onChange={(to) => onChange(isPair ? [low, to] : to)} />
      <IconButton class="small random" icon={Shuffle} label={say("random")} pressed={isPair} onClick={() => onChange(isPair ? rounded((low + high) / 2, scale.step) : widened())} />
    </>
  );
}

export function NumberControl({ slot }: { slot: Slot }): JSX.Element {
  const [scale, value] = [scaleOf(slot.field), shown(slot)];
  const isRange = slot.field.kind === "range" || slot.field.kind === "count";
  const values = isRange && Array.isArray(value) ? asRange(value) : [asNumber(value)];
  return (
    <>
      <div class="control">
        {isRange ? <RangeInputs value={value} scale={scale} onChange={slot.set} /> : <NumberInput {...scale} value={values[0]} onChange={slot.set} />}
      </div>
      {slot.field.limit !== undefined && <Slider values={values} scale={scale} onChange={(to) => slot.set(to.length > 1 ? to : to[0])} />}
    </>
  );
}

function Numbers({ field, value, onChange }: { field: Field; value: Value | undefined; onChange(value: Value): void }): JSX.Element {
  const [scale, numbers] = [scaleOf(field), asList(value)];
  const parts = field.parts ?? (numbers.length > 2 || effect.value.values.camera !== undefined ? ["x", "y", "z"] : ["x", "y"]);
  const changed = (at: number, to: number): Value => parts.flatMap((part, index) => (index === at ? [to] : part === "z" && index >= numbers.length ? [] : [numbers[index] ?? 0]));
  return (
    <>
      {parts.map((part, index) => (
        <NumberInput {...scale} label={`${scale.label} ${wordOf(part)}`} prefix={wordOf(part).replace(/^([a-z]).*/, "$1").replace("度", "")} unit={index === parts.length - 1 ? scale.unit : ""} value={asNumber(numbers[index])} onChange={(to) => onChange(changed(index, to))} />
      ))}
    </>
  );
}

export function NumbersControl({ slot }: { slot: Slot }): JSX.Element {
  const isLong = (slot.field.parts?.length ?? (effect.value.values.camera === undefined ? asList(shown(slot)).length : 3)) > 2;
  return <div class={isLong ? "wide inputs" : "control"}><Numbers field={slot.field} value={shown(slot)} onChange={slot.set} /></div>;
}

export function PointsControl({ slot }: { slot: Slot }): JSX.Element {
  const [points, fewest] = [asList(slot.value), slot.field.key === "polygon" ? 3 : 2];
  const next = (): Value => [0, 1].map((axis) => asNumber(asList(points.at(-1))[axis]) + 30);
  return (
    <div class="wide list">
      <Paged items={points} show={(point, index) => (
        <div class="inputs">
          <Numbers field={slot.field} value={point} onChange={(to) => slot.set(points.with(index, to))} />
          <IconButton class="small" icon={X} label={say("remove")} disabled={points.length <= fewest} onClick={() => slot.set(points.toSpliced(index, 1))} />
        </div>
      )} />
      <button class="add" onClick={() => slot.set([...points, next()])}><Plus />{say("addPoint")}</button>
    </div>
  );
}

export function LinesControl({ slot }: { slot: Slot }): JSX.Element {
  const lines = asList(slot.value);
  return (
    <div class="wide list">
      <Paged items={lines} show={(value, index) => (
        <div class="card">
          <PointsControl slot={{ ...slot, value, set: (line) => slot.set(lines.with(index, line!)) }} />
          <button class="add" disabled={lines.length < 2} onClick={() => slot.set(lines.toSpliced(index, 1))}><X />{say("remove")}</button>
        </div>
      )} />
      <button class="add" onClick={() => slot.set([...lines, asList(slot.field.start)[0]])}><Plus />{say("addLine")}</button>
    </div>
  );
}
