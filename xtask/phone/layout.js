// Gives each node a `box` in px, and tells it of changes. The rules are the plainest of ArkUI's:
// a container wraps its children and centres them, and what has no size of its own takes all the room.
import { px2vp, vp2px } from "./context.js";
import { enums, roots, screen } from "./screen.js";
import { sizeSurface } from "./surface.js";
import { buildTab, rebuild } from "./tree.js";

const TAB_BAR = 56;
const FILLS = ["Root", "XComponent", "Tabs", "TabContent"];

export const attribute = (node, name) => node.attributes[name]?.[0];

/** A custom component has a node of its own only if it was given attributes. */
export function childrenOf(node) {
  return node.children.flatMap((it) => (it.instance && Object.keys(it.attributes).length === 0 ? childrenOf(it) : it));
}

const placedIn = (node) =>
  childrenOf(node).filter(
    (child, index) =>
      attribute(child, "visibility") !== enums.Visibility.None && (node.kind !== "Tabs" || index === node.index),
  );

/** Those that are drawn and can be touched. */
export const shownIn = (node) =>
  placedIn(node).filter((child) => child.box && attribute(child, "visibility") !== enums.Visibility.Hidden);

function toPx(length, whole) {
  const number = parseFloat(length);
  if (Number.isNaN(number)) return undefined;
  return /%$/.test(length) ? (number * whole) / 100 : /\dpx$/.test(length) ? number : vp2px(number);
}

const barHeight = (tabs) => toPx(attribute(tabs, "barHeight") ?? TAB_BAR, 0);

/** Text is not drawn, so its size is a guess. */
function contentSize({ kind, given: [label] }) {
  const width = typeof label === "string" ? 8 * label.length : 0;
  return (kind === "Button" ? [width + 32, 40] : kind === "Text" ? [width, 20] : [0, 0]).map(vp2px);
}

/** Sets `size` and the children's `offset`. `forced` has the sides that the parent has settled. */
function measure(node, room, forced = []) {
  if (node.kind === "TabContent" && !node.wasShown) {
    buildTab(node);
    rebuild();
  }
  const size = ["width", "height"].map((name, side) => {
    const own = toPx(attribute(node, name) ?? attribute(node, "size")?.[name], room[side]);
    return forced[side] ?? own ?? (FILLS.includes(node.kind) ? room[side] : undefined);
  });
  const inner = size.map((length, side) => length ?? room[side]);
  if (node.kind === "Tabs") inner[1] -= barHeight(node);

  const [children, main] = [placedIn(node), ["Row", "Column"].indexOf(node.kind)];
  const weightOf = (child) => (main < 0 ? 0 : Number(attribute(child, "layoutWeight") ?? 0));
  const sum = (of) => children.reduce((total, child) => total + of(child), 0);
  const space = toPx(node.given[0]?.space, 0) ?? 0;
  const gaps = space * Math.max(0, children.length - 1);
  for (const child of children) if (!weightOf(child)) measure(child, inner);
  const spare = Math.max(0, inner[main] - gaps - sum((child) => (weightOf(child) ? 0 : child.size[main])));
  for (const child of children.filter(weightOf)) {
    measure(child, inner, Object.assign([], { [main]: (spare * weightOf(child)) / sum(weightOf) }));
  }

  node.size = size.map((length, side) => {
    const lengths = side === main ? [gaps + sum((child) => child.size[side])] : children.map((it) => it.size[side]);
    return length ?? Math.min(room[side], Math.max(contentSize(node)[side], ...lengths));
  });
  let along = 0;
  for (const child of children) {
    child.offset = node.size.map((length, side) => (side === main ? along : (length - child.size[side]) / 2));
    if (node.kind === "Root") child.offset = [0, 0];
    if (node.kind === "Tabs") child.offset = [0, barHeight(node)];
    along += child.size[main] + space;
  }
}

// arkui_ace_engine: frameworks/core/components_ng/base/frame_node.cpp
function place(node, x, y, notices) {
  const [old, [width, height]] = [node.box ?? { x: 0, y: 0, width: 0, height: 0 }, node.size];
  const box = (node.box = { x, y, width, height });
  const isResized = old.width !== width || old.height !== height;
  if (isResized && node.kind === "XComponent") sizeSurface(node);
  const area = (of) => {
    const at = (left, top) => ({ x: px2vp(left), y: px2vp(top) });
    const position = at(...(node.offset ?? [0, 0]));
    return { width: px2vp(of.width), height: px2vp(of.height), position, globalPosition: at(of.x, of.y) };
  };
  const notify = (name) => notices.push(() => attribute(node, name)?.(area(old), area(box)));
  if (isResized) notify("onSizeChange");
  if (isResized || old.x !== x || old.y !== y) notify("onAreaChange");
  for (const child of placedIn(node)) place(child, x + child.offset[0], y + child.offset[1], notices);
}

/** The roots that the last pass saw, so that one that has left is told so. */
let knownRoots = [];

// arkui_ace_engine: frameworks/core/components_ng/base/frame_node.cpp, TriggerVisibleAreaChangeCallback
function reportVisibility(node, clip) {
  const { x, y, width, height } = node.box ?? {};
  const seen = clip && node.box && [
    Math.max(clip[0], x),
    Math.max(clip[1], y),
    Math.min(clip[2], x + width),
    Math.min(clip[3], y + height),
  ];
  const ratio = (seen && (Math.max(0, seen[2] - seen[0]) * Math.max(0, seen[3] - seen[1])) / (width * height)) || 0;
  const [[steps, callback] = [[]], last] = [node.attributes.onVisibleAreaChange, node.ratio ?? 0];
  const isPast = (value, step) => (step < 1 ? value > step : value > 0.9999);
  node.ratio = ratio;
  if (steps.some((step) => isPast(ratio, step) !== isPast(last, step))) callback(ratio > last, ratio);
  const shown = shownIn(node);
  for (const child of childrenOf(node)) reportVisibility(child, shown.includes(child) && seen);
}

export function updateVisibility() {
  const [present, whole] = [roots(), [0, 0, vp2px(screen.width), vp2px(screen.height)]];
  for (const root of new Set([...knownRoots, ...present])) {
    if (!root.isDestroyed) reportVisibility(root, !screen.isHidden && present.includes(root) && whole);
  }
  knownRoots = present;
}

// arkui_ace_engine: frameworks/core/pipeline_ng/pipeline_context.cpp, FlushVsync
export function layOut() {
  rebuild();
  const notices = [];
  for (const root of roots()) {
    measure(root, [screen.width, screen.height].map(vp2px));
    place(root, 0, 0, notices);
  }
  for (const notice of notices) notice();
  updateVisibility();
}
