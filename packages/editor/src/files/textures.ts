// Finds the images that an effect names: among its own, or beside the file that is being edited.

import { outlineOf, texturesIn } from "../model/effect";
import type { Work } from "../model/history";
import type { Files } from "./archive";
import { pathFor, resolve } from "./paths";
import { served } from "./served";

/** The effect's file, and then those of its images that were found, each where its name leads. */
export async function filesOf(from: Work): Promise<Files> {
  const names = texturesIn(outlineOf(from.text)?.value);
  const path = pathFor(from.name, names);
  const files: Files = new Map([[path, new TextEncoder().encode(from.text)]]);
  // The engine refuses an effect with more.
  for (const name of names.slice(0, 1024)) {
    const bytes = from.textures.get(name) ?? (await served.peek()?.texture(name));
    if (bytes !== undefined && resolve(path, name) !== path) files.set(resolve(path, name), bytes);
  }
  return files;
}
