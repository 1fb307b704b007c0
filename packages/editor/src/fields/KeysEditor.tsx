// What curves and gradients share: a picture with keys to drag, and the settings of the one that is picked.

import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { draggable } from "../drag";
import { type Slot, shown } from "../model/slots";
import { IconButton } from "../panels/IconButton";
import { easeOf, labelOf, say } from "../strings";
import type { Value } from "../toml/value";
import { EASES, type Key, readKeys, writeKeys } from "./keys";
import { NumberInput, rounded } from "./NumberInput";

interface Props {
  slot: Slot;
  kind: "curve" | "gradient";
  children: ComponentChildren;
  /** The CSS of a key's handle. */
  styleOf(key: Key): Record<string, string>;
  /** The value for a new key, so that the picture does not change. */
  valueAt(t: number): Value;
  /** A value that has been dragged up by a share of the picture's height. */
  raised(value: Value, share: number): Value;
  controls(value: Value, set: (value: Value) => void): ComponentChildren;
}

export function KeysEditor({ slot, kind, children, styleOf, valueAt, raised, controls }: Props): JSX.Element {
  const keys = readKeys(shown(slot));
  const [picked, pick] = useState<number>();
  const plot = useRef<HTMLDivElement>(null);
  const key = picked === undefined ? undefined : keys[picked];

  const write = (next: Key[]): void => slot.set(writeKeys(next, slot.value));
  const change = (index: number, changes: Partial<Key>): void => write(keys.with(index, { ...keys[index], ...changes }));
  const room = (index: number): [number, number] => [keys[index - 1]?.at ?? 0, keys[index + 1]?.at ?? 1];
  const add = (t: number): void => {
    const at = Math.min(Math.max(rounded(t, 0.01), 0), 1);
    const [near, after] = [keys.findIndex((other) => Math.abs(other.at - at) < 0.015), keys.findLastIndex((other) => other.at <= at) + 1];
    if (near < 0) write(keys.toSpliced(after, 0, { at, value: valueAt(at), ease: keys[after - 1]?.ease ?? "linear" }));
    pick(near < 0 ? after : near);
    requestAnimationFrame(() => {
      plot.current?.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
      reveal();
    });
  };
  const reveal = (): void => plot.current?.parentElement!.scrollIntoView({ block: "nearest" });
  const remove = (index: number): void => {
    if (keys.length > 1) write(keys.toSpliced(index, 1));
    pick(Math.max(index - 1, 0));
  };
  const drag = (index: number) => (dx: number, dy: number): void => {
    const [{ clientWidth, clientHeight }, [least, most], { at, value }] = [plot.current!, room(index), keys[index]];
    change(index, { at: Math.abs(dx) < 1 ? at : Math.min(Math.max(rounded(at + dx / clientWidth, 0.01), least), most), value: dy === 0 ? value : raised(value, -dy / clientHeight) });
  };

  return (
    <div class={`wide keys ${kind} ${keys.length > 24 ? "dense" : ""}`}>
      <div class="plot" ref={plot}>
        <div class="picture" title={say("clickToAddKey")} onClick={({ clientX }) => add((clientX - plot.current!.getBoundingClientRect().left) / plot.current!.clientWidth)}>{children}</div>
        {keys.map((it, index) => {
          const { onPointerDown, onKeyDown } = draggable(drag(index), 3);
          return (
            <button
              class="key" style={{ left: `${100 * it.at}%`, ...styleOf(it) }} aria-label={say("key", labelOf(slot.field), index + 1)} aria-pressed={index === picked}
              onFocus={() => pick(index)} onClick={reveal} onPointerDown={(event) => (pick(index), onPointerDown(event))}
              onKeyDown={(event) => (["Delete", "Backspace"].includes(event.key) ? remove(index) : onKeyDown(event))}
            />
          );
        })}
      </div>
      {key !== undefined && picked !== undefined && (
        <>
          <div class="inputs">
            <NumberInput label={say("keyTime")} prefix="t" value={key.at} limit={room(picked)} step={0.01} onChange={(at) => change(picked, { at })} />
            <select aria-label={say("ease")} title={say("ease")} value={key.ease} disabled={picked === keys.length - 1} onChange={({ currentTarget }) => change(picked, { ease: currentTarget.value })}>
              {EASES.map((name) => <option value={name}>{easeOf(name)}</option>)}
            </select>
            <IconButton class="small" icon={Plus} label={say("addKey")} onClick={() => add((key.at + room(picked)[key.at < 1 ? 1 : 0]) / 2)} />
            <IconButton class="small" icon={Trash2} label={say("removeKey")} disabled={keys.length < 2} onClick={() => remove(picked)} />
          </div>
          {controls(key.value, (value) => change(picked, { value }))}
        </>
      )}
    </div>
  );
}
