// Gives any effect as the text of Emberloop's format.

import { nativeContext } from "../native";
import type { EffectSource } from "./effect";
import { type LoadOptions, find } from "./files";
import { moduleFor, presets, supply } from "./load";

/** An effect in Emberloop's format. */
export interface ConvertedEffect {
  /** The TOML. */
  text: string;
  /** PNG files to put beside it, by name. An effect that was in this format already has none. */
  textures: Map<string, Uint8Array<ArrayBuffer>>;
  /** What was left out or is approximate. */
  warnings: string[];
}

export async function convert(source: EffectSource, options: LoadOptions): Promise<ConvertedEffect> {
  const file = await find(source, options, presets);
  const conversion = new (await moduleFor(true)).exports.Conversion(file.path);
  try {
    await supply(conversion.loading(), file);
    const textures: ConvertedEffect["textures"] = new Map();
    for (let name; (name = conversion.textureName(textures.size)) !== undefined;) textures.set(name, await encode(conversion.texture(textures.size)));
    return { text: conversion.text(), textures, warnings: conversion.warnings().split("\n").filter(Boolean) };
  } finally {
    conversion.free();
  }
}

/** The PNG of a width, and then straight colours. */
async function encode(words: Uint32Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const pixels = new ImageData(new Uint8ClampedArray(words.buffer, 4), words[0]);
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  nativeContext(canvas, "2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
