// Finds the images that an effect names: among its own, or beside the file that is being edited.

import { outlineOf, texturesIn } from "../model/effect";
import type { Bytes, Work } from "../model/history";
import { pathFor } from "./paths";
import { served } from "./served";

export interface Textures {
  /** Where the effect goes, so that their names lead to them. */
  path: string;
  /** Those that were found. */
  textures: Map<string, Bytes>;
  missing: string[];
}

export async function texturesOf(from: Work): Promise<Textures> {
  const names = texturesIn(outlineOf(from.text)?.value);
  const found: Textures = { path: pathFor(from.name, names), textures: new Map(), missing: [] };
  // The engine refuses an effect with more.
  for (const name of names.slice(0, 1024)) {
    const bytes = from.textures.get(name) ?? (await served.peek()?.texture(name));
    if (bytes === undefined) found.missing.push(name);
    else found.textures.set(name, bytes);
  }
  return found;
}
