// Finds a module's sources, and what they import.
import fs from "node:fs";
import path from "node:path";
import ts from "ohos-typescript";
import { MODULE_FOLDERS } from "./sdk.js";

const MANIFEST = "oh-package.json5";
const EXTENSIONS = [ts.Extension.Ets, ts.Extension.Ts, ts.Extension.Dets, ts.Extension.Dts];

/**
 * The `.ets` files of a module, without those of the packages installed in it.
 * @param {string} folder
 * @returns {string[]}
 */
export function findSources(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const place = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "oh_modules" ? [] : findSources(place);
    return place.endsWith(".ets") ? [place] : [];
  });
}

/**
 * It takes JSON with comments and trailing commas.
 * @param {string} file
 * @returns {{ dependencies?: Record<string, string>, main?: string, types?: string }}
 */
function readManifest(file) {
  return ts.parseConfigFileTextToJson(file, fs.readFileSync(file, "utf8")).config;
}

/**
 * @param {string} folder
 * @param {string} name A path to look for in `folder`, and then in each folder above it.
 * @returns {string | undefined}
 */
function findAbove(folder, name) {
  const [place, parent] = [path.join(folder, name), path.dirname(folder)];
  return fs.existsSync(place) ? place : parent === folder ? undefined : findAbove(parent, name);
}

/**
 * The folder of a package that the importer's own package depends on.
 * @param {string} importer
 * @param {string} name
 */
function findDependency(importer, name) {
  const manifest = findAbove(path.dirname(importer), MANIFEST);
  const wanted = manifest && readManifest(manifest).dependencies?.[name];
  if (!manifest || !wanted) return undefined;
  // ohpm links to a folder, and unpacks an archive or a version from the registry in `oh_modules`.
  return wanted.startsWith("file:") && !wanted.endsWith(".har")
    ? path.resolve(path.dirname(manifest), wanted.slice("file:".length))
    : findAbove(path.dirname(manifest), path.join("oh_modules", name));
}

/**
 * Finds an import as Hvigor would: beside its importer, among its dependencies, or in the SDK.
 * @param {string} importer
 * @param {string} name
 * @returns {ts.ResolvedModuleFull | undefined}
 */
export function resolveImport(importer, name) {
  const isRelative = name.startsWith(".");
  const dependency = isRelative ? undefined : findDependency(importer, name);
  let stems = (isRelative ? [path.dirname(importer)] : MODULE_FOLDERS).map((folder) => path.join(folder, name));
  if (dependency !== undefined) {
    const { types, main } = readManifest(path.join(dependency, MANIFEST));
    stems = [path.join(dependency, (types || main || "").replace(/(\.d)?\.e?ts$/, ""))];
  }
  return stems
    .flatMap((stem) => EXTENSIONS.map((extension) => ({ resolvedFileName: stem + extension, extension })))
    .find((candidate) => fs.existsSync(candidate.resolvedFileName));
}
