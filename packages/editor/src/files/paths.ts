// File names, as the engine takes them.

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, "");
}

/** A name that every system takes for a file. */
export function plainName(name: string): string {
  return name.toWellFormed().replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").replace(/^[. ]+|[. ]+$/g, "").slice(0, 120).toWellFormed() || "effect";
}

/** The path of what the file at `from` calls `name`. */
export function resolve(from: string, name: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of name.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A path for an effect that is deep enough for every `..` in the names of its textures. */
export function pathFor(name: string, textures: string[]): string {
  const depth = Math.max(0, ...textures.map((texture) => texture.split(/[/\\]/).filter((part) => part === "..").length));
  return `${"effects/".repeat(depth)}${plainName(name)}.toml`;
}
