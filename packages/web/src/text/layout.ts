// Cuts a line into pieces that look the same wherever they stand, so that each is drawn once.
// Words recur and are kept whole, with their ligatures. Numbers and Chinese do not, and are cut up.

import type { Face, Piece } from "./faces";

/** Right-to-left letters, and the marks that reorder a line. */
const REORDERS = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Quotes, dashes and dots have other forms and widths in a run of Chinese, Japanese or Korean. */
const [SHARED_MARKS, EAST_ASIAN] = [/[\u00b7\u2010-\u2027]/, /[\u3040-\u9fff\uac00-\ud7a3]/];
/** What belongs to the character before it. */
const JOINS_ON = /[\p{M}\p{Join_Control}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]/uy;

const enum Class {
  Letter,
  Alone,
  Ideograph,
  Emoji,
}

/** The latest line. Its arrays are used again, and may be longer than `count`. */
export const line = { pieces: [] as Piece[], starts: [] as number[], count: 0, width: 0 };

function classOf(code: number): Class {
  if (code < 128) return code <= 32 || (code >= 48 && code <= 57) ? Class.Alone : Class.Letter;
  if ((code >= 0x3400 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7a3)) return Class.Ideograph;
  return (code >= 0x2600 && code <= 0x27bf) || (code >= 0x1f000 && code <= 0x1faff) ? Class.Emoji : Class.Letter;
}

/** The end of the piece that starts at `start`. */
function pieceEnd(text: string, start: number, first: Class): number {
  let end = start;
  for (let previous = 0; end < text.length; end += previous > 0xffff ? 2 : 1) {
    const code = text.codePointAt(end) as number;
    const continues = end === start || previous === 0x200d || (classOf(code) === first && (first === Class.Letter || first === Class.Emoji));
    JOINS_ON.lastIndex = end;
    if (!continues && (code < 0x300 || !JOINS_ON.test(text))) break;
    previous = code;
  }
  return end;
}

function isAscii(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) >= 128) return false;
  return true;
}

/** Fills `line`. */
export function layOut(face: Face, text: string): void {
  const isWhole = face.isWhole || (!isAscii(text) && (REORDERS.test(text) || (SHARED_MARKS.test(text) && EAST_ASIAN.test(text))));
  const { pieces, starts } = line;
  let [count, x] = [0, 0];
  for (let start = 0; start < text.length; count++) {
    const first = classOf(text.codePointAt(start) as number);
    const isDigit = first === Class.Alone && !(text.charCodeAt(start + 1) >= 0x300);
    const end = isWhole ? text.length : isDigit ? start + 1 : pieceEnd(text, start, first);
    const piece = face.piece(text, start, end, first === Class.Ideograph && end === start + 1);
    if (count > 0) x += face.advance(pieces[count - 1], piece);
    pieces[count] = piece;
    starts[count] = x;
    start = end;
  }
  line.count = count;
  line.width = count === 0 ? 0 : x + pieces[count - 1].width;
}
