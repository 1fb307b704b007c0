// The way in to effects, whose code is downloaded only when one is asked for.

import type { PageOptions as SharedOptions } from "../../../canvas/src/page";
import type { ConvertedEffect } from "./convert";
import type { Effect, EffectSource, Preset } from "./effect";
import type { LoadOptions } from "./files";
import type { Orders } from "./overlay";

/** What `playEffect` takes. */
export interface PageOptions extends SharedOptions {
  /** Plays it even for someone who prefers reduced motion. */
  ignoreReducedMotion?: boolean;
}

/** An effect that is playing over the page. */
export interface PageEffect {
  /** It resolves when the last particle has gone, and rejects if the effect cannot be loaded. */
  readonly finished: Promise<void>;
  /** Stops births. The particles that it has live out their lives. */
  stop(): void;
  /** Removes it at once. */
  destroy(): void;
}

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

/** Plays an effect over the whole page. It downloads and shows nothing for someone who prefers reduced motion. */
export function playEffect(source: EffectSource | Effect, options: PageOptions = {}): PageEffect {
  const orders: Orders = {};
  const isUnwanted = typeof document === "undefined" || (!options.ignoreReducedMotion && matchMedia("(prefers-reduced-motion: reduce)").matches);
  return {
    finished: isUnwanted ? Promise.resolve() : import("./index").then(({ playOverPage }) => playOverPage(source, options, orders)),
    stop: () => void (orders.isStopped = true),
    destroy: () => void (orders.isDestroyed = true),
  };
}
