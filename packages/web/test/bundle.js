// `node bundle.js TOOLS` builds the test page with Vite and webpack, and the examples with Vite. It then
// starts Vite's development server and prints its port. It runs in the folder that the package is
// installed in, and TOOLS is the one that the bundlers are installed in.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { promisify } from "node:util";

const require = createRequire(path.join(process.argv[2], "package.json"));
const [vite, webpack] = [await import(require.resolve("vite")), require("webpack")];
const page = (script) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="${script}"></script>`;

fs.writeFileSync("index.html", page("./test/bundled.js"));
await vite.build({ logLevel: "warn", base: "./", build: { outDir: "vite" } });
await vite.build({ logLevel: "warn", root: "examples" });

const output = { path: path.resolve("webpack") };
const stats = await promisify(webpack)({ mode: "production", entry: "./test/bundled.js", output, performance: false });
if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString());
fs.writeFileSync("webpack/index.html", page("main.js"));

const server = await vite.createServer({ logLevel: "error", server: { host: "127.0.0.1" }, optimizeDeps: { entries: "index.html" } });
await server.listen();
console.log(server.httpServer.address().port);
