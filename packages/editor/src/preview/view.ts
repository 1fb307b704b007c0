// Which part of the effect's world the preview shows, and what is behind it.

import { computed, signal } from "@preact/signals";
import { background } from "../model/settings";
import { backdrop, boxOf } from "./backdrop";
import type { Box } from "./survey";

export type Point = readonly [x: number, y: number];

/** The point in the middle, and the screen's pixels to each of the effect's. */
export interface View {
  x: number;
  y: number;
  zoom: number;
}

const [LEAST_ZOOM, MOST_ZOOM] = [0.02, 16];

/** In CSS pixels. */
export const stageSize = signal<Point>([800, 600]);
/** What is kept in view until the user moves the view. */
const framed = signal<Box>({ left: -200, top: -200, right: 200, bottom: 200 });
const moved = signal<View | undefined>(undefined);
export const view = computed(() => moved.value ?? fitting(framed.value, stageSize.value, 1.5));

export function fitting({ left, top, right, bottom }: Box, [width, height]: Point, most: number): View {
  const zoom = 0.84 * Math.min(width / (right - left), height / (bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.min(Math.max(zoom, LEAST_ZOOM), most) };
}

export function frame(box: Box): void {
  [framed.value, moved.value] = [box, undefined];
}

export function toScreen([x, y]: Point): Point {
  const [{ x: middleX, y: middleY, zoom }, [width, height]] = [view.value, stageSize.value];
  return [(x - middleX) * zoom + width / 2, (y - middleY) * zoom + height / 2];
}

/** Moves the picture by so many pixels of the screen. */
export function pan([dx, dy]: Point): void {
  const { x, y, zoom } = view.peek();
  moved.value = { x: x - dx / zoom, y: y - dy / zoom, zoom };
}

/** Zooms about a point, which is measured on the screen from the middle of the preview. */
export function zoomBy(factor: number, [dx, dy]: Point = [0, 0]): void {
  const { x, y, zoom } = view.peek();
  const next = Math.min(Math.max(zoom * factor, LEAST_ZOOM), MOST_ZOOM);
  moved.value = { x: x + dx / zoom - dx / next, y: y + dy / zoom - dy / next, zoom: next };
}

/** Paints what is behind the effect, and leaves the context ready to draw that. */
export function paintBackground(ctx: CanvasRenderingContext2D, { x, y, zoom }: View): void {
  const { width, height } = ctx.canvas;
  const isChecked = background.peek() === "checks";
  ctx.resetTransform();
  ctx.fillStyle = isChecked ? "#565b66" : background.peek();
  ctx.fillRect(0, 0, width, height);
  if (isChecked) {
    const side = Math.ceil(Math.max(width, height) / 40);
    ctx.fillStyle = "#434751";
    for (let row = 0; row * side < height; row++) for (let left = (row % 2) * side; left < width; left += 2 * side) ctx.fillRect(left, row * side, side, side);
  }
  ctx.setTransform(zoom, 0, 0, zoom, width / 2 - x * zoom, height / 2 - y * zoom);
  const picture = backdrop.peek();
  if (picture === undefined) return;
  const { left, top, right, bottom } = boxOf(picture);
  ctx.drawImage(picture.image, left, top, right - left, bottom - top);
}
