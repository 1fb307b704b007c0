// `node build.js OUT` checks the types, and writes the static site. `cargo xtask package editor` runs
// it, once the npm package is installed here.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const [out, here] = [process.argv[2], import.meta.dirname];
const within = (...parts) => path.join(here, ...parts);

execFileSync(process.execPath, [within("../node_modules/typescript/bin/tsc"), "--project", here], { stdio: "inherit" });

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: { editor: "src/main.tsx", style: "src/styles/index.css" },
  outdir: out,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
  legalComments: "none",
  plugins: [{
    name: "editor",
    setup(plugin) {
      // The package is served as it is published, so that the preview runs the very files that a game does.
      plugin.onResolve({ filter: /^emberloop$/ }, () => ({ path: "./emberloop/index.js", external: true }));
      plugin.onResolve({ filter: /^snippet:/ }, (found) => ({ path: found.path.slice(8), namespace: "snippet" }));
      plugin.onLoad({ filter: /./, namespace: "snippet" }, (found) => ({ contents: fs.readFileSync(within("snippets", found.path)), loader: "text" }));
    },
  }],
});
fs.cpSync(within("node_modules/emberloop/dist"), path.join(out, "emberloop"), { recursive: true, filter: (from) => !/(types|\.json)$/.test(from) });
for (const name of ["index.html", "icon.svg"]) fs.copyFileSync(within(name), path.join(out, name));

const libraries = new Set(Object.keys(metafile.inputs).flatMap((input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
const licences = [...libraries].sort().map((folder) => {
  const name = fs.readdirSync(within(folder)).findLast((file) => /^licen[cs]e/i.test(file));
  return `${folder.slice("node_modules/".length)}\n\n${fs.readFileSync(within(folder, name), "utf8").trim()}\n`;
});
fs.writeFileSync(path.join(out, "licences.txt"), licences.join(`\n${"-".repeat(72)}\n\n`));
