// The file that `emberloop edit` was given. Its server is in `crates/emberloop-cli/src/edit`.

import { batch, computed, signal } from "@preact/signals";
import { convertEffect } from "emberloop";
import { renameTexture } from "../model/actions";
import type { Base } from "../model/drafts";
import { outlineOf, texturesIn } from "../model/effect";
import { type Bytes, asOneStep, commit, work } from "../model/history";
import { refresh } from "../preview/compile";
import { say } from "../strings";
import { toBase64 } from "./archive";
import { openWork } from "./open";
import { stemOf } from "./paths";

export interface State {
  name: string;
  path: string;
  /** It changes with the contents. It is empty for a file that is empty or not there. */
  version: string;
  /** Another tool's file is only read. */
  isForeign: boolean;
}

export const served = signal<ServedFile | undefined>(undefined);

/** The server answers only the page that it gave this to. */
export const KEY = new URLSearchParams(location.search).get("key");

async function ask(address: string, body?: object): Promise<Response> {
  const options = { method: body === undefined ? "GET" : "PUT", headers: { "X-Emberloop-Key": KEY ?? "" }, body: body && JSON.stringify(body) };
  const response = await fetch(`api/${address}`, options).catch(() => Promise.reject(new Error(say("serverGone"))));
  if (response.ok || response.status === 404 || response.status === 409) return response;
  throw new Error(await response.text());
}

export async function readState(): Promise<State> {
  const response = await ask("state");
  if (!response.ok) throw new Error(say("serverGone"));
  return response.json();
}

/** The effect, or a file that it names. */
export async function readBeside(name: string): Promise<Bytes | undefined> {
  const response = await ask(`file/${encodeURIComponent(name)}`);
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

export class ServedFile {
  readonly name: string;
  readonly path: string;
  readonly base = signal<Base>({ version: "", text: "" });
  readonly hasConflict = signal(false);
  readonly isDirty = computed(() => {
    const [{ text, textures }, base] = [work.value, this.base.value];
    return base.version === "" || text !== base.text || (textures.size > 0 && this.#newTextures().length > 0);
  });
  readonly #textures = new Map<string, Promise<Bytes | undefined>>();
  /** The version that is in conflict, which is the only one that the user agrees to overwrite. */
  #seen = "";
  /** One request at a time, or a save would be taken for a change from outside. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor({ name, path }: State) {
    [this.name, this.path] = [name, path];
  }

  texture(name: string): Promise<Bytes | undefined> {
    if (!this.#textures.has(name)) this.#textures.set(name, readBeside(name).catch(() => undefined));
    return this.#textures.get(name)!;
  }

  /** Reads the textures again, which another program may have painted. */
  forgetTextures(): void {
    if (this.#textures.size === 0) return;
    this.#textures.clear();
    void refresh();
  }

  /** Takes up a change from outside, unless that would lose work here. */
  sync(): Promise<void> {
    return this.#inTurn(async () => {
      const [{ version }, base] = [await readState(), this.base.peek()];
      if (version === base.version || version === "") {
        // Many programs empty a file for a moment as they save it.
        this.hasConflict.value = false;
        if (version !== base.version) this.base.value = { version, text: base.text };
      } else if (version !== this.#seen || !this.hasConflict.peek()) {
        await this.#load(version, false);
      }
    });
  }

  load(): Promise<void> {
    return this.#inTurn(async () => this.#load((await readState()).version, true));
  }

  /** Says whether it was written. */
  save(): Promise<boolean> {
    return this.#inTurn(() => this.#write(this.base.peek().version));
  }

  overwrite(): Promise<boolean> {
    return this.#inTurn(() => this.#write(this.#seen));
  }

  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    return (this.#turn = this.#turn.then(job, job)) as Promise<Result>;
  }

  #newTextures(): [string, Bytes][] {
    const { text, textures } = work.value;
    const named = texturesIn(outlineOf(text)?.value);
    return [...textures].filter(([name]) => named.includes(name));
  }

  async #load(version: string, isWanted: boolean): Promise<void> {
    const { text } = await convertEffect("effect.toml", { read: async () => (await readBeside(this.name)) ?? new Uint8Array() })
      .catch((error: Error) => Promise.reject(new Error(error.message.replace("effect.toml", () => this.name))));
    const before = work.peek();
    if (!isWanted && (before.text !== this.base.peek().text || this.#newTextures().length > 0)) {
      // Another tab may have saved this very text.
      if (text === before.text) this.base.value = { version, text };
      [this.#seen, this.hasConflict.value] = [version, text !== before.text];
      return;
    }
    const next = { name: stemOf(this.name), text, textures: new Map() };
    this.#textures.clear();
    asOneStep(() => {
      if (before.text === "") openWork(next);
      else commit(next);
      [this.base.value, this.hasConflict.value] = [{ version, text }, false];
    });
  }

  async #write(over: string): Promise<boolean> {
    const [sent, textures] = [work.peek(), this.#newTextures()];
    const response = await ask("file", { version: over, text: sent.text, textures: Object.fromEntries(textures.map(([name, bytes]) => [name, toBase64(bytes)])) });
    const { version, texture, free } = (await response.json()) as { version: string; texture?: string; free: string };
    if (texture !== undefined) {
      // Another file has that name, and is never replaced.
      renameTexture(texture, free);
      return this.#write(over);
    }
    batch(() => {
      [this.#seen, this.hasConflict.value] = [version, !response.ok];
      if (!response.ok) return;
      this.base.value = { version, text: sent.text };
      for (const [name, bytes] of textures) this.#textures.set(name, Promise.resolve(bytes));
      // They are on the disk now, where other programs may change them.
      const kept = [...work.peek().textures].filter(([name, bytes]) => !textures.some((it) => it[0] === name && it[1] === bytes));
      if (textures.length > 0) work.value = { ...work.peek(), textures: new Map(kept) };
    });
    return response.ok;
  }
}
