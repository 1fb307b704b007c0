// A quick run with the ArkTS of the working tree, and the x86-64 library that cargo built last.
// `cargo xtask e2e har` must have run once, to install the tools.
//
//   node xtask/phone/try.js [NODE'S OPTIONS] SCRIPT    runs a test or a benchmark
//   node xtask/phone/try.js --check                    checks the package and the example
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { LIBRARY, REPOSITORY, TARGET, inApp } from "./places.js";

const node = (...words) => spawnSync(process.execPath, words, { stdio: "inherit" }).status ?? 1;

/** As `xtask/src/package/har/contents.rs` lays them out. */
function copySources() {
  fs.cpSync(path.join(REPOSITORY, "packages/ohos/har"), inApp("package"), { recursive: true });
  for (const folder of ["canvas/src", "ohos/src"]) {
    const from = path.join(REPOSITORY, "packages", folder);
    for (const name of fs.readdirSync(from, { recursive: true }).filter((name) => /\.e?ts$/.test(name))) {
      fs.cpSync(path.join(from, name), inApp("package/src/main/ets", folder, name.replace(/\.ts$/, ".ets")));
    }
  }
}

function copyLibrary() {
  const builds = path.join(TARGET, "x86_64-unknown-linux-ohos");
  const [newest] = fs
    .readdirSync(builds)
    .map((profile) => path.join(builds, profile, "libemberloop_bridge_ohos.so"))
    .filter((file) => fs.existsSync(file))
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  if (!newest) throw new Error("there is no library yet; run `cargo xtask package har --arch x86-64`");
  fs.cpSync(newest, inApp("package", LIBRARY));
}

function run(words) {
  const isCheck = words[0] === "--check";
  copySources();
  if (!isCheck) copyLibrary();
  const status = node(path.join(REPOSITORY, "xtask/phone/install.js"));
  if (!isCheck) return status || node("--expose-gc", "--test-reporter=spec", ...words);
  const modules = [inApp("package"), inApp("entry")].filter((module) => fs.existsSync(module));
  return Math.max(status, ...modules.map((module) => node(path.join(TARGET, "npm/arkts/check.js"), module)));
}

const shared = path.join(REPOSITORY, "../shared");
if (fs.existsSync(shared)) process.env.PHONE_SHARED ??= shared;
process.env.PHONE_SCREENSHOTS ??= path.join(TARGET, "e2e/har");
process.env.PHONE_APP = fs.mkdtempSync(path.join(os.tmpdir(), "emberloop-app-"));
try {
  process.exitCode = run(process.argv.slice(2));
} finally {
  fs.rmSync(inApp(), { recursive: true });
}
