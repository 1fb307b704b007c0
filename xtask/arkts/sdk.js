// The system's declarations, and what the compiler has to be told of them.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** The oldest system that the generated project runs on. The declarations are of a later one. */
export const API_LEVEL = 12;

const LOOPS = ["ForEach", "LazyForEach"];

const ROOT = fileURLToPath(new URL("node_modules/@arkts/declarations/dist", import.meta.url));

/** Where `@ohos.*`, `@kit.*` and `@arkts.*` are declared. */
export const MODULE_FOLDERS = ["api", "kits", "arkts"].map((name) => path.join(ROOT, name));

/** What every `.ets` file sees with no import: ArkUI's components, and `console` and the like. */
export const GLOBAL_FILES = [
  path.join(ROOT, "global.d.ts"),
  ...fs.readdirSync(path.join(ROOT, "component")).map((name) => path.join(ROOT, "component", name)),
].filter((file) => file.endsWith(".d.ts"));

const globalText = () => GLOBAL_FILES.map((file) => fs.readFileSync(file, "utf8")).join("\n");

/** The source of each enum that needs no import. */
export function globalEnums() {
  return globalText().replace(/\/\*[^]*?\*\//g, "").match(/(?<=^declare )enum \w+ \{[^}]*\}/gm) ?? [];
}

/**
 * The names that the parser takes for UI syntax.
 * @returns {import("ohos-typescript").EtsOptions}
 */
export function uiSyntax() {
  const text = globalText();
  // A built-in component is a constant whose type has the same name and `Interface`.
  const constants = Array.from(text.matchAll(/^declare const (\w+): \1Interface;/gm), (found) => found[1]);
  // A gesture is declared in the same way, but has no attributes.
  const builtIn = constants.filter((name) => text.includes(`class ${name}Attribute`));
  const common = { name: "Common", type: "T", instance: "CommonInstance" };
  return {
    // As components, these two would have their callbacks parsed as plain script.
    components: builtIn.filter((name) => !LOOPS.includes(name)),
    customComponent: "CustomComponent",
    render: { method: ["build", "pageTransition"], decorator: ["Builder", "LocalBuilder"] },
    extend: {
      decorator: ["Extend", "AnimatableExtend"],
      components: builtIn.map((name) => ({ name, type: name + "Attribute", instance: name + "Instance" })),
    },
    styles: { decorator: "Styles", property: "stateStyles", component: common },
    concurrent: { decorator: "Concurrent" },
    propertyDecorators: ["Consume", "Link", "ObjectLink", "Prop"].map((name) => ({
      name,
      needInitialization: false,
    })),
    syntaxComponents: { paramsUICallback: LOOPS, attrUICallback: [] },
    emitDecorators: [],
    libs: [],
  };
}

/**
 * The API level that brought a symbol, or 0 if it is not the system's.
 * @param {import("ohos-typescript").Symbol} symbol
 */
export function levelOf(symbol) {
  const own = (symbol.declarations ?? []).filter((node) => node.getSourceFile().fileName.startsWith(ROOT));
  // A declaration has a comment for each level that changed it, and the compiler keeps only the last.
  const comments = own.map((node) => node.getSourceFile().text.slice(node.getFullStart(), node.getStart()));
  const levels = Array.from(comments.join("").matchAll(/@since (\d+)/g), (found) => Number(found[1]));
  return levels.length > 0 ? Math.min(...levels) : 0;
}
