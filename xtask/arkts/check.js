// `node check.js MODULE` checks each `.ets` file of a module such as `dist/ohos/entry` with
// OpenHarmony's fork of TypeScript: its syntax, its types, ArkTS's rules and its API level.
// It prints `FILE:LINE: message` for each error or warning, and exits with 1 if there is any.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import ts from "ohos-typescript";
import { findSources, resolveImport } from "./modules.js";
import { API_LEVEL, GLOBAL_FILES, levelOf, uiSyntax } from "./sdk.js";

/** @typedef {{ file: ts.SourceFile, start: number, message: string }} Fault */

/**
 * @param {string[]} sources
 * @param {string} scratch A folder for the linter's cache, so that no run sees another's.
 */
function compile(sources, scratch) {
  /** @type {ts.CompilerOptions} */
  const options = {
    ets: uiSyntax(),
    needDoArkTsLinter: true,
    compatibleSdkVersion: API_LEVEL,
    packageManagerType: "ohpm",
    target: ts.ScriptTarget.ES2021,
    lib: ["lib.es2021.d.ts"],
    types: [],
    module: ts.ModuleKind.ES2020,
    moduleResolution: ts.ModuleResolutionKind.NodeJs,
    allowSyntheticDefaultImports: true,
    experimentalDecorators: true,
    alwaysStrict: true,
    skipLibCheck: true,
    noEmit: true,
    incremental: true,
    tsBuildInfoFile: path.join(scratch, "cache"),
  };
  const host = ts.createIncrementalCompilerHost(options);
  host.resolveModuleNames = (names, importer) => names.map((name) => resolveImport(importer, name));
  return ts.createIncrementalProgramForArkTs({ rootNames: [...sources, ...GLOBAL_FILES], options, host });
}

/**
 * Uses of what the oldest supported system lacks.
 * @param {ts.TypeChecker} checker
 * @param {ts.SourceFile} file
 */
function findNewApis(checker, file) {
  /** @type {Fault[]} */
  const faults = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && node.pos >= 0 ? checker.getSymbolAtLocation(node) : undefined;
    if (symbol !== undefined) {
      const level = levelOf(symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
      if (level > API_LEVEL) {
        faults.push({ file, start: node.getStart(file), message: `'${symbol.name}' needs API ${level}.` });
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return faults;
}

/**
 * @param {ts.BuilderProgram} builder
 * @param {ts.SourceFile} file
 * @returns {Fault[]}
 */
function findFaults(builder, file) {
  const program = builder.getProgram();
  const diagnostics = [
    ...program.getSyntacticDiagnostics(file),
    ...ts.ArkTSLinter_1_1.runArkTSLinter(builder, file, undefined, "ArkTS_1_1"),
    ...program.getSemanticDiagnostics(file),
  ];
  const faults = diagnostics.map((found) => ({
    file: found.file ?? file,
    start: found.start ?? 0,
    message: ts.flattenDiagnosticMessageText(found.messageText, " "),
  }));
  return [...faults, ...findNewApis(program.getTypeChecker(), file)];
}

const module = path.resolve(process.argv[2] ?? ".");
const sources = findSources(module);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "arkts-"));
try {
  const builder = compile(sources, scratch);
  const files = builder.getSourceFiles().filter((file) => sources.includes(file.fileName));
  if (files.length === 0 || files.length !== sources.length) {
    throw new Error(`the compiler read ${files.length} of the ${sources.length} .ets files in ${module}`);
  }
  for (const { file, start, message } of files.flatMap((file) => findFaults(builder, file))) {
    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    console.log(`${path.relative(module, file.fileName)}:${line}: ${message}`);
    process.exitCode = 1;
  }
} finally {
  fs.rmSync(scratch, { recursive: true });
}
