// Finds an effect's file, and the way to those that it names.

import { describe } from "../modules";
import type { EffectSource } from "./effect";
import { toToml } from "./toml";

/** The most that any kind of effect file may have. */
const MOST_BYTES = 16 << 20;
/** The name that stands for an effect that is not a file. */
const TEXT = "(effect)";

/** What `loadEffect` and `convertEffect` take. */
export interface LoadOptions {
  /** Reads files in place of `fetch`. The effect is then a path, and is the first file that is asked for. */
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

export async function find(source: EffectSource, { read }: LoadOptions, presets: () => Promise<Map<string, string>>): Promise<File> {
  if (read !== undefined) {
    if (typeof source !== "string") throw new TypeError("with `read`, an effect is a path");
    const always = async (path: string): Promise<Uint8Array> => read(path);
    return { bytes: await within(source, always(source)), path: source, read: always, name: source };
  }
  const here = globalThis.document?.baseURI ?? location.href;
  const beside = (url: URL): Pick<File, "path" | "read"> => ({ path: pathOf(url), read: (path) => download(new URL(`/${path.replace(/[?#]/g, encodeURIComponent)}`, url)) });
  const onPage = beside(new URL(TEXT, /^(blob|about|data):/.test(here) ? "http://invalid/" : here));
  const inline = (text: string, name: string): File => ({ ...onPage, bytes: new TextEncoder().encode(text), name });
  if (typeof source === "object" && source !== null && !(source instanceof URL)) {
    const isPixi = !("emitter" in source) && ("behaviors" in source || "lifetime" in source);
    return { ...inline(isPixi ? JSON.stringify(source) : toToml(source), "the effect"), isMade: true };
  }
  if (typeof source !== "string" && !(source instanceof URL)) throw new TypeError(`an effect is a name, an address, text or an object, not ${String(source)}`);
  if (typeof source === "string" && /^\s*[<{]|\n|^\s*format\s*=/.test(source)) return inline(source, "the effect");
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
