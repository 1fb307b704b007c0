// The tree of components. A `build()` runs again when its state changes, and each node that it
// describes from the same place in the source is kept.
import { uiContext } from "./context.js";
import { closeSurface } from "./surface.js";

const BUILT_IN = "Stack Column Row Tabs TabContent Text Button XComponent Blank Divider Image Slider Toggle".split(" ");

/** The custom components that must be built again. */
const dirty = new Set();
/** While a node's children are described: those that it had, and those so far. */
let scope;
let componentsMade = 0;

export class Component {
  #id = ++componentsMade;

  getUniqueId() {
    return this.#id;
  }

  getUIContext() {
    return uiContext;
  }
}

/** As the system does, it puts an object behind a proxy, which is not identical to it. */
function observe(node, name, watch) {
  const change = () => (dirty.add(node), watch && node.instance[watch](name));
  const set = (object, key, value) => (object[key] === value || ((object[key] = value), change()), true);
  const wrap = (value) => (typeof value === "object" && value !== null ? new Proxy(value, { set }) : value);
  let value = wrap(node.instance[name]);
  Object.defineProperty(node.instance, name, {
    get: () => value,
    set(given) {
      if (given === value) return;
      value = wrap(given);
      change();
    },
  });
}

// arkui_ace_engine: frameworks/bridge/declarative_frontend/state_mgmt/src/lib/partial_update/pu_synced_property_one_way.ts
/** What a `@Prop` gets. Functions are shared, and a typed array becomes a plain object with its prototype. */
function deepCopy(value, copies = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const Kind = [Set, Map, Array].find((kind) => value instanceof kind) ?? Object;
  const copy = value instanceof Date ? new Date(value) : new Kind();
  copies.set(value, Object.setPrototypeOf(copy, Object.getPrototypeOf(value)));
  if (Kind === Set) for (const item of value) copy.add(deepCopy(item, copies));
  if (Kind === Map) for (const [key, item] of value) copy.set(key, deepCopy(item, copies));
  for (const [key, item] of Object.entries(value)) copy[key] = deepCopy(item, copies);
  return copy;
}

function instantiate(node) {
  node.instance = new node.kind();
  for (const [name, value] of Object.entries(node.given[0] ?? {})) {
    if (value !== undefined) node.instance[name] = node.kind.__observed[name]?.isProp ? deepCopy(value) : value;
  }
  for (const [name, { watch }] of Object.entries(node.kind.__observed)) observe(node, name, watch);
  node.instance.aboutToAppear?.();
  dirty.add(node);
}

/** Makes `node`'s children what `body` describes. */
export function describe(node, body) {
  const outer = scope;
  const own = (scope = { node, old: new Map(node.children.map((it) => [it.key, it])), all: new Map(), item: "" });
  try {
    body();
  } finally {
    scope = outer;
  }
  node.children = [...own.all.values()];
  for (const [key, child] of own.old) if (!own.all.has(key)) destroy(child);
}

function forEach(site, [items, each, keyOf = (item, index) => `${index}__${JSON.stringify(item)}`]) {
  const outer = scope.item;
  items.forEach((item, index) => {
    scope.item = `${outer}/${site}:${keyOf(item, index)}`;
    each(item, index);
  });
  scope.item = outer;
}

/** Takes any method, and keeps its arguments in `attributes`. */
export function chain(attributes) {
  const proxy = new Proxy(attributes, {
    get: (_, name) => (name === "attributes" ? attributes : (...values) => ((attributes[name] = values), proxy)),
  });
  return proxy;
}

export const makeNode = (kind) => ({ kind, given: [], attributes: {}, children: [] });

/** A tab is built when it is first shown, and then kept. */
function updateTabs(node, [options], before) {
  if (options?.index !== before?.index || node.index === undefined) node.index = options?.index ?? 0;
  if (options?.controller) options.controller.tabs = node;
}

export function buildTab(node) {
  node.wasShown = true;
  describe(node, node.body ?? (() => {}));
}

/** What `xtask/arkts/compile.js` writes for each component. `site` is its place in the source. */
export function add(site, kind, given, body) {
  if (kind === "ForEach") return forEach(site, given);
  const isCustom = kind.prototype instanceof Component;
  if (typeof kind === "function" && !isCustom) return kind(...given);
  if (!isCustom && !BUILT_IN.includes(kind)) throw new Error(`${kind} is not simulated`);

  let key = `${scope.item}/${site}`;
  while (scope.all.has(key)) key += "+";
  const old = scope.old.get(key);
  const node = old ?? { ...makeNode(kind), key, first: given[0] };
  scope.all.set(key, node);
  if (kind === "Tabs") updateTabs(node, given, node.given[0]);
  Object.assign(node, { given, body, attributes: {} });
  if (isCustom && !old) instantiate(node);
  else if (isCustom) {
    for (const [name, value] of Object.entries(given[0] ?? {})) {
      if (kind.__observed[name]?.isProp) node.instance[name] = deepCopy(value);
    }
  } else if (kind !== "TabContent" || node.wasShown) describe(node, body ?? (() => {}));
  return chain(node.attributes);
}

export function rebuild() {
  for (const node of dirty) {
    dirty.delete(node);
    if (!node.isDestroyed) describe(node, () => node.instance.build());
  }
}

// arkui_ace_engine: frameworks/core/components_ng/pattern/custom/custom_node_base.cpp
export function destroy(node) {
  node.isDestroyed = true;
  node.instance?.aboutToDisappear?.();
  node.children.forEach(destroy);
  closeSurface(node);
}
