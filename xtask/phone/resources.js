// The app's resources and files.
import fs from "node:fs";
import path from "node:path";
import { EXAMPLE, TESTS, inApp } from "./places.js";

const [MEDIA, RAWFILE] = [20000, 30000];

export const businessError = (code, message) => Object.assign(new Error(message), { code });

/** A test may add to these. */
export const rawfileFolders = [path.join(TESTS, "rawfile"), path.join(EXAMPLE, "src/main/resources/rawfile")];
const MEDIA_FOLDERS = [path.join(TESTS, "media"), path.join(EXAMPLE, "src/main/resources/base/media")];

// developtools_ace_ets2bundle: compiler/src/process_ui_syntax.ts. In a package's code, the id is -1.
const resource = (type, name) => ({ id: -1, type, params: [name], bundleName: "org.example", moduleName: "entry" });
export const resourceGlobals = {
  $rawfile: (name) => resource(RAWFILE, name),
  $r: (name) => resource(name.split(".")[1] === "media" ? MEDIA : 0, name),
};

/** Nothing promises that the bytes start their buffer, so here they do not. */
function read(files, code, name) {
  const file = files.find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  if (!file) throw businessError(code, `there is no resource called ${name}`);
  const bytes = fs.readFileSync(file);
  const padded = new Uint8Array(bytes.length + 16);
  padded.set(bytes, 8);
  return padded.subarray(8, -8);
}

function getMediaByNameSync(name) {
  const files = MEDIA_FOLDERS.filter((folder) => fs.existsSync(folder)).flatMap((folder) =>
    fs.readdirSync(folder).map((file) => path.join(folder, file)),
  );
  return read(files.filter((file) => path.parse(file).name === name), 9001003, name);
}

const resourceManager = {
  getRawFileContentSync: (name) => read(rawfileFolders.map((folder) => path.join(folder, name)), 9001005, name),
  getMediaByNameSync,
  getMediaContentSync(given) {
    if (given.type !== MEDIA) throw businessError(9001001, "Invalid resource ID");
    return getMediaByNameSync(given.params[0].split(".")[2]);
  },
};

export const abilityContext = { resourceManager, filesDir: inApp("files"), cacheDir: inApp("files") };
fs.mkdirSync(abilityContext.filesDir, { recursive: true });
