// The files that the user has picked or dropped.

import type { Bytes } from "../model/history";
import { say } from "../strings";
import { type Files, MOST_BYTES, unzip } from "./archive";
import { baseName } from "./paths";

export const IMAGE = /\.(png|jpe?g|webp|tiff?|gif|bmp)$/i;

/** A zip counts as the files in it. */
export async function readFiles(picked: File[]): Promise<Files> {
  const files: Files = new Map();
  let total = 0;
  for (const file of picked) {
    if ((total += file.size) > MOST_BYTES) throw new Error(say("tooLarge", file.name, MOST_BYTES >> 20));
    const bytes = await file.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => Promise.reject(new Error(say("unreadable", file.name))));
    for (const [name, contents] of /\.zip$/i.test(file.name) ? unzip(file.name, bytes) : [[file.name, bytes] as const]) files.set(name, contents);
  }
  return files;
}

/** A file by its path, or else by its name alone: dropped files have no folders. */
export function lookUp(files: Files, path: string): Bytes | undefined {
  const plain = (name: string): string => baseName(name).normalize().toLowerCase();
  return files.get(path) ?? [...files].find(([name]) => plain(name) === plain(path))?.[1];
}

export function isSheet([name, bytes]: [string, Bytes]): boolean {
  return /\.atlas$/i.test(name) || (!/\.toml$/i.test(name) && !IMAGE.test(name) && /"frames"\s*:\s*[[{]|<key>frames<|<TextureAtlas/.test(new TextDecoder().decode(bytes.subarray(0, 4096))));
}
