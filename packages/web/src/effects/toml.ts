// Writes an effect that is an object as the text of a file, so that one reader checks both.

/** No effect nests deeper, but an object that contains itself would. */
const DEEPEST = 16;
const IS_ADDRESS = /^(\/|(https?|blob|data|file):)/;

/** `nameFor` gives a file's name for a texture that is given by its address. */
export function toToml(effect: object, nameFor: (address: string) => string): string {
  function pairs(table: object, place: string, depth: number): string[] {
    return Object.entries(table).filter(([, value]) => value !== undefined).map(([key, value]) => {
      const name = key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      return `${quoted(name)} = ${written(value, place === "" ? key : `${place}.${key}`, depth + 1)}`;
    });
  }

  function written(value: unknown, place: string, depth: number): string {
    if (depth > DEEPEST) throw new Error(`the effect: ${place} is nested too deeply`);
    if (typeof value === "string") return quoted(IS_ADDRESS.test(value) && !place.endsWith(".name") ? nameFor(value) : value);
    if (typeof value === "boolean") return String(value);
    if (typeof value === "number" && Number.isFinite(value)) return Math.abs(value) < 1e15 ? String(value) : value.toExponential();
    if (Array.isArray(value)) return `[${Array.from(value, (item: unknown) => written(item, place, depth + 1)).join(", ")}]`;
    if (typeof value === "object" && value !== null) return `{ ${pairs(value, place, depth).join(", ")} }`;
    throw new Error(`the effect: ${place} cannot be ${String(value)}`);
  }

  return pairs({ format: 1, ...effect }, "", 0).join("\n");
}

/** TOML's escapes are JSON's, and it also needs one for DEL. */
function quoted(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}
