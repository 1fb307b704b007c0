// A button that shows an icon, and has its words for a tooltip and for screen readers.

import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  id?: string;
  class?: string;
  icon: LucideIcon;
  label: string;
  /** The keys that do the same. */
  keys?: string;
  /** Whether the label stands beside the icon, where there is room. */
  hasText?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

export function IconButton({ id, class: extra = "", icon: Icon, label, keys, hasText, pressed, disabled, onClick }: Props): JSX.Element {
  return (
    <button id={id} class={`icon ${extra}`} aria-label={label} title={keys === undefined ? label : `${label} (${keys})`} aria-pressed={pressed} disabled={disabled} onClick={() => onClick()}>
      <Icon />
      {hasText && <span>{label}</span>}
    </button>
  );
}
