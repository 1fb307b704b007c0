// vp and px.

import { LengthMetricsUnit, display } from "@kit.ArkUI";

/** The pixels in a vp. A component corrects it, since its window may have a density of its own. */
export class Density {
  private static known: number = 0;

  static get(): number {
    if (Density.known === 0) Density.known = display.getDefaultDisplaySync().densityPixels;
    return Density.known;
  }

  static set(density: number): void {
    if (density > 0) Density.known = density;
  }
}

export function isPx(unit: LengthMetricsUnit | undefined): boolean {
  return unit === LengthMetricsUnit.PX;
}

/** The pixels in one of a unit. */
export function scaleOf(unit: LengthMetricsUnit | undefined): number {
  return isPx(unit) ? 1 : Density.get();
}

/** A length as whole pixels. The little extra keeps one that was worked out from pixels from falling short. */
export function wholePixels(length: number, scale: number): number {
  return Math.trunc(length * scale + (length < 0 ? -1e-6 : 1e-6)) || 0;
}

/** The pixels of text such as `10px` or `10vp`, or NaN. A bare number is in units of `scale`. */
export function parseLength(text: string, scale: number): number {
  const unit = text.slice(-2);
  if (unit === "px") return Number(text.slice(0, -2));
  return unit === "vp" ? Number(text.slice(0, -2)) * Density.get() : Number(text) * scale;
}
