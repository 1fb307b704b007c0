// Dragging, by mouse, pen, finger or arrow keys.

type Move = (dx: number, dy: number) => void;

/**
 * The handlers of something that can be dragged. `move` is given how far it is from where it began, in
 * CSS pixels, and the one that was current at the start is used throughout.
 */
export function draggable(move: Move, keyStep = 1): { onPointerDown(event: PointerEvent): void; onKeyDown(event: KeyboardEvent): void } {
  return {
    onPointerDown(down) {
      if (down.button !== 0) return;
      down.stopPropagation();
      const listening = new AbortController();
      let hasMoved = false;
      const on = (type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void): void => {
        addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: listening.signal });
      };
      on("pointermove", ({ clientX, clientY }) => {
        const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
        // A click that only selects must not change anything.
        if ((hasMoved ||= Math.hypot(dx, dy) > 3)) move(dx, dy);
      });
      on("pointerup", () => listening.abort());
      on("pointercancel", () => listening.abort());
    },
    onKeyDown(event) {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (way === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      const step = keyStep * (event.shiftKey ? 10 : 1);
      move(way[0] * step, way[1] * step);
    },
  };
}
