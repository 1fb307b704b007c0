// The app's files.

import { resourceManager } from "@kit.LocalizationKit";

const RAWFILE: number = 30000;

/** A component gives it the manager of its own ability. */
export class Resources {
  static manager: resourceManager.ResourceManager | null = null;
}

function manager(): resourceManager.ResourceManager {
  return Resources.manager ?? getContext().resourceManager;
}

function bufferOf(bytes: Uint8Array): ArrayBuffer {
  return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer;
}

/** An error with `place` before its message. ArkTS's errors have no `cause`. */
export function within(place: string, error: Error): Error {
  return new Error(`${place}: ${error.message}`);
}

/** The path of a `$rawfile`, or the name of another resource, such as `app.media.ship`. */
export function nameOf(source: string | Resource): string {
  return typeof source === "string" ? source : `${source.params?.[0] ?? source.id}`;
}

/** A file by its path in `resources/rawfile`, or a `$rawfile`, or an `app.media` resource. An error names it. */
export function readResource(source: string | Resource): ArrayBuffer {
  const name = nameOf(source);
  try {
    if (typeof source === "string" || source.type === RAWFILE) return bufferOf(manager().getRawFileContentSync(name));
    // Within a library, a resource has only its name.
    return bufferOf(source.id === -1 ? manager().getMediaByNameSync(name.slice(name.lastIndexOf(".") + 1)) : manager().getMediaContentSync(source));
  } catch (error) {
    throw within(`cannot read ${name} from the app's resources`, error as Error);
  }
}
