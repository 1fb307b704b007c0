import { Matrix } from "./matrix";
import { Path } from "./path";

const LETTERS: string = "mlhvcsqtaz";
/** How many numbers each of those takes. */
const COUNTS: number[] = [2, 2, 1, 1, 6, 4, 4, 2, 7, 0];
const SPACE: RegExp = new RegExp("[\\s,]*", "y");
const NUMBER: RegExp = new RegExp("[+-]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][+-]?\\d+)?", "y");
const FLAG: RegExp = new RegExp("[01]", "y");

/** Adds SVG path data to `path`, up to its first mistake, as browsers do. */
export function addSvg(path: Path, data: string): void {
  new SvgReader(path, data).readAll();
}

class SvgReader {
  private readonly path: Path;
  private readonly data: string;
  private at: number = 0;
  private x: number = 0;
  private y: number = 0;
  private startX: number = 0;
  private startY: number = 0;
  /** The last control point, and `c` or `q` for the kind of curve that left it. */
  private controlX: number = 0;
  private controlY: number = 0;
  private curve: string = "";

  constructor(path: Path, data: string) {
    this.path = path;
    this.data = data;
  }

  readAll(): void {
    let command = "";
    for (this.match(SPACE); this.at < this.data.length; this.match(SPACE)) {
      const next = this.data.charAt(this.at);
      if (LETTERS.includes(next.toLowerCase())) {
        if (command === "" && next !== "m" && next !== "M") return;
        command = next;
        this.at++;
      } else if (command === "" || command === "z" || command === "Z") {
        return;
      } else if (command === "m" || command === "M") {
        command = command === "m" ? "l" : "L";
      }
      const kind = command.toLowerCase();
      const numbers: number[] = [];
      while (numbers.length < COUNTS[LETTERS.indexOf(kind)]) {
        this.match(SPACE);
        const text = this.match(kind === "a" && (numbers.length === 3 || numbers.length === 4) ? FLAG : NUMBER);
        if (text === "") return;
        numbers.push(Number(text));
      }
      this.add(kind, kind === command, numbers);
    }
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.data);
    if (found === null) return "";
    this.at = pattern.lastIndex;
    return found[0];
  }

  private add(kind: string, isRelative: boolean, numbers: number[]): void {
    const left = isRelative ? this.x : 0;
    const top = isRelative ? this.y : 0;
    const last = numbers.length - 1;
    const x = kind === "z" ? this.startX : kind === "v" ? this.x : left + numbers[kind === "h" ? 0 : last - 1];
    const y = kind === "z" ? this.startY : kind === "h" ? this.y : top + numbers[last];
    const curve = kind === "c" || kind === "s" ? "c" : kind === "q" || kind === "t" ? "q" : "";
    if (curve !== "") {
      const isSmooth = kind !== curve;
      const mirrors = this.curve === curve;
      const firstX = !isSmooth ? left + numbers[0] : mirrors ? 2 * this.x - this.controlX : this.x;
      const firstY = !isSmooth ? top + numbers[1] : mirrors ? 2 * this.y - this.controlY : this.y;
      this.controlX = curve === "c" ? left + numbers[last - 3] : firstX;
      this.controlY = curve === "c" ? top + numbers[last - 2] : firstY;
      if (curve === "c") this.path.bezierCurveTo(firstX, firstY, this.controlX, this.controlY, x, y);
      else this.path.quadraticCurveTo(firstX, firstY, x, y);
    } else if (kind === "m") {
      this.path.moveTo(x, y);
      this.startX = x;
      this.startY = y;
    } else if (kind === "z") {
      this.path.closePath();
    } else if (kind === "a") {
      this.addArc(numbers, x, y);
    } else {
      this.path.lineTo(x, y);
    }
    this.curve = curve;
    this.x = x;
    this.y = y;
  }

  /** As curves, so that it ends exactly at (x, y). It is worked out where the ellipse is a unit circle. */
  private addArc(numbers: number[], x: number, y: number): void {
    const cos = Math.cos((numbers[2] * Math.PI) / 180);
    const sin = Math.sin((numbers[2] * Math.PI) / 180);
    const rx = Math.abs(numbers[0]);
    const ry = Math.abs(numbers[1]);
    const chordX = (cos * (x - this.x) + sin * (y - this.y)) / rx;
    const chordY = (cos * (y - this.y) - sin * (x - this.x)) / ry;
    const halfChord = Math.hypot(chordX, chordY) / 2;
    if (!(halfChord > 0 && halfChord < Infinity)) {
      this.path.lineTo(x, y);
      return;
    }
    // Radii that are too short to reach grow until they do.
    const growth = Math.max(halfChord, 1);
    const smaller = 2 * Math.asin(halfChord / growth);
    const way = numbers[4] === 1 ? 1 : -1;
    const sweep = way * (numbers[3] === 1 ? 2 * Math.PI - smaller : smaller);
    // The middle of the arc lies at a right angle to the chord.
    const start = Math.atan2(chordY, chordX) - (way * Math.PI) / 2 - sweep / 2;
    const m = new Matrix();
    m.set(cos * rx * growth, sin * rx * growth, -sin * ry * growth, cos * ry * growth, this.x, this.y);
    m.multiply(1, 0, 0, 1, -Math.cos(start), -Math.sin(start));
    const count = Math.max(Math.ceil(Math.abs(sweep) / (Math.PI / 2) - 1e-6), 1);
    const handle = (4 / 3) * Math.tan(sweep / count / 4);
    const xAt = (angle: number, along: number): number =>
      m.e + m.a * (Math.cos(angle) - along * Math.sin(angle)) + m.c * (Math.sin(angle) + along * Math.cos(angle));
    const yAt = (angle: number, along: number): number =>
      m.f + m.b * (Math.cos(angle) - along * Math.sin(angle)) + m.d * (Math.sin(angle) + along * Math.cos(angle));
    for (let index = 1; index <= count; index++) {
      const from = start + (sweep * (index - 1)) / count;
      const to = start + (sweep * index) / count;
      const endX = index === count ? x : xAt(to, 0);
      const endY = index === count ? y : yAt(to, 0);
      this.path.bezierCurveTo(xAt(from, handle), yAt(from, handle), xAt(to, -handle), yAt(to, -handle), endX, endY);
    }
  }
}
