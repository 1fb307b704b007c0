// Runs compiled ArkTS with the phone's globals, and without Node's. It shares the tests' own
// `Array`, `Error` and so on, so `instanceof` and `assert.deepEqual` work across the two.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { canvasGlobals } from "./canvas.js";
import { timeGlobals } from "./clock.js";
import { px2vp, vp2px } from "./context.js";
import { KITS, console } from "./kits.js";
import { loadLibrary } from "./library.js";
import { inApp } from "./places.js";
import { abilityContext, resourceGlobals } from "./resources.js";
import { enums } from "./screen.js";
import { XComponentController } from "./surface.js";
import { gestureGlobals } from "./touch.js";
import { Component, add } from "./tree.js";

const standard = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const absent = Object.getOwnPropertyNames(globalThis).filter((name) => !standard.includes(name));

export const globals = {
  ...Object.fromEntries([...absent, "WebAssembly", "SharedArrayBuffer", "gc"].map((name) => [name, undefined])),
  ...enums,
  ...timeGlobals,
  ...resourceGlobals,
  ...gestureGlobals,
  ...canvasGlobals,
  __ui: { Component, add },
  globalThis: {},
  console,
  vp2px,
  px2vp,
  getContext: () => abilityContext,
  wrapBuilder: (builder) => ({ builder }),
  XComponentController,
  TabsController: class {
    changeIndex(index) {
      this.tabs.index = index;
      this.tabs.attributes.onChange?.[0](index);
    }
  },
};

const modules = new Map();

function run(file) {
  if (modules.has(file)) return modules.get(file);
  const exports = {};
  // The inner function lets a module declare a name that is also a global's.
  const code = `return function (exports, require) { ${fs.readFileSync(file, "utf8")}\n}`;
  const module = vm.compileFunction(code, Object.keys(globals), { filename: file })(...Object.values(globals));
  modules.set(file, exports);
  module(exports, (name) => load(name, path.dirname(file)));
  return exports;
}

export function load(name, folder = inApp()) {
  if (name === "libemberloop.so") return { default: loadLibrary(), ...loadLibrary() };
  if (name.startsWith("@")) {
    if (!KITS[name]) throw new Error(`${name} is not simulated`);
    return KITS[name];
  }
  const [, isPackage, within = "/Index"] = /^(emberloop)(\/.*)?$/.exec(name) ?? [];
  return run(`${isPackage ? inApp("oh_modules/emberloop", within) : path.resolve(folder, name)}.cjs`);
}
