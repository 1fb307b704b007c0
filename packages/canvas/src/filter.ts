import { BLACK, ColorReader, parseColor } from "./color";
import { Commands, FILTERS } from "./commands";

const MOST_STEPS: number = 256;
/** The words of a step: its kind, four amounts and a colour. */
const STEP_WORDS: number = 6;

/** A list of filter functions. */
export class Filter {
  /** As it was set. */
  readonly text: string;
  /** Whether only the platform can apply it, as with `url()`. */
  isForeign: boolean = false;
  private steps: number[] = [];

  constructor(text: string) {
    this.text = text;
  }

  /** Adds a step by its name in `FILTERS`. */
  add(name: string, a: number, b: number, c: number, d: number, color: number): void {
    this.steps.push(FILTERS.indexOf(name), a, b, c, d, color);
  }

  /** Its length in a command. */
  words(): number {
    return this.steps.length;
  }

  /** Writes it as a command's list. */
  write(commands: Commands, at: number): void {
    for (let index = 0; index < this.steps.length; index++) {
      const field = index % STEP_WORDS;
      if (field === 0 || field === STEP_WORDS - 1) commands.ints[at + index] = this.steps[index];
      else commands.floats[at + index] = this.steps[index];
    }
  }
}

/** Reads the filter functions of CSS, with lengths in pixels. It gives null for anything else. */
export function parseFilter(text: string, reader: ColorReader): Filter | null {
  const filter = new Filter(text);
  const call = new RegExp("\\s*([a-z-]+)\\(((?:[^()]|\\([^()]*\\))*)\\)\\s*", "y");
  const lower = text.toLowerCase();
  do {
    const found = call.exec(lower);
    if (found === null || filter.words() >= MOST_STEPS * STEP_WORDS) return null;
    if (!addStep(filter, found[1], found[2].trim(), reader)) return null;
  } while (call.lastIndex < lower.length);
  return filter;
}

const QUANTITY: RegExp = new RegExp("^([+-]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:e[+-]?\\d+)?)([a-z%]*)$");
const LENGTHS: Map<string, number> = new Map<string, number>([["px", 1]]);
const FACTORS: Map<string, number> = new Map<string, number>([["", 1], ["%", 0.01]]);
const ANGLES: Map<string, number> = new Map<string, number>([
  ["rad", 1],
  ["deg", Math.PI / 180],
  ["grad", Math.PI / 200],
  ["turn", 2 * Math.PI],
]);

/** A number in one of the units, or NaN. */
function quantity(text: string, units: Map<string, number>): number {
  const found = QUANTITY.exec(text);
  if (found === null) return NaN;
  const value = Number(found[1]);
  return value === 0 && found[2] === "" ? 0 : value * (units.get(found[2]) ?? NaN);
}

function addStep(filter: Filter, name: string, argument: string, reader: ColorReader): boolean {
  if (name === "drop-shadow") return addShadow(filter, argument, reader);
  const kind = FILTERS.indexOf(name);
  // Those after the shadow are the engine's own.
  if (kind < 0 || kind > FILTERS.indexOf("drop-shadow")) return false;
  const units = name === "blur" ? LENGTHS : name === "hue-rotate" ? ANGLES : FACTORS;
  const amount = argument !== "" ? quantity(argument, units) : units === FACTORS ? 1 : 0;
  filter.add(name, amount, 0, 0, 0, 0);
  return Math.abs(amount) < 1e30 && (amount >= 0 || units === ANGLES);
}

function addShadow(filter: Filter, argument: string, reader: ColorReader): boolean {
  const parts: string[] = argument.match(new RegExp("[^\\s(]+(?:\\([^()]*\\))?", "g")) ?? [];
  let color = BLACK;
  if (parts.length > 0 && !QUANTITY.test(parts[0])) color = parseColor(parts.shift() as string, reader);
  else if (parts.length > 0 && !QUANTITY.test(parts[parts.length - 1])) color = parseColor(parts.pop() as string, reader);
  if (parts.length < 2 || parts.length > 3) return false;
  const x = quantity(parts[0], LENGTHS);
  const y = quantity(parts[1], LENGTHS);
  const blur = parts.length === 3 ? quantity(parts[2], LENGTHS) : 0;
  filter.add("drop-shadow", x, y, blur, 0, color);
  return Math.abs(x) + Math.abs(y) + blur < 1e30 && blur >= 0 && !Number.isNaN(color);
}
