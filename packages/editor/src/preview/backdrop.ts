// A screenshot behind the effect, which the browser keeps.

import { signal } from "@preact/signals";
import { del, get, set } from "idb-keyval";
import { say } from "../strings";
import type { Box } from "./survey";

export interface Backdrop {
  file: File;
  image: ImageBitmap;
  /** In the effect's pixels. */
  width: number;
}

const KEY = "emberloop-backdrop";
/** A larger one is scaled down, so that it stays quick to draw. */
const MOST_SIDE = 4096;

export const backdrop = signal<Backdrop | undefined>(undefined);

export function setBackdrop(next: Backdrop | undefined): void {
  backdrop.value = next;
  // If storage is blocked, the drafts say so.
  (next === undefined ? del(KEY) : set(KEY, { file: next.file, width: next.width })).catch(() => {});
}

export async function readBackdrop(file: File, width?: number): Promise<Backdrop> {
  const whole = await createImageBitmap(file).catch(() => Promise.reject(new Error(say("notAnImage", file.name))));
  const scale = MOST_SIDE / Math.max(whole.width, whole.height);
  const image = scale >= 1 ? whole : await createImageBitmap(whole, { resizeWidth: Math.ceil(whole.width * scale), resizeQuality: "high" });
  return { file, image, width: width ?? whole.width };
}

export async function restoreBackdrop(): Promise<void> {
  const kept = await get<Omit<Backdrop, "image">>(KEY);
  if (kept !== undefined) backdrop.value = await readBackdrop(kept.file, kept.width);
}

export function boxOf({ image, width }: Backdrop): Box {
  const height = (width * image.height) / image.width;
  return { left: -width / 2, top: -height / 2, right: width / 2, bottom: height / 2 };
}
