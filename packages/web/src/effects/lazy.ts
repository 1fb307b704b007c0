// The way in to effects, whose code is downloaded only when one is asked for.

import type { ConvertedEffect } from "./convert";
import type { Effect, EffectSource, Preset } from "./effect";
import type { LoadOptions } from "./files";
import type { PageEffect, PageOptions } from "./overlay";

/**
 * Loads an effect: a preset by its name, a file by its address, the text of a file, or an object with
 * a file's keys. A file can be Emberloop's TOML, a Cocos plist, a Starling pex or a PixiJS emitter.
 */
export async function loadEffect(source: EffectSource, options: LoadOptions = {}): Promise<Effect> {
  return (await import("./index")).load(source, options);
}

/** Gives an effect as Emberloop's TOML, which plays as the original does. */
export async function convertEffect(source: EffectSource, options: LoadOptions = {}): Promise<ConvertedEffect> {
  return (await import("./index")).convert(source, options);
}

/** The TOML of each preset, by its name. */
export async function loadPresets(): Promise<Map<Preset, string>> {
  return (await import("./index")).presets();
}

/**
 * Plays an effect over the whole page, and resolves when it has ended. It downloads and shows nothing
 * for someone who prefers reduced motion.
 */
export function playEffect(source: EffectSource | Effect, options: PageOptions = {}): PageEffect {
  const stopper = new AbortController();
  const isUnwanted = typeof document === "undefined" || (!options.ignoreReducedMotion && matchMedia("(prefers-reduced-motion: reduce)").matches);
  const ended = isUnwanted ? Promise.resolve() : import("./index").then(({ playOverPage }) => playOverPage(source, options, stopper.signal));
  return Object.assign(ended, { stop: () => stopper.abort() });
}
