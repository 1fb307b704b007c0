import js from "@eslint/js";
import typescript from "typescript-eslint";

/** These are older than this check, and `tsc` alone looks at them. */
const EXEMPT = [
  "crates/emberloop-cli/web/{canvas,input,loading,mount,output,player,speaker,storage}.js",
  "examples/gallery/web/gallery.js",
  "xtask/games/probe/web/bench.js",
];

export default [
  { ignores: ["**/target/", "**/dist/", ...EXEMPT] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["packages/**/*.{ts,tsx}"] })),
  // `tsc` knows each file's globals, and checks its names against them.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // The parts of the web host are joined into one module, and so use each other's names.
    files: ["crates/emberloop-cli/web/*.js", "xtask/games/probe/web/*.js"],
    ignores: ["xtask/games/probe/web/lettering.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
