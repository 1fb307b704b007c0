// Reads effects.

import bindEffects from "wasm:effects";
import bindImport from "wasm:import";
import { engine } from "../engine";
import { type EffectExports, type Loading, type Module, describe, instantiate } from "../modules";
import { hasCanvases, newScratch } from "../native";
import { Effect, type EffectSource, type Preset, type Simulator } from "./effect";
import { type File, type LoadOptions, find } from "./files";

type Loader = Module<EffectExports> & Simulator;

const modules = new Map<boolean, Promise<Loader>>();

/** The module that also reads other tools' files is twice the size of the one that does not. */
export function moduleFor(isForeign: boolean): Promise<Loader> {
  let module = modules.get(isForeign) ?? modules.get(true);
  if (module === undefined) {
    const loading = isForeign
      ? instantiate<EffectExports>(bindImport, "import", () => new URL("./import.wasm", import.meta.url))
      : instantiate<EffectExports>(bindEffects, "effects", () => new URL("./effects.wasm", import.meta.url));
    modules.set(isForeign, (module = loading.then((it) => ({ ...it, stage: new it.exports.Stage() }))));
    module.catch(() => modules.delete(isForeign));
  }
  return module;
}

export async function presets(): Promise<Map<Preset, string>> {
  const { exports } = await moduleFor(false);
  return new Map(exports.presetNames().split(", ").map((name) => [name as Preset, exports.preset(name) ?? ""]));
}

export async function load(source: EffectSource, options: LoadOptions = {}): Promise<Effect> {
  if (!hasCanvases) throw new Error("effects need a browser");
  const starting = engine.start();
  const file = await find(source, options, presets);
  const first = file.bytes.find((byte) => byte > 32 && byte < 127);
  const isForeign = [..."<{/"].includes(String.fromCharCode(first ?? 0)) || new TextDecoder().decode(file.bytes.subarray(0, 6)) === "bplist";
  const module = await moduleFor(isForeign);
  const loaded = new module.exports.Loaded(file.path);
  try {
    await supply(loaded.loading(), file);
  } catch (error) {
    loaded.free();
    throw error;
  }
  const effect = new Effect(loaded, module);
  await starting;
  if (engine.player === null) throw new Error("effects cannot be drawn, since the engine could not load");
  for (const warning of effect.warnings) console.warn(`Emberloop: ${file.name}: ${warning}`);
  return effect;
}

/** Hands the engine a file, and all that it goes on to ask for. */
export async function supply(loading: Loading, file: File): Promise<void> {
  if (loading.next() !== undefined) loading.supply(file.bytes, "");
  for (let path = loading.next(); path !== undefined; path = loading.next()) {
    const image = loading.image();
    const contents = image === undefined ? file.read(path) : decode(image);
    await contents.then((bytes) => loading.supply(bytes, ""), (cause: unknown) => loading.supply(undefined, describe(cause)));
  }
  try {
    loading.finish();
  } catch (cause) {
    throw new Error(`${file.name}: ${file.isMade ? describe(cause).replace(/^line \d+, column \d+: /, "") : describe(cause)}`, { cause });
  }
}

/** The straight RGBA of an image file, whose size the engine has checked. */
async function decode(file: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none", premultiplyAlpha: "none" });
  const scratch = newScratch(bitmap.width, bitmap.height);
  scratch.drawImage(bitmap, 0, 0);
  const { data } = scratch.getImageData(0, 0, bitmap.width, bitmap.height);
  bitmap.close();
  return new Uint8Array(data.buffer);
}
