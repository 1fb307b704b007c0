// The dialogs, of which one is open at a time.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../strings";
import { IconButton } from "./IconButton";

export const dialog = signal<"gallery" | "gif" | "use" | undefined>(undefined);

export function Dialog({ name, title, extra, children }: { name: string; title: string; extra?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current!.showModal(), []);
  const close = (): void => element.current!.close();
  return (
    <dialog ref={element} class={name} aria-label={title} onClose={() => (dialog.value = undefined)} onPointerDown={({ target }) => target === element.current && close()}>
      <header>
        <h2>{title}</h2>
        {extra}
        <IconButton id="close" icon={X} label={say("close")} keys="Esc" onClick={close} />
      </header>
      <div class="body">{children}</div>
    </dialog>
  );
}
