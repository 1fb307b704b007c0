// Loads the wasm modules, and declares what `crates/emberloop-bridge-web` exports.

import type { System } from "../../canvas/src/playback";

export interface Player {
  inbox(words: number): number;
  play(words: number): void;
  load(surface: number, words: number, toCpu: boolean): void;
  takeChanges(surface: number): Int32Array;
  read(surface: number, left: number, top: number, right: number, bottom: number): number;
  openGpu(canvas: { getContext(): WebGL2RenderingContext }): void;
  closeGpu(): void;
  show(surface: number): void;
}

export interface DrawExports {
  Player: new () => Player;
}

export interface Loading {
  next(): string | undefined;
  image(): Uint8Array<ArrayBuffer> | undefined;
  supply(contents: Uint8Array | undefined, cause: string): void;
  finish(): void;
}

export interface Loaded {
  loading(): Loading;
  warnings(): string;
  play(x: number, y: number, dt: number, seed: bigint): System;
  free(): void;
}

export interface Conversion {
  loading(): Loading;
  warnings(): string;
  text(): string;
  textureName(index: number): string | undefined;
  texture(index: number): Uint32Array<ArrayBuffer>;
  free(): void;
}

export interface Stage {
  record(system: System, between: number, view: Float32Array): Uint32Array;
  texture(batch: number): Uint32Array;
}

export interface EffectExports {
  Loaded: new (path: string) => Loaded;
  /** Only the module that reads other tools' files has it. */
  Conversion: new (path: string) => Conversion;
  Stage: new () => Stage;
  preset(name: string): string | undefined;
  presetNames(): string;
}

export interface Module<Exports> {
  exports: Exports;
  memory: WebAssembly.Memory;
}

type Bindings = (options: { module_or_path: Response }) => Promise<{ memory: WebAssembly.Memory }>;

let folder: string | URL | undefined;

/** Has the wasm files looked for there, and not beside the script. */
export function setWasmFolder(url: string | URL): void {
  folder = url;
}

/** Makes an instance of the module `name`, which is at `beside` unless a folder has been set. */
export async function instantiate<Exports>(bind: () => unknown, name: string, beside: () => URL): Promise<Module<Exports>> {
  const url = folder === undefined ? String(beside()) : `${String(folder).replace(/\/?$/, "/")}${name}.wasm`;
  // Before version 8, Vite's development server moves a package's scripts, and leaves its other files.
  const found = url.replace(/\/\.vite\/deps\/(?=\w+\.wasm)/, "/emberloop/dist/");
  try {
    const response = await fetch(found);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bindings = bind() as Bindings & Exports;
    const { memory } = await bindings({ module_or_path: response });
    return { exports: bindings, memory };
  } catch (cause) {
    throw new Error(`cannot load ${found}: ${describe(cause)}`, { cause });
  }
}

/** Whether the browser takes a module whose one function gives `i16x8.relaxed_q15mulr_s` of its argument. */
export function hasRelaxedSimd(): boolean {
  const [header, types, functions] = [[0, 97, 115, 109, 1, 0, 0, 0], [1, 6, 1, 96, 1, 123, 1, 123], [3, 2, 1, 0]];
  return WebAssembly.validate(Uint8Array.of(...header, ...types, ...functions, 10, 11, 1, 9, 0, 32, 0, 32, 0, 253, 145, 2, 11));
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
