// Runs a generated project's `Game.ets` on stand-ins for the system's kits, and checks what it asks
// of them. Usage: node errands.js ENTRY_FOLDER
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import ts from "ohos-typescript";

// What the kits and the library have been asked, in order.
/** @type {unknown[][]} */
const calls = [];
/** @param {string} name */
const noting = (name) => (/** @type {unknown[]} */ ...given) => (calls.push([name, ...given]), Promise.resolve());
// What the next request comes to.
/** @type {() => object} */
let respond = () => ({});
/** @type {(kind: string, text: string) => void} */
let tell = () => {};

/** @param {{ length: number }} input */
const refuseNothing = (input) => assert.ok(input.length > 0, "the system's helper rejects an empty input");
const modules = {
  "@kit.LocalizationKit": { i18n: { System: { getAppPreferredLanguage: () => "en" } } },
  "@kit.SensorServiceKit": { vibrator: { startVibration: noting("vibrate") } },
  "@kit.ArkTS": {
    util: {
      Base64Helper: class {
        decode = async (/** @type {string} */ text) => (refuseNothing(text), Uint8Array.from(Buffer.from(text, "base64")));
        encodeToString = async (/** @type {Uint8Array} */ bytes) => (refuseNothing(bytes), Buffer.from(bytes).toString("base64"));
      },
    },
  },
  "@kit.NetworkKit": {
    http: {
      HttpDataType: { ARRAY_BUFFER: 2 },
      createHttp: () => ({ request: (/** @type {unknown[]} */ ...given) => noting("request")(...given).then(respond), destroy: noting("destroy") }),
    },
  },
};
const library = {
  start: (/** @type {unknown[]} */ ...given) => (tell = /** @type {typeof tell} */ (given[3])),
  answer: noting("answer"),
  ...Object.fromEntries(["stop", "setPaused", "setVisible"].map((name) => [name, () => {}])),
};

/** @param {string} name @returns {any} */
function load(name) {
  if (name.endsWith(".so")) return { default: library };
  if (!name.startsWith("./")) return Reflect.get(modules, name);
  const source = fs.readFileSync(path.join(process.argv[2], "src/main/ets/emberloop", `${name}.ets`), "utf8");
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2021 };
  const exports = {};
  new Function("exports", "require", ts.transpileModule(source, { compilerOptions }).outputText)(exports, load);
  return exports;
}

/**
 * The calls that an event of the library's leads to.
 * @param {string} kind
 * @param {string} text
 */
async function after(kind, text) {
  tell(kind, text);
  await new Promise((resolve) => setTimeout(resolve));
  return calls.splice(0);
}

const game = new (load("./Game").Game)();
const start = () => game.start({ startAbility: noting("open") }, Promise.resolve(), 1, assert.fail);
start();
assert.deepEqual(await after("vibrate", "50"), [["vibrate", { type: "time", duration: 50 }, { usage: "touch" }]]);
assert.deepEqual(await after("openLink", "https://a.test/"), [["open", { action: "ohos.want.action.viewData", entities: ["entity.system.browsable"], uri: "https://a.test/" }]]);
assert.deepEqual(await after("openLink", "mailto:me@a.test"), [["open", { action: "ohos.want.action.sendToData", uri: "mailto:me@a.test" }]]);

const request = { number: 4, method: "POST", url: "https://a.test/", headers: { "x-key": "k" }, body: "/wBh", timeout: 500 };
const bytes = Uint8Array.of(255, 0, 97).buffer;
respond = () => ({ responseCode: 201, header: { "http/1.1 201 created": "", "x-rank": "7" }, result: bytes });
const options = { method: "POST", header: request.headers, extraData: bytes, expectDataType: 2, usingCache: false, connectTimeout: 500, readTimeout: 500, maxLimit: 4 << 20 };
assert.deepEqual(await after("fetch", JSON.stringify(request)), [["request", request.url, options], ["destroy"], ["answer", game.id, 4, 201, "x-rank:7", "/wBh"]]);

const get = JSON.stringify({ ...request, method: "GET", body: "" });
respond = () => ({ responseCode: 204, header: {} });
assert.deepEqual((await after("fetch", get))[2], ["answer", game.id, 4, 204, "", ""]);
for (const [code, status] of [[2300006, 0], [2300028, 1], [2300023, 2], [201, 3]]) {
  respond = () => Promise.reject({ code, message: "no" });
  assert.deepEqual((await after("fetch", get)).slice(1), [["destroy"], ["answer", game.id, 4, status, `no (${code})`, ""]]);
}

// A request of a run's last tick is made, but the next run, which numbers its own from 0, is not answered.
const earlier = tell;
game.stop();
start();
tell = earlier;
assert.deepEqual((await after("fetch", get)).map(([name]) => name), ["request", "destroy"]);
