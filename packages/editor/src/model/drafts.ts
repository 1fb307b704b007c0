// Keeps the work in the browser, so that it survives a reload.

import { delMany, get, set, update } from "idb-keyval";
import type { Work } from "./history";

/** The version of a file that the work was opened from or last saved as. */
export interface Base {
  version: string;
  text: string;
}

export interface Draft {
  work: Work;
  past: readonly Work[];
  future: readonly Work[];
  base?: Base;
}

const MOST_DRAFTS = 30;
const INDEX = "emberloop-drafts";

/** Each load of the page writes a draft of its own, so that two tabs never overwrite each other. */
export class Drafts {
  readonly #scope: string;
  readonly #key: string;
  #waiting: Draft | undefined;
  #isWriting = false;

  /** `scope` tells the drafts of one file from those of another. */
  constructor(scope: string) {
    this.#scope = `emberloop-draft:${scope}:`;
    this.#key = this.#scope + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  }

  /** This tab's own, or else the latest of any tab. */
  async restore(): Promise<Draft | undefined> {
    const keys = (await get<string[]>(INDEX)) ?? [];
    const own = keys.find((key) => key === sessionStorage.getItem(this.#scope));
    const key = own ?? keys.findLast((key) => key.startsWith(this.#scope));
    return key === undefined ? undefined : get<Draft>(key);
  }

  async keep(draft: Draft): Promise<void> {
    this.#waiting = draft;
    if (this.#isWriting) return;
    this.#isWriting = true;
    try {
      for (let next; (next = this.#waiting) !== undefined;) {
        this.#waiting = undefined;
        await set(this.#key, next);
        await this.#list();
      }
    } finally {
      this.#isWriting = false;
    }
  }

  async #list(): Promise<void> {
    let dropped: string[] = [];
    await update<string[]>(INDEX, (keys = []) => {
      const all = [...keys.filter((key) => key !== this.#key), this.#key];
      dropped = all.splice(0, all.length - MOST_DRAFTS);
      return all;
    });
    sessionStorage.setItem(this.#scope, this.#key);
    if (dropped.length > 0) await delMany(dropped);
  }
}
