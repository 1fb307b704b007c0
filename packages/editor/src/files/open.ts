// Opens what is picked, dropped, pasted or linked: an effect of any tool, images, or a zip of those.

import { convertEffect } from "emberloop";
import { chosen, outlineOf, texturesIn } from "../model/effect";
import { type Bytes, type Work, asOneStep, commit, work } from "../model/history";
import { notice, tell } from "../model/notices";
import { isSolo, refresh } from "../preview/compile";
import { say } from "../strings";
import { asList, asNumber, asTable } from "../toml/value";
import type { Files } from "./archive";
import { IMAGE, isSheet, lookUp } from "./given";
import { addImages, addSheets } from "./images";
import { baseName, plainName, resolve, stemOf } from "./paths";

export const BLANK = `format = 1

[[emitter]]
name = "sparks"
rate = 90
lifetime = [1, 1.6]
speed = [220, 320]
direction = [-110, -70]
size = [12, 20]
size_over_life = [1, 0.2]
color_over_life = ["white", "gold", "#ff450000"]
look = "glow"
blend = "additive"
forces = { gravity = [0, 260] }
`;

/** The latest import. Its textures are baked into it, so images that come later need it done again. */
let imported: { files: Files; text: string; lacked: boolean } | undefined;

/** Replaces the work, as one step that can be undone. */
export function openWork(next: Work): void {
  // The emitter with the most births is most likely what the effect is about.
  const births = asList(outlineOf(next.text)?.value.emitter).map(asTable).map((it) => (it.look === "hidden" ? -1 : asNumber(it.rate) + asNumber(asTable(it.burst).count ?? it.burst)));
  asOneStep(() => {
    commit({ ...next, text: next.text.replaceAll("\r\n", "\n") });
    [chosen.value, notice.value, isSolo.value] = [births.reduce((best, count, index) => (count > births[best] ? index : best), 0), undefined, false];
  });
  void refresh(true);
}

/** `elsewhere` reads a file that is not among them. */
export async function openFiles(files: Files, elsewhere?: (path: string) => Promise<Bytes | undefined>): Promise<void> {
  const others = [...files].filter(([name]) => !IMAGE.test(name));
  const effects = others.filter((file) => !isSheet(file)).map(([name]) => name);
  if (effects.length === 0 && imported?.lacked && imported.text === work.peek().text) return openFiles(new Map([...imported.files, ...files]));
  if (effects.length === 0) return others.length === 0 ? addImages(files) : addSheets(files);
  const path = effects.find((name) => /\.toml$/i.test(name)) ?? effects.find((name) => /\.(plist|pex|json)$/i.test(name)) ?? effects[0];
  const [name, images] = [plainName(stemOf(path)), [...files].filter(([name]) => IMAGE.test(name))];
  const own = `${path.replace(/[^/]*$/, "")}${plainName(baseName(path))}`;

  let lacked = false;
  const read = async (wanted: string): Promise<Bytes> => {
    // A PixiJS file often names no image, and leaves that to the page.
    const onlyImage = IMAGE.test(wanted) && images.length === 1 && /\.json$/i.test(path) && others.length === 1 ? images[0][1] : undefined;
    const bytes = wanted === own ? withSheets(files.get(path)!, others.filter(isSheet).map(([sheet]) => baseName(sheet))) : lookUp(files, wanted) ?? onlyImage ?? (await elsewhere?.(wanted));
    lacked ||= bytes === undefined;
    return bytes ?? Promise.reject(new Error("there is no such file"));
  };
  const { text, textures, warnings } = await convertEffect(own, { read });
  if (text.trim() === "") throw new Error(say("empty", path));
  const isForeign = textures.size > 0;
  for (const texture of isForeign ? [] : texturesIn(outlineOf(text)?.value)) {
    const bytes = lookUp(files, resolve(path, texture));
    if (bytes !== undefined) textures.set(texture, bytes);
  }
  openWork({ name, text, textures });
  imported = { files, text, lacked: lacked && warnings.length > 0 };

  const unopened = effects.filter((other) => other !== path).map((other) => say("notOpened", other));
  const lines = [...warnings, ...(imported.lacked ? [say("dropMissing")] : []), ...unopened];
  if (lines.length > 0) tell({ kind: "warning", title: say("importedBut", path), lines });
  else if (isForeign) tell({ kind: "done", title: say("importedWhole", path) });
}

/** In PixiJS the page loads an emitter's sheets, so the file does not name them. */
function withSheets(effect: Bytes, sheets: string[]): Bytes {
  const text = new TextDecoder().decode(effect);
  if (sheets.length === 0 || text.includes('"spritesheet"') || !/^\s*\{\s*"/.test(text)) return effect;
  return new TextEncoder().encode(text.replace("{", () => `{"spritesheet": ${JSON.stringify(sheets)},`));
}
