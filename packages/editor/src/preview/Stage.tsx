// The live preview: its canvas, its frames and its gestures.

import { computed, effect, signal } from "@preact/signals";
import { createContext } from "emberloop";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { jobs } from "../model/notices";
import { background } from "../model/settings";
import { dialog } from "../panels/Dialog";
import { say } from "../strings";
import { backdrop } from "./backdrop";
import { isReading } from "./compile";
import { Overlay } from "./Overlay";
import { player } from "./player";
import { type Point, paintBackground, pan, stageSize, view, zoomBy } from "./view";

const figures = signal({ count: 0, simulate: 0, draw: 0, renderer: "", hash: "", tick: -1 });

const isBusy = computed(() => jobs.value > 0 || isReading.value || player.isReplaying.value);

export function Stage({ children }: { children: ComponentChildren }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gestures = useRef(newGestures()).current;
  useEffect(() => run(canvas.current!), []);
  return (
    <div class="stage" aria-busy={isBusy}>
      <div class="surface" {...gestures}>
        <canvas ref={canvas} role="img" aria-label={say("preview")} />
        <Overlay />
      </div>
      <Figures />
      {children}
    </div>
  );
}

function Figures(): JSX.Element {
  const { count, simulate, draw, renderer, hash, tick } = figures.value;
  return (
    <div class="figures" data-count={count} data-tick={tick} data-hash={hash}>
      <b>{say("particles", count.toLocaleString("en"))}</b>
      <span>{say("cost", simulate.toFixed(2), draw.toFixed(2), renderer.toUpperCase())}</span>
      {hash !== "" && <span>{say("hash", hash)}</span>}
    </div>
  );
}

function run(canvas: HTMLCanvasElement): void {
  const ctx = createContext(canvas, { alpha: false });
  let [isStale, last, reported, simulate, draw] = [true, performance.now(), 0, 0, 0];
  new ResizeObserver(([{ contentRect }]) => (stageSize.value = [Math.max(contentRect.width, 1), Math.max(contentRect.height, 1)])).observe(canvas);
  effect(() => {
    void [view.value, stageSize.value, background.value, backdrop.value, player.isPlaying.value];
    isStale = true;
  });

  const report = (): void => {
    const isStill = !player.isPlaying.peek() && player.isSettled;
    const hash = isStill ? (player.particles?.stateHash ?? 0n).toString(16).padStart(16, "0") : "";
    figures.value = { count: player.particles?.count ?? 0, simulate, draw, renderer: ctx.renderer, hash, tick: isStill ? player.tick.peek() : -1 };
  };
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const [seconds, start] = [(now - last) / 1000, performance.now()];
    last = now;
    // A dialog has pictures of its own to move.
    if (dialog.peek() !== undefined && player.isSettled && !isStale) return;
    if (!player.advance(seconds) && !isStale) return;
    isStale = false;
    const [width, height] = stageSize.peek().map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const drawing = performance.now();
    paintBackground(ctx, { ...view.peek(), zoom: view.peek().zoom * devicePixelRatio });
    player.draw(ctx);
    // The engine renders in a microtask, which it has queued by now.
    queueMicrotask(() => {
      const end = performance.now();
      simulate += (player.tickCost - simulate) / 10;
      draw += (end - drawing - draw) / 10;
      player.noteFrame(end - start);
      if (end - reported < 250 && player.isPlaying.peek()) return;
      reported = end;
      report();
    });
  });
}

/** One pointer moves the effect, or the view while it is paused. Two move and zoom the view. */
function newGestures(): Record<"onPointerDown" | "onPointerMove" | "onLostPointerCapture", (event: PointerEvent) => void> & Record<"onWheel" | "onContextMenu", (event: WheelEvent | MouseEvent) => void> {
  const pointers = new Map<number, Point>();
  const placeOf = ({ currentTarget, clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  };
  return {
    onPointerDown(event) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, placeOf(event));
    },
    onPointerMove(event) {
      const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
      if (from === undefined) return;
      const [other, dx, dy] = [[...pointers].find(([id]) => id !== event.pointerId)?.[1], to[0] - from[0], to[1] - from[1]];
      pointers.set(event.pointerId, to);
      if (other !== undefined) {
        const gap = ([x, y]: Point): number => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
        pan([dx / 2, dy / 2]);
        zoomBy(gap(to) / gap(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
      } else if (event.buttons === 1 && !event.shiftKey && player.isPlaying.peek()) {
        player.moveBy([dx / view.peek().zoom, dy / view.peek().zoom]);
      } else {
        pan([dx, dy]);
      }
    },
    onLostPointerCapture: (event) => void pointers.delete(event.pointerId),
    onWheel(event) {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns with Ctrl.
      const turn = (event as WheelEvent).deltaY * (event.ctrlKey ? 5 : 1);
      zoomBy(Math.exp(-Math.min(Math.max(turn, -120), 120) / 600), placeOf(event));
    },
    onContextMenu: (event) => event.preventDefault(),
  };
}
