// A game's save in `localStorage`, which replaces a value whole or not at all.

/** Milliseconds between writes, and before one that failed is tried again. */
const [SAVE_REST, SAVE_RETRY] = [500, 3000];
/** The milliseconds that a write is given to reach other tabs, and the most that one waits for its turn. */
const [SAVE_SPREAD, SAVE_PATIENCE] = [100, 1000];

/** The instance that merges saves, which every game of the page shares. @type {Promise<Bindings> | undefined} */
let merging;

class SaveStorage {
  #ended = new AbortController();
  /** @type {SaveChanges | undefined} */
  #unwritten;
  /** @type {SaveChanges | undefined} */
  #written;
  /** @type {number | undefined} */
  #timer;
  #lastWrite = -Infinity;
  #isLeaving = false;
  /** @type {SaveWriter | undefined} */
  #writer;
  /** @type {string[]} */
  #opened = [];
  #catchUp = async () => {};
  /** @type {((written: SaveChanges) => void) | undefined} */
  #onWritten;

  /** @param {SaveIdentity} identity @param {(command: Command) => void} send */
  constructor(identity, send) {
    this.identity = identity;
    this.name = findSave(identity.sought);
    this.key = saveKey(this.name);
    this.send = send;
  }

  /**
   * Gives its two copies, or else why they cannot be read.
   * @param {WebAssembly.Module} module @param {PlayerLink} [worker] The game's, if it has one.
   */
  async open(module, worker) {
    const { signal } = this.#ended;
    const { SaveWriter } = await (merging ??= instantiate(module, () => {}));
    /** @param {JournalEntry} entry */
    const finish = ({ version, opened, written, changes }) => {
      const writer = SaveWriter.open(this.name, version, opened);
      // Drafting the run's last write again tells the writer what has changed since.
      if (written) writer?.draft(opened, written.text);
      writer?.commit();
      if (writer) writeSave(this.key, writer, changes.text);
    };
    this.#catchUp = followJournal(this.key, finish, signal);
    await this.#catchUp();
    this.#opened = readSave(this.key);
    this.#writer = SaveWriter.open(this.name, this.identity.version, this.#opened);

    document.addEventListener("visibilitychange", () => this.#flush(), { signal });
    addEventListener("pagehide", () => ((this.#isLeaving = true), this.#flush()), { signal });
    addEventListener("pageshow", () => (this.#isLeaving = false), { signal });
    const progress = () => (this.#flush(), { version: this.identity.version, opened: this.#opened, written: this.#written });
    if (worker) this.#onWritten = journalOnLeaving(this.key, worker, progress, signal);
    return this.#opened;
  }

  /** @param {SaveChanges} changes */
  write(changes) {
    this.#unwritten = changes;
    if (document.hidden || this.#isLeaving) return this.#flush();
    this.#timer ??= setTimeout(() => this.#flushInTurn(), this.#lastWrite + SAVE_REST - performance.now());
  }

  close() {
    this.#ended.abort();
    this.#flush();
  }

  /** Each tab reads a copy of `localStorage` that lags a little, so tabs take turns. */
  async #flushInTurn() {
    // What a closed tab has left is older than this.
    await this.#catchUp();
    if (!navigator.locks) return this.#flush();
    const turn = () => (this.#flush(), new Promise((resolve) => setTimeout(resolve, SAVE_SPREAD)));
    navigator.locks.request(this.key, { signal: AbortSignal.timeout?.(SAVE_PATIENCE) }, turn).catch(() => this.#flush());
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten === undefined || !this.#writer) return;
    this.#lastWrite = performance.now();
    const problem = writeSave(this.key, this.#writer, this.#unwritten.text);
    if (problem === undefined) {
      if (this.#written === undefined) keepAliases(this.identity, this.name);
      this.#onWritten?.(this.#unwritten);
      [this.#written, this.#unwritten] = [this.#unwritten, undefined];
    } else if (!this.#ended.signal.aborted) {
      this.#timer = setTimeout(() => this.#flushInTurn(), SAVE_RETRY);
    }
    this.send({ type: "saved", problem });
  }
}

/** @param {string} name */
const saveKey = (name) => `emberloop/${name}/save`;
/** It leads to a game's save from another of its names. @param {string} name */
const aliasKey = (name) => `emberloop-aliases/${name}`;

/** @param {string} key */
function readSave(key) {
  try {
    return [key, `${key}.backup`].map((key) => localStorage.getItem(key) ?? "");
  } catch (error) {
    return [describe(error)];
  }
}

/** Merges changes with what is stored now, and gives any problem. @param {string} key @param {SaveWriter} writer @param {string} changes */
function writeSave(key, writer, changes) {
  try {
    const [text, ...aside] = writer.draft(readSave(key), changes);
    for (let index = 0; index < aside.length; index += 2) setAside(`${key}.${aside[index]}`, aside[index + 1]);
    for (const copy of [key, `${key}.backup`]) localStorage.setItem(copy, text);
    writer.commit();
    return undefined;
  } catch (error) {
    return typeof error === "string" ? error : writer.failure(describe(error));
  }
}

/** Keeps a text under the first free number, unless it is kept already. @param {string} stem @param {string} text */
function setAside(stem, text) {
  for (let number = 1; ; number++) {
    const key = `${stem}-${number}`;
    if ((localStorage.getItem(key) ?? text) === text) return localStorage.setItem(key, text);
  }
}

/** The name that a game's save is kept under: its own, unless it had another when it first saved. @param {string[]} names */
function findSave(names) {
  try {
    const candidates = [names[0], ...names.map((name) => localStorage.getItem(aliasKey(name)))];
    return candidates.find((name) => name !== null && readSave(saveKey(name)).some(Boolean)) ?? names[0];
  } catch {
    return names[0];
  }
}

/** @param {SaveIdentity} identity @param {string} target */
function keepAliases({ kept }, target) {
  try {
    for (const name of kept) if (name !== target) localStorage.setItem(aliasKey(name), target);
  } catch {
    // It costs nothing in this run, and the next tries again.
  }
}
