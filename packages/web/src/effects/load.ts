// Reads effects, and fetches the files that they name.

import bindEffects from "wasm:effects";
import bindImport from "wasm:import";
import { engine } from "../engine";
import { type EffectExports, type Module, describe, instantiate } from "../modules";
import { hasCanvases, newScratch } from "../native";
import { Effect, type EffectSource, type Simulator } from "./effect";
import { toToml } from "./toml";

/** The most that any kind of effect file may have. */
const MOST_BYTES = 16 << 20;
/** The name that stands for an effect that is not a file. */
const TEXT = "(effect)";

type Loader = Module<EffectExports> & Simulator;

const modules = new Map<boolean, Promise<Loader>>();

/** The module that also reads other tools' files is twice the size of the one that does not. */
function moduleFor(isForeign: boolean): Promise<Loader> {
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

interface File {
  bytes: Uint8Array;
  /** Where the files that it names are looked for. */
  url: URL;
  /** What errors call it. */
  name: string;
  /** Whether its text was written here, so that a line of it would mean nothing. */
  isMade?: boolean;
}

export async function load(source: EffectSource): Promise<Effect> {
  if (!hasCanvases) throw new Error("effects need a browser");
  const starting = engine.start();
  const file = await find(source);
  const first = file.bytes.find((byte) => byte > 32 && byte < 127);
  const isForeign = [..."<{/"].includes(String.fromCharCode(first ?? 0)) || new TextDecoder().decode(file.bytes.subarray(0, 6)) === "bplist";
  const module = await moduleFor(isForeign);
  const effect = await read(module, file);
  await starting;
  if (engine.player === null) throw new Error("effects cannot be drawn, since the engine could not load");
  for (const warning of effect.warnings) console.warn(`Emberloop: ${file.name}: ${warning}`);
  return effect;
}

async function find(source: EffectSource): Promise<File> {
  const here = globalThis.document?.baseURI ?? location.href;
  const inline = (text: string, name: string): File => ({ bytes: new TextEncoder().encode(text), url: new URL(TEXT, /^(blob|about|data):/.test(here) ? "http://invalid/" : here), name });
  if (typeof source === "object" && source !== null && !(source instanceof URL)) {
    const isPixi = !("emitter" in source) && ("behaviors" in source || "lifetime" in source);
    return { ...inline(isPixi ? JSON.stringify(source) : toToml(source), "the effect"), isMade: true };
  }
  if (typeof source !== "string" && !(source instanceof URL)) throw new TypeError(`an effect is a name, an address, text or an object, not ${String(source)}`);
  if (typeof source === "string" && /^\s*[<{]|\n|^\s*format\s*=/.test(source)) return inline(source, "the effect");
  if (typeof source === "string" && /^[\w-]*$/.test(source)) {
    const { exports } = await moduleFor(false);
    const text = exports.preset(source);
    if (text === undefined) throw new Error(`there is no preset "${source}"; there are ${exports.presetNames()}`);
    return inline(text, source);
  }
  const url = new URL(source, here);
  const name = url.protocol === "data:" ? "the effect" : String(source);
  const bytes = await download(url).catch((cause: unknown) => Promise.reject(new Error(`cannot load ${name}: ${describe(cause)}`, { cause })));
  if (bytes.length > MOST_BYTES) throw new Error(`${name}: an effect may be at most ${MOST_BYTES >> 20} MiB`);
  return { bytes, url: /^(blob|data):/.test(url.protocol) ? inline("", "").url : url, name };
}

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // A development server answers with its front page for any file that it lacks.
  if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server answered with a web page");
  return new Uint8Array(await response.arrayBuffer());
}

/** The engine takes paths as they are written, with no colon. */
function pathOf({ pathname }: URL): string {
  return pathname.slice(1).replace(/(%[89a-f][0-9a-f])+|%20/gi, (run) => new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))))
    .replaceAll(":", "%3A").replace(/\/?$/, (end) => (end === "/" || pathname === "/" ? `/${TEXT}` : "")).replace(/^\/+/, "");
}

async function read(module: Loader, file: File): Promise<Effect> {
  const loading = new module.exports.Loading(pathOf(file.url));
  if (loading.next() !== undefined) loading.supply(file.bytes, "");
  for (let path = loading.next(); path !== undefined; path = loading.next()) {
    const image = loading.image();
    const contents = image === undefined ? download(new URL(`/${path.replace(/[?#]/g, encodeURIComponent)}`, file.url)) : decode(image);
    await contents.then((bytes) => loading.supply(bytes, ""), (cause: unknown) => loading.supply(undefined, describe(cause)));
  }
  try {
    return new Effect(loading.finish(), module);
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
