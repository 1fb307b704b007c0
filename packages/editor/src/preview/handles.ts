// What can be dragged in the preview, and the outlines that go with it. All is measured from the effect's position.

import { type Group, type Slot, groupOf, listOf, shown } from "../model/slots";
import { labelOf, say } from "../strings";
import { type Value, asList, asNumber, asNumbers, asRange } from "../toml/value";
import type { Point } from "./view";

export type Tone = "emitter" | "force" | "collider";

export interface Handle {
  id: string;
  label: string;
  tone: Tone;
  /** A `tag` shows its label, and stands beside its place so that several can share one. */
  look: "main" | "tag" | "grip";
  at: Point;
  move(to: Point): void;
}

export interface Guides {
  handles: Handle[];
  /** SVG paths. */
  outlines: { tone: Tone; path: string }[];
}

/** An arrow's length on the screen is this times the root of its acceleration, so that a weak and a strong one both fit. */
const ARROW = 5;
const MOST_GRIPS = 64;
const CENTRED = ["vortex", "attract", "repel", "orbit"];

const pointOf = (value: Value | undefined): Point => [asNumber(asList(value)[0]), asNumber(asList(value)[1])];
const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
const resized = ([x, y]: Point, to: (length: number) => number): Point => {
  const length = Math.hypot(x, y);
  return length === 0 ? [0, 0] : [(x * to(length)) / length, (y * to(length)) / length];
};
/** Puts a point at the start of a list of numbers, and keeps any z or size after it. */
const placed = (old: Value | undefined, [x, y]: Point): Value[] => [Math.round(x), Math.round(y), ...asList(old).slice(2)];
const distance = (a: Point, b: Point): number => Math.max(Math.round(Math.hypot(...minus(a, b))), 1);
const circle = ([x, y]: Point, radius: number): string => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const box = ([x, y]: Point, width: number, height: number): string => `M${x} ${y}h${width}v${height}h${-width}z`;

export function guidesOf(effect: Group, emitter: Group | undefined, zoom: number): Guides {
  const guides = new Builder();
  const offset = pointOf(emitter?.values.offset);
  guides.tone = "collider";
  for (const collider of listOf(effect.slot("collider")).items) guides.area(groupOf(collider), say("collider"));
  guides.tone = "force";
  for (const owner of emitter === undefined ? [effect] : [effect, emitter]) {
    const forces = groupOf(owner.slot("forces"));
    for (const { key } of forces.schema.fields) for (const force of listOf(forces.slot(key)).items) guides.force(force, offset, zoom);
  }
  guides.tone = "emitter";
  if (emitter !== undefined) guides.emitter(emitter, offset);
  return guides;
}

class Builder implements Guides {
  readonly handles: Handle[] = [];
  readonly outlines: Guides["outlines"] = [];
  tone: Tone = "emitter";

  emitter(emitter: Group, offset: Point): void {
    const shape = groupOf(emitter.slot("shape"));
    const slot = shape.slot(shape.schema.one_of!.find((key) => shape.values[key] !== undefined) ?? "circle");
    const [{ key }, label] = [slot.field, labelOf(slot.field)];
    if (key === "line") {
      this.#points(slot, offset, label);
    } else if (key === "lines") {
      asList(slot.value).forEach((value, index, all) => this.#points({ ...slot, value, path: [...slot.path, index], set: (line) => slot.set(all.with(index, line!)) }, offset, label));
    } else if (key === "rect" || key === "box") {
      const [width, height] = pointOf(slot.value);
      this.#outline(box(minus(offset, [width / 2, height / 2]), width, height));
      this.#add(slot, "grip", label, plus(offset, [width / 2, height / 2]), ([x, y]) => placed(slot.value, [2 * Math.abs(x - offset[0]), 2 * Math.abs(y - offset[1])]));
    } else if (key === "cone") {
      const [least, most] = asRange(emitter.values.direction ?? -90);
      const edge = (side: number): Point => {
        const angle = ((least + most + side * asNumber(slot.value)) * Math.PI) / 360;
        return plus(offset, [110 * Math.cos(angle), 110 * Math.sin(angle)]);
      };
      this.#outline(`M${edge(-1).join(" ")}L${offset.join(" ")}L${edge(1).join(" ")}`);
    } else if (slot.value !== undefined) {
      const [inner, outer] = asRange(slot.value);
      this.#outline(circle(offset, inner) + circle(offset, outer));
      this.#add(slot, "grip", label, minus(offset, [outer, 0]), (to) => (Array.isArray(slot.value) ? [inner, distance(to, offset)] : distance(to, offset)));
    }
    const place = emitter.slot("offset");
    this.#add(place, "main", say("emitter"), offset, (to) => placed(place.value, to));
  }

  force(slot: Slot, emitter: Point, zoom: number): void {
    const [force, label] = [groupOf(slot), labelOf(slot.field)];
    const [center, radius] = [force.slot("center"), force.slot("radius")];
    const middle = pointOf(shown(center));
    const hasCentre = CENTRED.includes(slot.field.key) || radius.value !== undefined;
    if (force.values.acceleration !== undefined) {
      const [push, tail] = [force.slot("acceleration"), hasCentre ? middle : emitter];
      const tip = plus(tail, resized(pointOf(push.value), (length) => (ARROW * Math.sqrt(length)) / zoom));
      this.#outline(`M${tail.join(" ")}L${tip.join(" ")}`);
      this.#add(push, "tag", label, tip, (to) => placed(push.value, resized(minus(to, tail), (length) => ((length * zoom) / ARROW) ** 2)));
    }
    if (hasCentre) this.#add(center, force.values.acceleration === undefined ? "tag" : "grip", label, middle, (to) => placed(center.value, to));
    if (radius.value !== undefined) {
      this.#outline(circle(middle, asNumber(radius.value)));
      this.#add(radius, "grip", `${label}: ${labelOf(radius.field)}`, minus(middle, [asNumber(radius.value), 0]), (to) => distance(to, middle));
    }
    if (force.values.region !== undefined) this.area(groupOf(force.slot("region")), `${label}: ${labelOf(force.slot("region").field)}`);
  }

  /** A collider or a region. */
  area(group: Group, label: string): void {
    const key = group.schema.one_of!.find((key) => group.values[key] !== undefined);
    if (key === undefined) return;
    const slot = group.slot(key);
    if (key === "line" || key === "polygon") return this.#points(slot, [0, 0], label);
    const [x = 0, y = 0, width = 0, height = 0] = asNumbers(slot.value);
    this.#outline(key === "rect" ? box([x, y], width, height) : circle([x, y], width));
    this.#add(slot, "tag", label, [x, y], (to) => placed(slot.value, to));
    const sized = (to: Point): Value => (key === "rect" ? [x, y, ...minus(to, [x, y]).map((side) => Math.max(Math.round(side), 1))] : [x, y, distance(to, [x, y])]);
    this.#add(slot, "grip", label, [x + width, y + height], sized);
  }

  #points(slot: Slot, offset: Point, label: string): void {
    const values = asList(slot.value);
    const points = values.map((value) => plus(offset, pointOf(value)));
    if (points.length === 0) return;
    this.#outline(`M${points.map((point) => point.join(" ")).join("L")}${slot.field.key === "polygon" ? "z" : ""}`);
    if (points.length <= MOST_GRIPS) points.forEach((point, index) => this.#add(slot, "grip", label, point, (to) => values.with(index, placed(values[index], minus(to, offset))), index));
    if (this.tone !== "collider") return;
    const [x, y] = points.reduce(plus);
    const middle: Point = [x / points.length, y / points.length];
    this.#add(slot, "tag", label, middle, (to) => values.map((value) => placed(value, plus(pointOf(value), minus(to, middle)))));
  }

  #add(slot: Slot, look: Handle["look"], label: string, at: Point, valueAt: (to: Point) => Value, part = 0): void {
    // A short form has no key of its own in its path, and a drag can turn it into a table.
    const path = slot.path.at(-1) === slot.field.key ? slot.path : [...slot.path, slot.field.key];
    this.handles.push({ id: `${path.join(".")}:${look}${part || ""}`, look, label, at, tone: this.tone, move: (to) => slot.set(valueAt(to)) });
  }

  #outline(path: string): void {
    this.outlines.push({ tone: this.tone, path });
  }
}
