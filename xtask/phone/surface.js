// XComponents. It follows arkui_ace_engine: frameworks/core/components_ng/pattern/xcomponent/xcomponent_pattern.cpp.
import { ask } from "./library.js";
import { enums } from "./screen.js";

/** Those whose components are alive, oldest first. */
export const surfaces = [];
/** A real id has the process's in its upper half. */
let lastId = 4321 * 2 ** 32;

const surfaceOf = new WeakMap();

export class XComponentController {
  getXComponentSurfaceId() {
    return surfaceOf.get(this)?.id ?? "";
  }
  getXComponentSurfaceRect() {
    const { width = 0, height = 0 } = surfaceOf.get(this)?.box ?? {};
    return { offsetX: 0, offsetY: 0, surfaceWidth: width, surfaceHeight: height };
  }
  onSurfaceCreated() {}
  onSurfaceChanged() {}
  onSurfaceDestroyed() {}
}

class Surface {
  #number = ++lastId;
  id = String(this.#number);
  /** Its place on the screen, in px. */
  box;

  order(name, ...numbers) {
    return ask(name, "", this.#number, ...numbers);
  }

  get flushes() {
    return this.order("look").flushes;
  }

  /** The buffer that it shows, as premultiplied RGBA. It is 0 by 0 if there is none. */
  get picture() {
    const { width, height, buffer } = this.order("look", 1);
    return { width, height, data: new Uint8Array(buffer) };
  }
}

/** The early releases give a size with its fractions, so this does. */
export function sizeSurface(node) {
  const [{ width, height }, { type, controller, libraryname }] = [node.box, node.first];
  if (type !== enums.XComponentType.TEXTURE || libraryname) throw new Error("that XComponent is not simulated");
  if (width <= 0 || height <= 0) return;
  const isNew = !node.surface;
  if (isNew) {
    node.surface = Object.defineProperty(new Surface(), "box", { get: () => node.box });
    node.surface.order("open");
    surfaces.push(node.surface);
    surfaceOf.set(controller, node.surface);
  }
  node.surface.order("size", width, height);
  if (isNew) {
    node.attributes.onLoad?.[0]();
    controller.onSurfaceCreated(node.surface.id);
  }
  controller.onSurfaceChanged(node.surface.id, { offsetX: 0, offsetY: 0, surfaceWidth: width, surfaceHeight: height });
}

export function closeSurface({ surface, first, attributes }) {
  if (!surface) return;
  first.controller.onSurfaceDestroyed(surface.id);
  attributes.onDestroy?.[0]();
  surfaces.splice(surfaces.indexOf(surface), 1);
  surface.order("close");
}
