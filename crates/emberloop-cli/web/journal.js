// The last changes to the save of a game in a worker. A page that is closing takes no more messages,
// and a worker has no `localStorage`. So the worker leaves them in IndexedDB, and the page leaves a
// marker in `localStorage`. Another tab of the game, or else its next run, finishes the write.

/** The milliseconds for which a closing page keeps its workers alive. Browsers allow about 500. */
const LAST_WORDS = 300;
/** A marker with no entry after these milliseconds is of a game that had nothing left to write. */
const MARKER_LIFE = 10_000;
/** The most milliseconds that a game's start waits for IndexedDB. */
const JOURNAL_PATIENCE = 5000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class Journal {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
    database.onversionchange = () => database.close();
  }

  /** It gives nothing where the browser refuses. @returns {Promise<Journal | undefined>} */
  static open() {
    const open = async () => {
      const request = indexedDB.open("emberloop");
      request.onupgradeneeded = () => request.result.createObjectStore("journal");
      return new Journal(await outcomeOf(request));
    };
    return new Promise((resolve) => {
      open().then(resolve, () => resolve(undefined));
      setTimeout(() => resolve(undefined), JOURNAL_PATIENCE);
    });
  }

  #entries() {
    return this.database.transaction("journal", "readwrite").objectStore("journal");
  }

  /** @param {string} marker @param {JournalEntry} entry */
  put(marker, entry) {
    const entries = this.#entries();
    entries.put(entry, marker);
    // Left to itself, a transaction commits in a later task, which a closing worker may not get.
    entries.transaction.commit();
  }

  /** @param {string} marker @returns {Promise<JournalEntry | undefined>} */
  get(marker) {
    return outcomeOf(this.#entries().get(marker));
  }

  /** @param {string} marker */
  delete(marker) {
    this.#entries().delete(marker);
  }
}

/** Each tells one worker that the page is closing. @type {Set<() => void>} */
const leavers = new Set();

function holdClosingPage() {
  leavers.forEach((leave) => leave());
  // Without shared memory, a busy page cannot learn that a worker is done.
  const end = performance.now() + LAST_WORDS;
  while (performance.now() < end);
}

/**
 * Has a worker keep its last changes when the page closes. It gives a function to call after each
 * write, since a page does sometimes live to get those changes itself.
 * @param {string} key @param {PlayerLink} worker @param {() => SaveProgress} progress @param {AbortSignal} signal
 */
function journalOnLeaving(key, worker, progress, signal) {
  const marker = `${key}.closed-${Math.random().toString(36).slice(2)}`;
  let hasLeft = false;
  /** @param {SaveChanges} [written] */
  const mark = (written) => {
    try {
      localStorage.setItem(marker, `${Date.now()} ${written?.number ?? 0}`);
    } catch {
      // Nor could the save be written.
    }
  };
  const leave = () => {
    const now = progress();
    hasLeft = true;
    worker.send({ type: "leave", marker, progress: now });
    mark(now.written);
  };
  leavers.add(leave);
  addEventListener("pagehide", holdClosingPage);
  // A page that comes back from the browser's cache gets the worker's messages after all.
  const comeBack = async () => {
    hasLeft = false;
    localStorage.removeItem(marker);
    const journal = await Journal.open();
    journal?.delete(marker);
    journal?.database.close();
  };
  addEventListener("pageshow", (event) => event.persisted && comeBack().catch(() => {}), { signal });
  signal.addEventListener("abort", () => {
    leavers.delete(leave);
    if (leavers.size === 0) removeEventListener("pagehide", holdClosingPage);
  });
  return (/** @type {SaveChanges} */ written) => void (hasLeft && mark(written));
}

/**
 * Finishes the writes of tabs as they close. It gives a function that finishes all that are waiting.
 * @param {string} key @param {(entry: JournalEntry) => void} finish @param {AbortSignal} signal
 */
function followJournal(key, finish, signal) {
  const prefix = `${key}.closed-`;
  /** When it was left, and the number of the last changes that its page wrote. @param {string} marker */
  const read = (marker) => localStorage.getItem(marker)?.split(" ").map(Number) ?? [0, Infinity];
  /** @param {string} marker */
  const age = (marker) => Math.abs(Date.now() - read(marker)[0]);
  const catchUp = async () => {
    const markers = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    const journal = markers.length > 0 ? await Journal.open() : undefined;
    if (!journal) return;
    for (const marker of markers.sort((first, second) => age(second) - age(first))) {
      const wait = 2 * LAST_WORDS - age(marker);
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      const entry = await journal.get(marker);
      if (!entry && age(marker) < MARKER_LIFE) continue;
      if (entry && entry.changes.number > read(marker)[1]) finish(entry);
      localStorage.removeItem(marker);
      journal.delete(marker);
    }
    journal.database.close();
  };
  // Where storage is refused, the game hears of that when it reads its save.
  const tryToCatchUp = () => catchUp().catch(() => {});
  addEventListener("storage", (event) => event.newValue && event.key?.startsWith(prefix) && tryToCatchUp(), { signal });
  return tryToCatchUp;
}
