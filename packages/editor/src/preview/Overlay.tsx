// Draws the handles and outlines over the preview.

import type { JSX } from "preact";
import { draggable } from "../drag";
import { effect, emitter, parsed } from "../model/effect";
import { guides } from "../model/settings";
import { guidesOf } from "./handles";
import { player } from "./player";
import { toScreen, view } from "./view";

export function Overlay(): JSX.Element | null {
  if (guides.value === "hidden" || parsed.value === undefined) return null;
  const [{ zoom }, [left, top]] = [view.value, toScreen(player.position.value)];
  const { handles, outlines } = guidesOf(effect.value, emitter.value, zoom);
  const tags: [number, number][] = [];
  const mains = handles.filter(({ look }) => look === "main").map(({ at: [x, y] }) => [left + x * zoom, top + y * zoom]);
  return (
    <div class="overlay">
      <svg aria-hidden="true">
        <path class="origin" d={`M${left - 16} ${top}h32M${left} ${top - 16}v32`} />
        <g transform={`translate(${left} ${top}) scale(${zoom})`}>
          {outlines.map(({ tone, path }) => <path class={tone} d={path} />)}
        </g>
      </svg>
      {handles.map(({ id, look, tone, label, at: [x, y], move }) => {
        const at: [number, number] = [left + x * zoom, top + y * zoom];
        const below = look === "tag" ? tags.filter(([otherX, otherY]) => Math.abs(otherX - at[0]) < 70 && Math.abs(otherY - at[1]) < 24).length : 0;
        // Where its dot would be under another, its label alone stands for it.
        const isCovered = look === "tag" && [...tags, ...mains].some(([otherX, otherY]) => Math.hypot(otherX - at[0], otherY - at[1]) < 14);
        if (look === "tag") tags.push(at);
        return (
          <button
            key={id} data-handle={id} class={`handle ${look} ${tone} ${isCovered ? "covered" : ""}`} aria-label={label} title={label}
            style={{ left: `${at[0]}px`, top: `${at[1]}px`, "--below": below }}
            {...draggable((dx, dy) => move([x + dx / zoom, y + dy / zoom]), zoom)}
          >
            {look === "tag" && <span>{label}</span>}
          </button>
        );
      })}
    </div>
  );
}
