// Loads the package's native library, among the stand-ins in `native`.
import os from "node:os";
import { LIBRARY, SONAMES, inApp } from "./places.js";

const { RTLD_NOW, RTLD_DEEPBIND } = os.constants.dlopen;

function open(file, flags) {
  const module = { exports: {} };
  process.dlopen(module, file, flags);
  return module.exports;
}

process.env.EMBERLOOP_SYSTEM_FONTS = inApp("fonts");

/** See `native/addon.c`. */
export const ask = open(inApp("system/libphone.so"), RTLD_NOW);

let library;

// arkui_napi: module_manager/native_module_manager.cpp
export function loadLibrary() {
  if (library) return library;
  for (const name of SONAMES) ask("preload", inApp("system", name));
  const exports = open(inApp("oh_modules/emberloop", LIBRARY), RTLD_NOW | RTLD_DEEPBIND);
  // Node would also have found `napi_register_module_v1`, which a phone never looks for.
  const { name } = ask("module");
  if (name !== "emberloop") throw new Error(`libemberloop.so registered as "${name}", and not as "emberloop"`);
  return (library = exports);
}

const lines = [];

/** What the library and the scripts have logged, in order. `line` is added to it. */
export function log(...line) {
  lines.push(...ask("log").text.split("\n").slice(0, -1), ...line);
  return lines;
}
