// Runs a generated project's `GameView.ets` on a stand-in for ArkUI, and plays the part of its
// TextInput. Usage: node typing.js ENTRY_FOLDER
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "arkts-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
fs.cpSync(path.join(process.argv[2], "src/main/ets/emberloop"), path.join(folder, "src"), { recursive: true });
execFileSync("node", [fileURLToPath(new URL("compile.js", import.meta.url)), path.join(folder, "src/enums.cjs"), folder]);

/**
 * What the system and the library have been asked, in order.
 * @type {unknown[][]}
 */
const calls = [];
/** @param {string} name */
const noting = (name, skipped = 0) => (/** @type {unknown[]} */ ...given) => void calls.push([name, ...given.slice(skipped)]);
/** @type {(kind: string, text: string) => void} */
let tell = () => {};
let [keyboard, onAvoidAreaChange] = [{ top: 0, height: 0 }, () => {}];
const [OFFSET, RESIZE, TAB] = [0, 1, 2049];
const modules = {
  "@kit.LocalizationKit": { i18n: { System: { getAppPreferredLanguage: () => "en" } } },
  "@kit.InputKit": { KeyCode: { KEYCODE_TAB: TAB } },
  "@kit.ArkUI": { KeyboardAvoidMode: { OFFSET }, window: { AvoidAreaType: { TYPE_KEYBOARD: 3 } } },
};
const library = {
  ...Object.fromEntries(["stop", "setPaused", "setVisible", "setInView", "setMetrics"].map((name) => [name, () => {}])),
  ...Object.fromEntries(["setField", "actOnField", "setKeyboardHeight"].map((name) => [name, noting(name, 1)])),
  start: (/** @type {unknown[]} */ ...given) => (tell = /** @type {typeof tell} */ (given[3])),
};
const ownWindow = {
  on: (/** @type {string} */ _, /** @type {() => void} */ listener) => (onAvoidAreaChange = listener),
  off() {},
  getWindowAvoidArea: (/** @type {number} */ kind) => ({ leftRect: {}, topRect: {}, rightRect: {}, bottomRect: kind === 3 ? keyboard : {} }),
};
const uiContext = {
  vp2px: (/** @type {number} */ length) => 2 * length,
  getHostContext: () => ({ windowStage: { getMainWindow: () => ownWindow } }),
  getFocusController: () => ({ requestFocus: noting("focus") }),
  getKeyboardAvoidMode: () => RESIZE,
  setKeyboardAvoidMode: noting("avoid"),
};
/**
 * For each kind of component that was last built, its options and each attribute's first argument.
 * @type {Record<string, any>}
 */
let built = {};

/** @param {string} name @returns {any} */
function load(name) {
  if (name.endsWith(".so")) return { default: library };
  if (!name.startsWith("./")) return Reflect.get(modules, name) ?? {};
  const exports = {};
  new Function("exports", "require", fs.readFileSync(path.join(folder, "src", `${name}.cjs`), "utf8"))(exports, load);
  return exports;
}
Object.assign(globalThis, load("./enums"), {
  TextInputController: class {
    caretPosition = noting("caret");
    setTextSelection = noting("select");
    stopEditing = noting("stop");
  },
  __ui: {
    Component: class {
      getUIContext = () => uiContext;
    },
    /** @param {number} _ @param {string} kind @param {any[]} given @param {() => void} [body] */
    add(_, kind, [options, buildItem, keyOf], body) {
      if (kind === "ForEach") return void ((built.keys = options.map(keyOf)), options.forEach(buildItem));
      const attributes = (built[kind] = { ...options });
      body?.();
      /** @type {object} */
      const chain = new Proxy({}, { get: (_, name) => (/** @type {unknown} */ value) => (Reflect.set(attributes, name, value), chain) });
      return chain;
    },
  },
});

const view = new (load("./GameView").GameView)();
/**
 * Checks the calls since the last check, and builds the view again.
 * @param {...unknown[]} expected
 */
function expect(...expected) {
  assert.deepEqual(calls.splice(0), expected);
  built = {};
  view.build();
}
/** @param {number} heard @param {number} revision @param {string} text */
function ask(heard, revision, text, anchor = text.length) {
  const place = { x: 64, y: 40, width: 352, height: 80, keyboard: "email" };
  tell("text", JSON.stringify({ heard, request: { place, revision, text, anchor, caret: text.length, fontSize: 32 } }));
}

view.aboutToAppear();
await new Promise((resolve) => setTimeout(resolve));
expect();
built.XComponent.onAreaChange(undefined, { globalPosition: { x: 0, y: 50 }, width: 300, height: 400 });
keyboard = { top: 600, height: 400 };
onAvoidAreaChange();
expect(["setKeyboardHeight", 0], ["setKeyboardHeight", 300]);
assert.deepEqual(Object.keys(built), ["Stack", "XComponent"]);

ask(0, 7, "Ann", 0);
expect(["actOnField", "shown"], ["avoid", OFFSET]);
const input = built.TextInput;
assert.deepEqual([input.text, input.position, input.fontSize, input.type], ["Ann", { x: "64px", y: "40px" }, "32px", load("./enums").InputType.Email]);
assert.deepEqual([built.XComponent.focusOnTouch, built.Stack.expandSafeArea], [false, [load("./enums").SafeAreaType.KEYBOARD]]);
input.onAppear();
input.onChange("Ann", { offset: -1, value: "" });
input.onFocus();
input.onTextSelectionChange(3, 3);
input.onEditChange(true);
expect(["focus", input.id], ["select", 0, 3]);

// While there is preview text, the body is what it was before: `bodyTextInPreivewing_` in arkui_ace_engine.
input.onChange("Ann", { offset: 0, value: "n" });
input.onChange("Ann", { offset: 0, value: "ni" });
assert.equal(input.onKeyPreIme({ keyCode: TAB }), false);
input.onChange("你", { offset: -1, value: "" });
input.onChange("你", { offset: 1, value: "h" });
input.onChange("你好", { offset: -1, value: "" });
expect(["setField", "n", 1, 1, 0, 1], ["setField", "ni", 2, 2, 0, 2], ["setField", "你", 1, 1, 0, 0], ["setField", "你h", 2, 2, 1, 2], ["setField", "你好", 2, 2, 0, 0]);
ask(1, 7, "n");
expect();
assert.equal(built.TextInput.text, "你好");

// The game clears the text, and a letter comes before that is heard of.
input.onSubmit(0, { keepEditableState: noting("keep") });
input.onChange("你好x");
ask(5, 9, "");
expect(["keep"], ["actOnField", "submit"], ["setField", "你好x", 3, 3, 0, 0], ["setField", "x", 1, 1, 0, 0]);
input.onChange(built.TextInput.text);
assert.equal(input.onKeyPreIme({ keyCode: TAB, type: load("./enums").KeyType.Down, getModifierKeyState: () => true }), true);
input.onEditChange(false);
expect(["caret", 1], ["actOnField", "previous"], ["actOnField", "end"]);
tell("text", JSON.stringify({ heard: 7, request: null }));
input.onBlur();
expect(["stop"], ["focus", view.game.id], ["avoid", RESIZE]);
assert.deepEqual(Object.keys(built), ["Stack", "XComponent"]);

// The keyboard is put away, or another control takes the focus: ArkUI tells of both alike.
ask(7, 20, "x");
input.onFocus();
input.onBlur();
tell("text", JSON.stringify({ heard: 7, request: null }));
expect(["actOnField", "shown"], ["avoid", OFFSET], ["actOnField", "end"], ["avoid", RESIZE]);

// Another field is tapped during a composition. `InitValueText` in arkui_ace_engine would ignore its text.
ask(7, 30, "a");
expect(["actOnField", "shown"], ["avoid", OFFSET]);
const { TextInput: first, keys } = built;
first.onFocus();
first.onEditChange(true);
first.onChange("a", { offset: 1, value: "ni" });
ask(8, 40, "next");
expect(["caret", 1], ["setField", "ani", 3, 3, 1, 3]);
assert.notDeepEqual(built.keys, keys);
built.TextInput.onAppear();
built.TextInput.onFocus();
built.TextInput.onEditChange(true);
first.onChange("ani", { offset: -1, value: "" });
first.onTextSelectionChange(3, 3);
first.onEditChange(false);
first.onBlur();
expect(["focus", input.id], ["caret", 4]);
assert.equal(built.TextInput.text, "next");
