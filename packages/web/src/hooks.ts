// The browser tells no one when a canvas is cleared, painted or read, so those calls are wrapped.

import { type AnyCanvas, type NativeContext, nativeContext } from "./native";

type Method = (this: unknown, ...values: unknown[]) => unknown;
type Methods = Record<string, Method | undefined>;

const resets = new WeakMap<object, () => void>();

function side(name: "width" | "height"): PropertyDescriptor {
  return {
    configurable: true,
    get(this: AnyCanvas): unknown {
      return Reflect.get(Object.getPrototypeOf(this) as object, name, this);
    },
    set(this: AnyCanvas, value: unknown) {
      Reflect.set(Object.getPrototypeOf(this) as object, name, value, this);
      resets.get(this)?.();
    },
  };
}

/** `place` is that of the attribute's name among the arguments. */
function attribute(name: string, place: number): PropertyDescriptor {
  function value(this: HTMLCanvasElement, ...values: unknown[]): void {
    const key = String(values[place]).toLowerCase();
    const isReset = (key === "width" || key === "height") && (name !== "removeAttribute" || this.hasAttribute(key));
    (Object.getPrototypeOf(this) as Methods)[name]?.apply(this, values);
    if (isReset) resets.get(this)?.();
  }
  return { configurable: true, writable: true, value };
}

const SIDES = { width: side("width"), height: side("height") };
const ATTRIBUTES = {
  setAttribute: attribute("setAttribute", 0),
  setAttributeNS: attribute("setAttributeNS", 1),
  removeAttribute: attribute("removeAttribute", 0),
};

/** Has `onReset` called, in place of any before it, whenever the canvas's width or height is set. */
export function watchResets(canvas: AnyCanvas, onReset: () => void): void {
  if (!resets.has(canvas)) Object.defineProperties(canvas, "setAttribute" in canvas ? { ...SIDES, ...ATTRIBUTES } : SIDES);
  resets.set(canvas, onReset);
}

export function unwatchResets(canvas: AnyCanvas): void {
  for (const name of Object.keys({ ...SIDES, ...ATTRIBUTES })) Reflect.deleteProperty(canvas, name);
  resets.delete(canvas);
}

const PAINTING = [
  "clearRect", "fillRect", "strokeRect", "fill", "stroke", "fillText", "strokeText", "drawImage", "putImageData", "reset", "drawFocusIfNeeded",
];
/** For each prototype of contexts, one in front of it whose painting methods tell of their first call. */
const watchers = new WeakMap<object, object>();
const isWatcher = new WeakSet<object>();

function watcherOf(prototype: Methods): object {
  const watcher = Object.create(prototype) as Methods;
  for (const name of PAINTING.filter((name) => name in prototype)) {
    watcher[name] = function (...values) {
      if (Object.getPrototypeOf(this) === watcher) Object.setPrototypeOf(this, prototype);
      resets.get((this as NativeContext).canvas)?.();
      return prototype[name]?.apply(this, values);
    };
  }
  watchers.set(prototype, watcher);
  isWatcher.add(watcher);
  return watcher;
}

/**
 * Has `onChange` called when one of the browser's canvases next changes, and gives whether that is
 * possible: it is only for a 2D context.
 */
export function watchPainting(canvas: AnyCanvas, onChange: () => void): boolean {
  let context: NativeContext | null;
  try {
    context = nativeContext(canvas, "2d");
  } catch {
    // Its control has been transferred.
    return false;
  }
  if (context === null) return false;
  const prototype = Object.getPrototypeOf(context) as Methods;
  if (!isWatcher.has(prototype)) Object.setPrototypeOf(context, watchers.get(prototype) ?? watcherOf(prototype));
  watchResets(canvas, onChange);
  return true;
}

export function unwatchPainting(context: NativeContext): void {
  const prototype = Object.getPrototypeOf(context) as object;
  if (isWatcher.has(prototype)) Object.setPrototypeOf(context, Object.getPrototypeOf(prototype) as object);
}

/** Tells the watcher of a canvas, if any, that it has changed. */
export function noteChange(canvas: object): void {
  resets.get(canvas)?.();
}

/** Replaces a method of one of a window's interfaces, if there is one, or one of its functions. */
export function wrap(globals: object, type: string | null, name: string, around: (original: Method) => Method): void {
  const owner = type === null ? (globals as Methods) : (globals as Record<string, { prototype: Methods } | undefined>)[type]?.prototype;
  const original = owner?.[name];
  if (owner === undefined || original === undefined) return;
  const properties = { name: { value: name }, length: { value: original.length } };
  Reflect.set(owner, name, Object.defineProperties(around(original), properties));
}

const isBuiltIn = (method: Method | undefined): boolean => method === undefined || String(method).includes("[native code]");

/** Makes a method of `ours` give way to one that the page puts on the browser's prototype, before or later. */
export function yieldToPage(ours: object, browsers: object, name: string): void {
  const [own, theirs] = [(ours as Methods)[name], browsers as Methods];
  let [seen, chosen]: (Method | undefined)[] = [undefined, own];
  Object.defineProperty(ours, name, {
    configurable: true,
    enumerable: true,
    get(): Method | undefined {
      if (theirs[name] === seen) return chosen;
      seen = theirs[name];
      // A recorder wraps every method, and would call the browser's on our context.
      return (chosen = isBuiltIn(seen) || !isBuiltIn(theirs.arcTo) ? own : seen);
    },
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { configurable: true, enumerable: true, writable: true, value });
    },
  });
}
