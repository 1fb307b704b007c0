// The lines that play the effect, in each language.

import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import arkts from "snippet:Play.ets";
import rust from "snippet:play.rs";
import typescript from "snippet:play.ts";
import { copyText } from "../files/browser";
import { served } from "../files/served";
import { work } from "../model/history";
import { attempt } from "../model/notices";
import { say } from "../strings";
import { Dialog } from "./Dialog";
import { IconButton } from "./IconButton";

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** Each sample, and how a file's name is written in it. */
const SAMPLES = {
  TypeScript: [typescript, (name: string) => quoted(`./${name.replace(/[%#?]/g, encodeURIComponent)}`)],
  ArkTS: [arkts, quoted],
  Rust: [rust, quoted],
} as const;

export function UseDialog(): JSX.Element {
  const [picked, pick] = useState<keyof typeof SAMPLES>("TypeScript");
  const [copied, setCopied] = useState<string>();
  const [sample, literal] = SAMPLES[picked];
  const name = served.value?.name ?? `${work.value.name}.toml`;
  const code = sample.replace(/["']effect\.toml["']/g, () => literal(name));
  return (
    <Dialog name="use" title={say("use")}>
      <div class="tabs">
        {(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).map((it) => <button data-language={it} aria-pressed={it === picked} onClick={() => pick(it)}>{it}</button>)}
        <span class="gap" />
        <IconButton id="copy-code" class="primary" icon={copied === code ? Check : Copy} hasText label={say(copied === code ? "copied" : "copy")} onClick={() => attempt(say("cannotCopy"), () => copyText(code).then(() => setCopied(code)))} />
      </div>
      <p class="hint">{say(`put${picked}`, name)}</p>
      <pre tabIndex={0}>{code}</pre>
    </Dialog>
  );
}
