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
  /** The emitter that is shown. */
  chosen: number;
  base?: Base;
}

/** The most drafts of one file, and of all. */
const [MOST_ALIKE, MOST_DRAFTS] = [12, 100];
/** The most text that is kept of the history, each way, since all of it is written after each change. */
const MOST_HISTORY = 2 << 20;
const INDEX = "emberloop-drafts";

function latestOf(steps: readonly Work[]): readonly Work[] {
  let length = 0;
  return steps.slice(steps.findLastIndex((step, index) => (length += step.text.length) > MOST_HISTORY && index < steps.length - 1) + 1);
}

/** Each tab writes a draft of its own, so that two never overwrite each other. */
export class Drafts {
  readonly #scope: string;
  #key: string;
  #waiting: Draft | undefined;
  #isWriting = false;

  /** `scope` tells the drafts of one file from those of another. */
  constructor(scope: string) {
    this.#scope = `emberloop-draft:${scope}:`;
    this.#key = this.#scope + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  }

  /** The one that this tab last had, or else the latest of any tab. */
  async restore(): Promise<Draft | undefined> {
    const keys = (await get<string[]>(INDEX)) ?? [];
    const last = JSON.parse(sessionStorage.getItem(this.#scope) ?? "{}") as { key?: string; isOwn?: boolean };
    const key = keys.find((key) => key === last.key) ?? keys.findLast((key) => key.startsWith(this.#scope));
    if (key === undefined) return undefined;
    // A duplicate of a tab has a copy of its storage, so only a reload is sure to be the same tab.
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (key === last.key && last.isOwn && arrival?.type === "reload") this.#key = key;
    this.#remember(key);
    return get<Draft>(key);
  }

  async keep(draft: Draft): Promise<void> {
    this.#waiting = draft;
    if (this.#isWriting) return;
    this.#isWriting = true;
    try {
      for (let next; (next = this.#waiting) !== undefined;) {
        this.#waiting = undefined;
        await set(this.#key, { ...next, past: latestOf(next.past), future: latestOf(next.future) });
        await this.#list();
      }
    } finally {
      this.#isWriting = false;
    }
  }

  #remember(key: string): void {
    sessionStorage.setItem(this.#scope, JSON.stringify({ key, isOwn: key === this.#key }));
  }

  async #list(): Promise<void> {
    let dropped: string[] = [];
    await update<string[]>(INDEX, (keys = []) => {
      const all = [...keys.filter((key) => key !== this.#key), this.#key];
      dropped = [...all.filter((key) => key.startsWith(this.#scope)).slice(0, -MOST_ALIKE), ...all.slice(0, -MOST_DRAFTS)];
      return all.filter((key) => !dropped.includes(key));
    });
    this.#remember(this.#key);
    if (dropped.length > 0) await delMany(dropped);
  }
}
