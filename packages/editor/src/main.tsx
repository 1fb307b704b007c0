// Starts the editor: restores the work, joins any file, and lays out the page.

import { effect } from "@preact/signals";
import { init } from "emberloop";
import { type JSX, render } from "preact";
import { listen, openLink } from "./commands";
import { isLink } from "./files/archive";
import { BLANK, openFiles } from "./files/open";
import { plainName, stemOf } from "./files/paths";
import { KEY, ServedFile, type State, readBeside, readState, served } from "./files/served";
import { Drafts } from "./model/drafts";
import { chosen } from "./model/effect";
import { type Work, future, past, work } from "./model/history";
import { attempt, describe, tell } from "./model/notices";
import { language, source } from "./model/settings";
import { dialog } from "./panels/Dialog";
import { Gallery } from "./panels/Gallery";
import { GifDialog } from "./panels/GifDialog";
import { Header } from "./panels/Header";
import { Inspector } from "./panels/Inspector";
import { Notices } from "./panels/Notices";
import { Source } from "./panels/Source";
import { UseDialog } from "./panels/UseDialog";
import { restoreBackdrop } from "./preview/backdrop";
import { refresh, solo } from "./preview/compile";
import { Transport, ViewControls } from "./preview/Controls";
import { Stage } from "./preview/Stage";
import { say } from "./strings";

const DIALOGS = { gallery: Gallery, gif: GifDialog, use: UseDialog };
const WATCH_MS = 1000;

function App(): JSX.Element {
  const Open = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <Header />
      <main>
        {source.value === "shown" && <Source />}
        <div class="preview">
          <Stage><ViewControls /><Notices /></Stage>
          <Transport />
        </div>
      </main>
      <Inspector />
      {Open && <Open />}
    </>
  );
}

/** Restores the draft, and from then on keeps it. */
async function restoreDraft(scope: string): Promise<void> {
  const drafts = new Drafts(scope);
  const draft = await drafts.restore().catch(() => undefined);
  const file = served.peek();
  if (draft !== undefined) [work.value, past.value, future.value, chosen.value] = [draft.work, draft.past, draft.future, draft.chosen];
  if (draft?.base !== undefined && file !== undefined) file.base.value = draft.base;
  let hasWarned = false;
  effect(() => {
    const now = { work: work.value, past: past.value, future: future.value, chosen: chosen.value, base: file?.base.value };
    // A tab that has changed nothing must not become the latest.
    if (now.work.text === "" || (now.work === draft?.work && now.future === draft.future && now.base === draft.base && now.chosen === draft.chosen)) return;
    drafts.keep(now).catch((error: unknown) => {
      if (!hasWarned) tell({ kind: "warning", title: say("cannotKeep"), lines: [describe(error)] });
      hasWarned = true;
    });
  });
}

async function join(state: State): Promise<void> {
  const file = served.peek();
  if (file === undefined) {
    const bytes = work.peek().text === "" ? await readBeside(state.name) : undefined;
    return bytes && openFiles(new Map([[plainName(state.name), bytes]]), readBeside);
  }
  addEventListener("focus", () => file.forgetTextures());
  // A server that has stopped is reported when there is something to save.
  const watch = (): unknown => setTimeout(() => file.sync().then(watch, watch), WATCH_MS);
  await file.sync().finally(watch);
}

async function followLink(): Promise<void> {
  if (!isLink(location.hash)) return;
  const link = location.hash;
  // A reload then finds the draft, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
  dialog.value = undefined;
  await openLink(link);
}

let state: State | undefined;
await Promise.all([init(), KEY === null ? undefined : attempt(say("cannotOpen"), async () => (state = await readState()))]);
if (state?.isForeign === false) served.value = new ServedFile(state);
await restoreDraft(state === undefined ? location.pathname : state.path + (state.isForeign ? state.version : ""));
if (state !== undefined) await attempt(say("cannotOpen"), () => join(state!));
await followLink();
if (work.peek().text === "") {
  work.value = { name: state === undefined ? "effect" : stemOf(state.name), text: BLANK, textures: new Map() };
  if (state === undefined ? KEY === null : state.version === "") dialog.value = "gallery";
}

let shown: Work | undefined;
effect(() => {
  // Undoing across two effects frames the other.
  void refresh(shown?.name !== work.value.name && shown?.text !== work.value.text);
  shown = work.value;
});
solo.subscribe(() => void refresh());
effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
  document.title = `${served.value?.isDirty.value ? "• " : ""}${served.value?.name ?? work.value.name} · ${say("title")}`;
});
addEventListener("hashchange", followLink);
restoreBackdrop().catch(() => {});
listen();
render(<App />, document.getElementById("editor")!);
