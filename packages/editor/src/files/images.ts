// Images and sprite sheets that come with no effect, and so are for the one that is open.

import { convertEffect } from "emberloop";
import { addTexture, drawWith } from "../model/actions";
import { outlineOf, texturesIn } from "../model/effect";
import { asOneStep, work } from "../model/history";
import { tell } from "../model/notices";
import { say } from "../strings";
import { type Value, asList, asTable } from "../toml/value";
import type { Files } from "./archive";
import { IMAGE, isSheet, lookUp } from "./given";
import { baseName, plainName, stemOf } from "./paths";

/** Refuses what a game could not load as a texture. */
export async function checkedImages(files: Files): Promise<Files> {
  for (const [name, bytes] of files) {
    const image = /\.(png|jpe?g|webp)$/i.test(name) ? await createImageBitmap(new Blob([bytes])).catch(() => undefined) : undefined;
    if (image === undefined) throw new Error(say("notAnImage", name));
    image.close();
  }
  return new Map([...files].map(([name, bytes]) => [plainName(baseName(name)), bytes]));
}

/** Each takes the place of a texture of its name. Any others become the pictures of the emitter that is shown. */
export async function addImages(files: Files): Promise<void> {
  const images = await checkedImages(files);
  const named = texturesIn(outlineOf(work.peek().text)?.value).filter((texture) => lookUp(images, texture) !== undefined);
  const others = [...images].filter((image) => !named.some((texture) => lookUp(new Map([image]), texture)));
  add(new Map([...named.map((texture) => [texture, lookUp(images, texture)!] as const), ...others]), others.map(([name]) => name));
}

/** Gives the emitter that is shown their frames. The engine reads them, as those of a PixiJS emitter that names no texture. */
export async function addSheets(files: Files): Promise<void> {
  const [sheets, images] = [[...files].filter(isSheet).map(([name]) => baseName(name)), [...files].filter(([name]) => IMAGE.test(name))];
  const path = `${plainName(stemOf(sheets[0]))}.emitter`;
  const emitter = new TextEncoder().encode(JSON.stringify({ spritesheet: sheets, lifetime: { min: 1, max: 1 }, frequency: 1, behaviors: [] }));
  let missing: string | undefined;
  const read = (wanted: string): Uint8Array => {
    const bytes = wanted === path ? emitter : lookUp(files, wanted) ?? (IMAGE.test(wanted) && images.length === 1 ? images[0][1] : undefined);
    if (bytes === undefined) throw new Error((missing = say("dropTogether", sheets[0], wanted)));
    return bytes;
  };
  const { text, textures, warnings } = await convertEffect(path, { read });
  if (warnings.length > 0) throw new Error(missing ?? warnings[0]);
  const sprites = asList(asTable(asList(outlineOf(text)?.value.emitter)[0]).sprite).map(asTable);
  add(textures, [{ frames: sprites.flatMap(({ frames, texture }) => (texture === undefined ? asList(frames) : [texture])), play: "pick" }]);
}

function add(textures: Files, sprites: Value[]): void {
  asOneStep(() => {
    for (const [name, bytes] of textures) addTexture(name, bytes);
    if (sprites.length === 0) return;
    drawWith(sprites);
    tell({ kind: "done", title: say("nowDrawn", [...textures.keys()].slice(0, 3).join(", ")) });
  });
}
