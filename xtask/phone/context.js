// `UIContext`, and the overlay that lies over each page.
import { abilityContext } from "./resources.js";
import { screen } from "./screen.js";
import { describe, destroy, makeNode, rebuild } from "./tree.js";

export const vp2px = (vp) => vp * screen.density;
export const px2vp = (px) => px / screen.density;

const nodes = new WeakMap();

// arkui_ace_engine: frameworks/bridge/declarative_frontend/ark_node/src/component_content.ts
export class ComponentContent {
  #builder;

  constructor(_, builder, value) {
    this.#builder = builder.builder;
    nodes.set(this, makeNode("Root"));
    this.update(value);
  }

  update(value) {
    describe(nodes.get(this), () => this.#builder(value));
    rebuild();
  }

  /** The overlay has a reference of its own, so the nodes go only once it has let go too. */
  dispose() {
    const node = nodes.get(this);
    nodes.delete(this);
    if (screen.overlays.includes(node)) node.isDisposed = true;
    else if (node) destroy(node);
  }
}

export function removeOverlay(node) {
  screen.overlays = screen.overlays.filter((other) => other !== node);
  if (node?.isDisposed) destroy(node);
}

// It follows the declarations of `@ohos.arkui.UIContext`, and not their implementation.
const overlayManager = {
  addComponentContent(content, index = -1) {
    const node = nodes.get(content);
    removeOverlay(node);
    screen.overlays.splice(index < 0 ? Infinity : index, 0, node);
  },
  removeComponentContent: (content) => removeOverlay(nodes.get(content)),
};

export const uiContext = {
  vp2px,
  px2vp,
  runScopedTask: (task) => void task(),
  getHostContext: () => abilityContext,
  getFrameNodeByUniqueId: (id) => ({ getUniqueId: () => id }),
  getOverlayManager: () => overlayManager,
};
