// A list that shows only its start until more is asked for, since a file can have thousands of entries.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { say } from "../strings";

const PAGE = 12;

export function Paged<Item>({ items, show }: { items: Item[]; show(item: Item, index: number): JSX.Element }): JSX.Element {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {items.slice(0, count).map(show)}
      {items.length > count && <button class="add" onClick={() => setCount(2 * count)}>{say("more", items.length - count)}</button>}
    </>
  );
}
