// Finds an effect's file, and the way to those that it names.

import { describe } from "../modules";
import type { EffectSource } from "./effect";
import { toToml } from "./toml";

/** The most that any kind of effect file may have. */
const MOST_BYTES = 16 << 20;
/** The name that stands for an effect that is not a file. */
const TEXT = "(effect)";
const IS_TEXT = /^\s*[<{]|\n|^\s*format\s*=/;

/** What `loadEffect` and `convertEffect` take. */
export interface LoadOptions {
  /** The addresses of files that the effect names, where a bundler has moved them: `{ "star.png": starUrl }`. */
  textures?: Record<string, string | URL>;
  /** Reads files in place of `fetch`. An effect that is not text or an object is then a path, and is read first. */
  read?: (path: string) => Uint8Array | Promise<Uint8Array>;
}

export interface File {
  bytes: Uint8Array;
  /** The files that it names are looked for from here. */
  path: string;
  read(path: string): Promise<Uint8Array>;
  /** What errors call it. */
  name: string;
  /** Whether its text was written here, so that a line of it would mean nothing. */
  isMade?: boolean;
}

export async function find(source: EffectSource, { read, textures }: LoadOptions, presets: () => Promise<Map<string, string>>): Promise<File> {
  const here = globalThis.document?.baseURI ?? location.href;
  const addresses = new Map(Object.entries(textures ?? {}).map(([name, address]) => [`/${name.replace(/^(\.+\/)+/, "")}`, address]));
  const readOwn = read && (async (path: string): Promise<Uint8Array> => read(path));
  let file: File;
  if (readOwn !== undefined && typeof source === "string" && !IS_TEXT.test(source)) {
    file = { bytes: await within(source, readOwn(source)), path: source, read: readOwn, name: source };
  } else {
    file = await locate(source, here, addresses, presets);
    if (readOwn !== undefined) file = { ...file, path: TEXT, read: readOwn };
  }
  const readNamed = (path: string): Promise<Uint8Array> => {
    const [, address] = [...addresses].find(([end]) => `/${path}`.endsWith(end)) ?? [];
    return address === undefined ? file.read(path) : download(new URL(address, here));
  };
  return { ...file, read: readNamed };
}

/** It adds to `addresses` those that an object gives in place of names. */
async function locate(source: EffectSource, here: string, addresses: Map<string, string | URL>, presets: () => Promise<Map<string, string>>): Promise<File> {
  const beside = (url: URL): Pick<File, "path" | "read"> => ({ path: pathOf(url), read: (path) => download(new URL(`/${path.replace(/[?#]/g, encodeURIComponent)}`, url)) });
  const onPage = beside(new URL(TEXT, /^(blob|about|data):/.test(here) ? "http://invalid/" : here));
  const inline = (text: string, name: string): File => ({ ...onPage, bytes: new TextEncoder().encode(text), name });
  if (typeof source === "object" && source !== null && !(source instanceof URL)) {
    const isPixi = !("emitter" in source) && ("behaviors" in source || "lifetime" in source);
    // The engine takes only relative paths.
    const nameFor = (address: string): string => {
      const name = `(${addresses.size})${/\.\w+(?=$|[?#])/.exec(address)?.[0] ?? ".png"}`;
      addresses.set(`/${name}`, address);
      return name;
    };
    return { ...inline(isPixi ? JSON.stringify(source) : toToml(source, nameFor), "the effect"), isMade: true };
  }
  if (typeof source !== "string" && !(source instanceof URL)) throw new TypeError(`an effect is a name, an address, text or an object, not ${String(source)}`);
  if (typeof source === "string" && IS_TEXT.test(source)) return inline(source, "the effect");
  if (typeof source === "string" && /^[\w-]*$/.test(source)) {
    const all = await presets();
    const text = all.get(source);
    if (text === undefined) throw new Error(`there is no preset "${source}"; there are ${[...all.keys()].join(", ")}`);
    return inline(text, source);
  }
  const url = new URL(source, here);
  const name = url.protocol === "data:" ? "the effect" : String(source);
  return { ...(/^(blob|data):/.test(url.protocol) ? onPage : beside(url)), bytes: await within(name, download(url)), name };
}

/** The effect's own file, unless it cannot be had or is too long. */
async function within(name: string, reading: Promise<Uint8Array>): Promise<Uint8Array> {
  const bytes = await reading.catch((cause: unknown) => Promise.reject(new Error(`cannot load ${name}: ${describe(cause)}`, { cause })));
  if (bytes.length > MOST_BYTES) throw new Error(`${name}: an effect may be at most ${MOST_BYTES >> 20} MiB`);
  return bytes;
}

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url);
  // A development server answers with its front page for any file that it lacks.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (!response.ok || isPage) {
    throw new Error(`the server answered ${response.ok ? "with a web page" : response.status}. With a bundler, put the file in its public folder`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** The engine takes paths as they are written, with no colon. */
function pathOf({ pathname }: URL): string {
  return pathname.slice(1).replace(/(%[89a-f][0-9a-f])+|%20/gi, (run) => new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))))
    .replaceAll(":", "%3A").replace(/\/?$/, (end) => (end === "/" || pathname === "/" ? `/${TEXT}` : "")).replace(/^\/+/, "");
}
