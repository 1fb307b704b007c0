// The bar along the top: files, history and ways out.

import { Braces, Code, Film, Flame, FolderOpen, Languages, LayoutGrid, Link, Redo2, Save, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { chooseFiles, copyLink, save } from "../commands";
import { plainName } from "../files/paths";
import { served } from "../files/served";
import { commit, future, past, redo, undo, work } from "../model/history";
import { language, source } from "../model/settings";
import { say } from "../strings";
import { dialog } from "./Dialog";
import { IconButton } from "./IconButton";

export function Header(): JSX.Element {
  const [file, hasSource] = [served.value, source.value === "shown"];
  return (
    <header class="bar">
      <h1><Flame /><span>Emberloop</span></h1>
      {file === undefined
        ? <input id="name" key={work.value.name} class="text" aria-label={say("fileName")} spellcheck={false} defaultValue={work.value.name} onChange={({ currentTarget }) => commit({ name: (currentTarget.value = plainName(currentTarget.value)) })} />
        : <span id="name" class={file.isDirty.value ? "dirty" : ""} title={file.isDirty.value ? `${file.path} · ${say("unsaved")}` : file.path}>{file.name}</span>}
      <IconButton id="presets" icon={LayoutGrid} hasText label={say("presets")} keys="P" onClick={() => (dialog.value = "gallery")} />
      <IconButton id="open" icon={FolderOpen} hasText label={say("open")} keys="Ctrl+O" onClick={chooseFiles} />
      <IconButton id="undo" icon={Undo2} label={say("undo")} keys="Ctrl+Z" disabled={past.value.length === 0} onClick={undo} />
      <IconButton id="redo" icon={Redo2} label={say("redo")} keys="Ctrl+Shift+Z" disabled={future.value.length === 0} onClick={redo} />
      <span class="gap" />
      <IconButton id="source" icon={Braces} hasText label="TOML" keys="T" pressed={hasSource} onClick={() => (source.value = hasSource ? "hidden" : "shown")} />
      <IconButton id="gif" icon={Film} hasText label="GIF" onClick={() => (dialog.value = "gif")} />
      <IconButton id="link" icon={Link} hasText label={say("copyLink")} onClick={copyLink} />
      <IconButton id="use" icon={Code} hasText label={say("use")} onClick={() => (dialog.value = "use")} />
      <IconButton id="language" icon={Languages} hasText label={language.value === "zh" ? "English" : "中文"} onClick={() => (language.value = language.value === "zh" ? "en" : "zh")} />
      <IconButton id="save" class="primary" icon={Save} hasText label={say("save")} keys="Ctrl+S" onClick={save} />
    </header>
  );
}
