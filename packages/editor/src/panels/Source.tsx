// The effect's text, with the engine's message at its place.

import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { commit, work } from "../model/history";
import { problem } from "../preview/compile";

/** An offset to put the cursor at. */
export const sought = signal<number | undefined>(undefined);

const COLORS = HighlightStyle.define([
  { tag: tags.comment, color: "#7f8aa3" },
  { tag: tags.string, color: "#8fdca4" },
  { tag: tags.number, color: "#ffb86b" },
  { tag: tags.atom, color: "#c9a2ff" },
  { tag: tags.propertyName, color: "#9ccfff" },
]);

export function Source(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => mount(parent.current!), []);
  return <div class="source" ref={parent} />;
}

function mount(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    doc: work.peek().text,
    extensions: [
      lineNumbers(), lintGutter(), keymap.of(defaultKeymap), StreamLanguage.define(toml), syntaxHighlighting(COLORS),
      EditorView.lineWrapping, EditorView.theme({}, { dark: true }), EditorView.contentAttributes.of({ "aria-label": "TOML" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && commit({ text: state.doc.toString() })),
    ],
  });
  const stops = [
    effect(() => {
      const [old, { text }] = [view.state.doc.toString(), work.value];
      if (old === text) return;
      // Only the part that differs is replaced, so that the cursor and the scroll stay.
      let [from, tail] = [0, 0];
      while (from < old.length && old[from] === text[from]) from++;
      while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
      view.dispatch({ changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) } });
    }),
    effect(() => {
      const found = problem.value;
      const from = Math.min(found?.offset ?? 0, view.state.doc.length);
      view.dispatch(setDiagnostics(view.state, found === undefined ? [] : [{ from, to: view.state.doc.lineAt(from).to, severity: "error", message: found.message }]));
    }),
    effect(() => {
      if (sought.value === undefined) return;
      const anchor = Math.min(sought.value, view.state.doc.length);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
      sought.value = undefined;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}
