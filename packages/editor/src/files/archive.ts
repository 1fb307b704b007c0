// An effect with its textures as one zip, and as a link that holds that.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Bytes } from "../model/history";
import { say } from "../strings";

export type Files = Map<string, Bytes>;

/** The most that is read at once, unpacked. */
export const MOST_BYTES = 256 << 20;
/** Firefox takes no address of over 1,048,576 characters. */
const LONGEST_LINK = 1_000_000;
const MARK = "#effect=";

export function zip(files: Files): Bytes {
  return zipSync(Object.fromEntries(files)) as Bytes;
}

export function unzip(name: string, bytes: Bytes): Files {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if ((total += originalSize) > MOST_BYTES) throw new RangeError(say("tooLarge", name, MOST_BYTES >> 20));
    // macOS adds a hidden twin of each file.
    return !/\/$|(^|\/)\./.test(name);
  };
  try {
    return new Map(Object.entries(unzipSync(bytes, { filter }) as Record<string, Bytes>));
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new Error(say("damaged", name), { cause });
  }
}

export function toBase64(bytes: Bytes): string {
  return btoa(strFromU8(bytes, true));
}

/** What follows `#` is never sent to a server. */
export function linkTo(files: Files): string {
  const link = location.origin + location.pathname + MARK + toBase64(zip(files)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (link.length > LONGEST_LINK) throw new Error(say("linkTooLong"));
  return link;
}

export function isLink(text: string): boolean {
  return /^\S*#effect=/.test(text);
}

export function filesInLink(link: string): Files {
  const digits = /#effect=([\w-]*)/.exec(link)![1];
  if (digits.length % 4 === 1) throw new Error(say("damaged", say("theLink")));
  return unzip(say("theLink"), strToU8(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), true) as Bytes);
}
