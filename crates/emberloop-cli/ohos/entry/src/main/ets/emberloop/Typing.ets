// Keeps the TextInput that lies over a text field and the game's own text in step.
import native from 'lib{{library}}.so';

/** In device pixels. The keyboard is "text", "numeric" or "email". */
export interface FieldPlace {
  x: number;
  y: number;
  width: number;
  height: number;
  keyboard: string;
}

/** The field that is being edited. The input takes its text and selection only with a new `revision`. */
export interface TextRequest {
  place: FieldPlace;
  revision: number;
  text: string;
  anchor: number;
  caret: number;
  fontSize: number;
  fontWeight: number;
  color: string;
}

export interface TextWishes {
  request: TextRequest | null;
  /** How many calls of `setField` the game had had by then. */
  heard: number;
}

/** Where the part of `after` that differs from `before` starts and ends. */
function difference(before: string, after: string): number[] {
  const most = Math.min(before.length, after.length);
  let start = 0, rest = 0;
  while (start < most && before[start] === after[start]) {
    start++;
  }
  // Two emoji can share the first half of their pairs.
  if (start > 0 && (after.charCodeAt(start - 1) & 0xfc00) === 0xd800) {
    start--;
  }
  while (start + rest < most && before[before.length - 1 - rest] === after[after.length - 1 - rest]) {
    rest++;
  }
  return [start, after.length - rest];
}

/** One run's input. It is ahead of the game, which hears of it a tick or more later. */
export class Typing {
  /** All that the input holds, and its selection. */
  text: string = '';
  start: number = 0;
  end: number = 0;
  private id: string;
  private revision?: number;
  /** The start and end of the preview text. */
  private preview: number[] = [0, 0];
  /** The latest selection in this text that was not empty. */
  private selected: number[] = [0, 0];
  private sent: number = 0;
  /** For each state that the game has yet to hear, the text before it. */
  private unheard: string[] = [];
  /** Whether Enter or Tab has been pressed since the game last set the text. */
  private hasLeft: boolean = false;

  constructor(id: string) {
    this.id = id;
  }

  isComposing(): boolean {
    return this.preview[1] > 0;
  }

  /** Gives whether the input is to be given `text`, `start` and `end`. */
  follow(wishes: TextWishes): boolean {
    const request = wishes.request;
    const revision = this.revision;
    this.revision = request?.revision;
    this.unheard = this.unheard.slice(this.unheard.length - (this.sent - wishes.heard));
    if (request === null || request.revision === revision) {
      return false;
    }
    if (revision === undefined) {
      this.act('shown');
    }
    const typed = revision === undefined ? '' : this.typedSince(request);
    this.hasLeft = false;
    if (typed === undefined) {
      return false;
    }
    const before = this.text;
    const start = Math.min(request.anchor, request.caret);
    const end = Math.max(request.anchor, request.caret);
    this.text = typed === '' ? request.text : request.text.slice(0, start) + typed + request.text.slice(end);
    this.start = start + typed.length;
    this.end = typed === '' ? end : this.start;
    this.preview = [0, 0];
    this.selected = [this.start, this.end];
    // What is still on its way will undo the game's text, which then has to be said again.
    if (this.unheard.length > 0) {
      this.report(before);
    }
    return true;
  }

  /** For `onChange`, whose `body` is without the preview text. */
  change(body: string, preview: string, offset: number): void {
    const before = this.text;
    const wasComposing = this.isComposing();
    // Before API 20 the body still has the selection that the preview text has replaced.
    const isReplacing = offset === this.selected[0] && (wasComposing ? this.selected[1] > offset : body === before);
    if (preview === '' || !isReplacing) {
      this.selected = preview === '' && body === before ? this.selected : [0, 0];
    }
    this.text = preview === '' ? body : body.slice(0, offset) + preview + body.slice(Math.max(offset, this.selected[1]));
    this.preview = preview === '' ? [0, 0] : [offset, offset + preview.length];
    if (this.text !== before) {
      // The game cuts an excess off at the caret, which the system has yet to report.
      this.end = preview === '' ? difference(before, this.text)[1] : this.preview[1];
      this.start = this.end;
    }
    if (this.text !== before || wasComposing !== this.isComposing()) {
      this.report(before);
    }
  }

  /** For `onTextSelectionChange`. */
  select(start: number, end: number): void {
    if (!this.isComposing() && (start !== this.start || end !== this.end)) {
      this.start = start;
      this.end = end;
      this.selected = start < end ? [start, end] : this.selected;
      this.report(this.text);
    }
  }

  act(action: string): void {
    this.hasLeft = this.hasLeft || ['submit', 'next', 'previous'].includes(action);
    native.actOnField(this.id, action);
  }

  /** What to add to the game's text, or nothing if the input's is to stand for the game to judge again. */
  private typedSince(request: TextRequest): string | undefined {
    const isAhead = this.unheard.length > 0;
    if (this.isComposing() && (isAhead || request.text === this.text)) {
      return undefined;
    }
    const seen = isAhead ? this.unheard[0] : this.text;
    const part = difference(seen, this.text);
    if (part[1] - part[0] === this.text.length - seen.length) {
      return this.text.slice(part[0], part[1]);
    }
    return this.hasLeft ? '' : undefined;
  }

  private report(before: string): void {
    if (this.revision !== undefined) {
      this.sent++;
      this.unheard.push(before);
      native.setField(this.id, this.text, this.start, this.end, this.preview[0], this.preview[1]);
    }
  }
}
