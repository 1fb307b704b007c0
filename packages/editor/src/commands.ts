// What the buttons along the top do, and the keys that do the same.

import { filesInLink, isLink, linkTo, zip } from "./files/archive";
import { copyText, download, pickFiles } from "./files/browser";
import { readFiles } from "./files/given";
import { openFiles } from "./files/open";
import { baseName } from "./files/paths";
import { served } from "./files/served";
import { filesOf } from "./files/textures";
import { endStep, redo, undo, work } from "./model/history";
import { attempt, tell } from "./model/notices";
import { guides, source } from "./model/settings";
import { dialog } from "./panels/Dialog";
import { problem, refresh } from "./preview/compile";
import { player } from "./preview/player";
import { zoomBy } from "./preview/view";
import { say } from "./strings";

/** A longer pause in typing starts another step of the history. */
const PAUSE_MS = 800;

export function chooseFiles(): Promise<void> {
  // With a list of endings, a tablet greys out those that it does not know.
  return pickFiles("", true).then(open);
}

async function open(files: File[]): Promise<void> {
  if (files.length === 0) return;
  dialog.value = undefined;
  await attempt(say("cannotOpen"), async () => openFiles(await readFiles(files)));
}

export function openLink(link: string): Promise<void> {
  return attempt(say("cannotOpen"), () => openFiles(filesInLink(link)));
}

export function save(): Promise<void> {
  return attempt(say("cannotSave"), async () => {
    const file = served.peek();
    if (file !== undefined) {
      file.forgetTextures();
      await refresh();
      if (problem.peek() !== undefined) throw new Error(say("mendFirst"));
      if (await file.save()) tell({ kind: "done", title: say("saved", file.name) });
      return;
    }
    const files = await filesOf(work.peek());
    const [[path, text]] = files;
    if (files.size === 1) download(baseName(path), new Blob([text], { type: "application/toml" }));
    else download(`${work.peek().name}.zip`, new Blob([zip(files)], { type: "application/zip" }));
  });
}

export function copyLink(): Promise<void> {
  return attempt(say("cannotCopy"), async () => {
    await copyText(linkTo(await filesOf(work.peek())));
    tell({ kind: "done", title: say("linkCopied") });
  });
}

const toggle = (setting: typeof guides): void => void (setting.value = setting.value === "shown" ? "hidden" : "shown");

const PLAIN_KEYS: Record<string, () => unknown> = {
  " ": () => (player.isPlaying.value = !player.isPlaying.value),
  ",": () => player.step(-1),
  ".": () => player.step(1),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  f: () => player.fit(),
  h: () => toggle(guides),
  p: () => (dialog.value = "gallery"),
  r: () => player.restart(),
  t: () => toggle(source),
};

const isTyping = ({ target }: Event): boolean => (target as Element).closest?.("input:not([type=range], [type=checkbox]), select, [contenteditable]") instanceof Element;

function commandFor(event: KeyboardEvent): (() => unknown) | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as HTMLElement];
  if (event.altKey || event.isComposing) return undefined;
  if (event.ctrlKey || event.metaKey) {
    // A name that is still being typed counts.
    const saveAll = (): unknown => (target.matches("input.text") && target.blur(), save());
    const isElsewhere = target.id === "search" || dialog.peek() !== undefined;
    return isElsewhere && "yz".includes(key) ? undefined : { s: saveAll, o: chooseFiles, y: redo, z: event.shiftKey ? redo : undo }[key];
  }
  // Space presses a control that was reached by the keyboard.
  const isPressing = key === " " && isTabbing && target.matches("button, input");
  return isTyping(event) || isPressing || dialog.peek() !== undefined ? undefined : PLAIN_KEYS[key];
}

let isTabbing = false;

export function listen(): void {
  let lastKey = 0;
  addEventListener("pointerdown", () => ((isTabbing = false), endStep()), true);
  addEventListener("focusin", endStep);
  addEventListener("keydown", (event) => {
    if (event.timeStamp - lastKey > PAUSE_MS || event.key === "Enter") endStep();
    lastKey = event.timeStamp;
    isTabbing ||= event.key === "Tab";
    // A browser's autofill sends events with no key.
    const command = event.key ? commandFor(event) : undefined;
    if (command === undefined) return;
    event.preventDefault();
    command();
  }, true);

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), document.body.classList.add("dropping")));
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.remove("dropping");
    void open([...event.dataTransfer!.files]);
  }, true);
  addEventListener("paste", (event) => {
    if (isTyping(event) || event.clipboardData === null) return;
    const text = event.clipboardData.getData("text/plain").trim();
    if (isLink(text)) void openLink(text);
    else void open(event.clipboardData.files.length > 0 || !/^[<{]|\[emitter/m.test(text) ? [...event.clipboardData.files] : [new File([`${text}\n`], "effect.txt")]);
  });
}
