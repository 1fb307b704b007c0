export const TURN = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function random(least: number, most: number): number {
  return mix(least, most, Math.random());
}

/** From 0 to 1. It looks random, but is the same for the same seed, so scenery needs no storage. */
export function scatter(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898 + 1) * 43758.5453) % 1;
}
