// The messages over the preview.

import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { served } from "../files/served";
import { chosen } from "../model/effect";
import { type Notice, attempt, notice } from "../model/notices";
import { source } from "../model/settings";
import { type Problem, problem, warnings } from "../preview/compile";
import { say } from "../strings";
import { IconButton } from "./IconButton";
import { sought } from "./Source";

const ICONS = { done: CircleCheck, warning: TriangleAlert, error: CircleAlert };

function Message({ id, kind, title, lines = [], children }: Notice & { id: string; children?: ComponentChildren }): JSX.Element {
  const Icon = ICONS[kind];
  return (
    <div id={id} class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <Icon />
      <div><b>{title}</b>{lines.map((line) => <p>{line}</p>)}</div>
      {children}
    </div>
  );
}

function reveal({ path = [], offset = 0 }: Problem): void {
  if (path.length > 0) chosen.value = path[0] !== "emitter" ? -1 : typeof path[1] === "number" ? path[1] : 0;
  [source.value, sought.value] = ["shown", offset];
  requestAnimationFrame(() => document.querySelector(".fault")?.scrollIntoView({ block: "center" }));
}

export function Notices(): JSX.Element {
  const [found, told, file] = [problem.value, notice.value, served.value];
  return (
    <div class="notices">
      {file?.hasConflict.value && (
        <Message id="conflict" kind="warning" title={say("changedOutside", file.name)} lines={[say("changedOutsideHelp")]}>
          <button id="take-theirs" onClick={() => attempt(say("cannotOpen"), () => file.load())}>{say("loadFile")}</button>
          <button id="keep-mine" onClick={() => attempt(say("cannotSave"), () => file.overwrite())}>{say("overwrite")}</button>
        </Message>
      )}
      {found && (
        <Message id="problem" kind="error" title={found.line === undefined ? say("lastGood") : `${say("line", found.line)} · ${say("lastGood")}`} lines={[found.message]}>
          <button id="reveal" onClick={() => reveal(found)}>{say("show")}</button>
        </Message>
      )}
      {warnings.value.length > 0 && <Message id="warnings" kind="warning" title={say("missingTextures")} lines={warnings.value} />}
      {told && <Message id="notice" {...told}><IconButton class="small" icon={X} label={say("close")} onClick={() => (notice.value = undefined)} /></Message>}
    </div>
  );
}
