// `node install.js` makes an app in the folder `PHONE_APP`, around the files of a `.har` in its `package`.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { EXAMPLE, REPOSITORY, SONAMES, TARGET, TESTS, inApp } from "./places.js";

/** The oldest that the package is for. */
const API_LEVEL = 12;
const FONTS = [
  "opentype/noto/NotoSansCJK-Regular.ttc",
  "opentype/noto/NotoSansCJK-Bold.ttc",
  "truetype/noto/NotoColorEmoji.ttf",
  "truetype/dejavu/DejaVuSerif.ttf",
  "truetype/dejavu/DejaVuSansMono.ttf",
];

const run = (program, ...words) => execFileSync(program, words, { stdio: "inherit" });

/** Gives their folder, which is kept for as long as the sources stay the same. */
function buildSystemLibraries() {
  const own = path.join(REPOSITORY, "xtask/phone/native");
  const shared = ["ndk.h", "memory.c", "rules.c", "hilog.c", "qos.c"];
  const files = [
    ...fs.readdirSync(own).map((name) => path.join(own, name)),
    ...shared.map((name) => path.join(REPOSITORY, "xtask/ndk", name)),
  ];
  const hash = createHash("sha1").update(fs.readFileSync(new URL(import.meta.url)));
  files.forEach((file) => hash.update(fs.readFileSync(file)));
  const folder = path.join(TARGET, "npm/phone", `system-${hash.digest("hex")}`);
  if (fs.existsSync(folder)) return folder;

  const stage = fs.mkdtempSync(folder);
  const gcc = (name, flags, inputs) =>
    run("gcc", "-shared", `-Wl,-soname,${name}`, "-o", path.join(stage, name), ...flags.split(" "), ...inputs);
  const flags = "-O2 -Wall -Werror -fPIC -fno-builtin -U_FORTIFY_SOURCE -Dprintf=note";
  const headers = path.join(process.execPath, "../../include/node");
  gcc("libphone.so", flags, ["-I", headers, ...files.filter((file) => file.endsWith(".c"))]);
  // Each is empty, and leads to the library that has the functions.
  for (const name of SONAMES) gcc(name, "-nostdlib -Wl,--no-as-needed", [path.join(stage, "libphone.so")]);
  fs.renameSync(stage, folder);
  return folder;
}

/** Hvigor's `MergeProfile` task reads this file of an installed package, and never a `module.json5`. */
function checkProfile() {
  const { app, module } = JSON.parse(fs.readFileSync(inApp("package/src/main/module.json"), "utf8"));
  if (module.type !== "har" || !(app.minAPIVersion <= API_LEVEL)) {
    throw new Error(`an app for API ${API_LEVEL} cannot use a ${module.type} whose minAPIVersion is ${app.minAPIVersion}`);
  }
}

checkProfile();
fs.symlinkSync(buildSystemLibraries(), inApp("system"));
fs.mkdirSync(inApp("fonts"));
for (const font of FONTS) {
  fs.symlinkSync(fs.realpathSync(path.join("/usr/share/fonts", font)), inApp("fonts", path.basename(font)));
}
// `package` stays too, because the checker is lenient with whatever is in `oh_modules`.
const folders = [
  [inApp("package"), inApp("oh_modules/emberloop")],
  [EXAMPLE, inApp("entry")],
  [path.join(TESTS, "pages"), inApp("pages")],
  [path.join(REPOSITORY, "xtask/phone/test/pages"), inApp("own")],
].filter(([from]) => fs.existsSync(from));
for (const [from, to] of folders) fs.cpSync(from, to, { recursive: true });
fs.cpSync(path.join(REPOSITORY, "packages/editor/snippets/Play.ets"), inApp("entry/src/main/ets/Play.ets"));
run(process.execPath, path.join(TARGET, "npm/arkts/compile.js"), inApp("enums.cjs"), ...folders.map(([, to]) => to));
