// Colours as a file has them: CSS text, or channels that can be ranges.

import { type Value, asRange, asText, isTable } from "../toml/value";

export const CHANNELS = ["r", "g", "b", "a"];

const reader = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;

/** Red, green, blue and alpha from 0 to 1. Of a range it gives the middle, or an end for a `share` of 0 or 1. */
export function channelsOf(color: Value | undefined, share = 0.5): number[] {
  if (isTable(color)) return CHANNELS.map((key) => asRange(color[key] ?? 1)).map(([least, most]) => least + (most - least) * share);
  reader.fillStyle = "#ffffff";
  reader.fillStyle = asText(color);
  const text = String(reader.fillStyle);
  if (text.startsWith("#")) return [...[1, 3, 5].map((at) => parseInt(text.slice(at, at + 2), 16) / 255), 1];
  if (text.startsWith("rgba(")) return text.slice(5).split(",").map((part, index) => parseFloat(part) / (index < 3 ? 255 : 1));
  // One of another colour space, such as `oklch()`, is only converted by being drawn.
  reader.clearRect(0, 0, 1, 1);
  reader.fillRect(0, 0, 1, 1);
  return Array.from(reader.getImageData(0, 0, 1, 1).data, (channel) => channel / 255);
}

export function hexOf(channels: number[]): string {
  const digits = channels.map((channel) => Math.round(255 * Math.min(Math.max(channel, 0), 1)).toString(16).padStart(2, "0"));
  return `#${digits.slice(0, digits[3] === "ff" ? 3 : 4).join("")}`;
}
