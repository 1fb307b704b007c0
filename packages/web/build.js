// `node build.js WASM OUT` checks the types, and writes the package's scripts, types and wasm in OUT/dist.
// `cargo xtask package npm` runs it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const [wasm, dist] = [process.argv[2], path.join(process.argv[3], "dist")];
const here = import.meta.dirname;

const types = path.join(dist, "types");
execFileSync(process.execPath, [path.join(here, "../node_modules/typescript/bin/tsc"), "--project", here, "--outDir", types], { stdio: "inherit" });

// Only the declarations that the public ones lead to are kept. ArkTS wants no extension on an
// import, and Node's way of finding types wants one.
const reached = new Set([path.join(types, "web/src/index.d.ts")]);
for (const file of reached) {
  const text = fs.readFileSync(file, "utf8").replace(/(from |import\()"(\.[^"]*)"/g, (_, before, name) => {
    reached.add(path.resolve(path.dirname(file), `${name}.d.ts`));
    return `${before}"${name}.js"`;
  });
  fs.writeFileSync(file, text);
}
for (const name of fs.readdirSync(types, { recursive: true })) {
  if (name.endsWith(".d.ts") && !reached.has(path.join(types, name))) fs.rmSync(path.join(types, name));
}

await build({
  entryPoints: [path.join(here, "src/index.ts")],
  outdir: dist,
  chunkNames: "part-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  minify: process.env.EMBERLOOP_WASM_NAMES === undefined,
  tsconfig: path.join(here, "tsconfig.json"),
  plugins: [{
    name: "wasm",
    setup: (plugin) => plugin.onResolve({ filter: /^wasm:/ }, (found) => ({ path: path.resolve(wasm, `${found.path.slice(5)}.js`) })),
  }],
});
for (const name of fs.readdirSync(wasm).filter((name) => name.endsWith(".wasm"))) fs.copyFileSync(path.join(wasm, name), path.join(dist, name));
