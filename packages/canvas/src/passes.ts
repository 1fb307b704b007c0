// Filters over what has been drawn so far.

import { checkRange } from "./clock";
import { Filter } from "./filter";

/** What `bloom` takes. */
export interface BloomOptions {
  /** The brightness from 0 to 1 above which a pixel glows. It is 0.6 by default. */
  threshold?: number;
  /** The standard deviation of the glow, in the canvas's units. It is 12 by default. */
  blur?: number;
  /** How much of the glow is added, up to 16. It is 1 by default. */
  strength?: number;
}

/** What `wave` takes. Lengths are in the canvas's units. */
export interface WaveOptions {
  /** How far rows move sideways, up to 256. It is 6 by default. */
  amplitudeX?: number;
  /** How far columns move up and down, up to 256. It is 0 by default. */
  amplitudeY?: number;
  /** The length of one wave. It is 80 by default. */
  wavelength?: number;
  /** Radians along the wave. Pass a multiple of the time to make it roll. */
  phase?: number;
}

/** `scale` is the pixels to each unit. It throws if an option is out of range. */
export function bloomFilter(options: BloomOptions, scale: number): Filter {
  const threshold = options.threshold ?? 0.6;
  const blur = options.blur ?? 12;
  const strength = options.strength ?? 1;
  checkRange("bloom's threshold", threshold, 0, 1);
  checkRange("bloom's blur", blur, 0, 256);
  checkRange("bloom's strength", strength, 0, 16);
  const filter = new Filter("bloom");
  filter.add("bloom", threshold, blur * scale, strength, 0, 0);
  return filter;
}

/** Likewise. */
export function waveFilter(options: WaveOptions, scale: number): Filter {
  const x = options.amplitudeX ?? 6;
  const y = options.amplitudeY ?? 0;
  const wavelength = options.wavelength ?? 80;
  const phase = options.phase ?? 0;
  checkRange("a wave's amplitudeX", x, -256, 256);
  checkRange("a wave's amplitudeY", y, -256, 256);
  checkRange("a wave's wavelength", wavelength, 0.01, 1e9);
  checkRange("a wave's phase", phase, -Number.MAX_VALUE, Number.MAX_VALUE);
  const filter = new Filter("wave");
  filter.add("wave", x * scale, y * scale, wavelength * scale, phase % (2 * Math.PI), 0);
  return filter;
}
