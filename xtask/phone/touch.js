// Touches, and the gestures made of them.
import { drain, uptime } from "./clock.js";
import { px2vp, vp2px } from "./context.js";
import { attribute, shownIn } from "./layout.js";
import { enums, roots, screen } from "./screen.js";
import { chain, makeNode } from "./tree.js";

const TYPES = { down: "Down", move: "Move", up: "Up", cancel: "Cancel" };
/** In vp. */
const [PAN_DISTANCE, TAP_SLOP] = [5, 20];

export const gestureGlobals = {
  TapGesture: () => chain({ kind: "tap" }),
  PanGesture: (options) => chain({ kind: "pan", distance: options?.distance ?? PAN_DISTANCE }),
};

/** The fingers that are down, by id. */
export const fingers = new Map();

// arkui_ace_engine: frameworks/core/components_ng/base/frame_node.cpp, TouchTest
/** Adds the nodes that are hit, innermost first. It says whether those beneath are shut out. */
function hitTest(node, x, y, hits) {
  const { Default, Block, None } = enums.HitTestMode;
  const mode = attribute(node, "hitTestBehavior") ?? Default;
  const { box } = node;
  if (attribute(node, "enabled") === false) return false;
  if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height) return false;
  if (mode !== Block) shownIn(node).findLast((child) => hitTest(child, x, y, hits));
  if (mode !== None && !hits.isBlocked) hits.push(node);
  hits.isBlocked ||= mode === Block;
  return mode === Default || hits.isBlocked;
}

// arkui_ace_engine: frameworks/bridge/declarative_frontend/jsview/js_base_node.cpp. A builder whose root is
// a custom component with no attribute gets a node around that, which takes touches as any other does.
function hitRoots(root) {
  const [shown, [first]] = [shownIn(root), root.children];
  const isWrapped = root !== screen.page && shown.length > 0 && first.instance && shown[0] !== first;
  return isWrapped ? [{ ...makeNode("Stack"), box: shown[0].box, children: root.children }] : shown;
}

/** Those of one kind that win: the first in order of priority, and all that run in parallel. */
function winners(hits, kind) {
  const bound = (name) => hits.map((node) => ({ node, ...attribute(node, name)?.attributes }));
  const ordinary = bound("gesture").flatMap((gesture) => {
    const onAction = gesture.node.attributes.onClick;
    return [{ node: gesture.node, kind: onAction && "tap", onAction }, gesture];
  });
  const isWanted = (gesture) => gesture.kind === kind;
  const first = [...bound("priorityGesture").reverse(), ...ordinary].find(isWanted);
  return [first ?? [], bound("parallelGesture").filter(isWanted)].flat();
}

function pointOn({ box }, { id, x, y, type }) {
  const [localX, localY] = [x - px2vp(box.x), y - px2vp(box.y)];
  const places = { windowX: x, windowY: y, displayX: x, displayY: y, screenX: x, screenY: y, globalX: x, globalY: y };
  return { id, type, x: localX, y: localY, localX, localY, ...places };
}

async function recognize(finger, type, timestamp) {
  const [offsetX, offsetY] = [finger.x - finger.start[0], finger.y - finger.start[1]];
  const fire = async (gestures, name) => {
    for (const { node, [name]: [callback] = [] } of gestures) {
      const point = pointOn(node, finger);
      if (!node.isDestroyed) callback?.({ ...point, timestamp, offsetX, offsetY, fingerList: [point] });
      await drain();
    }
  };
  const [pans, distance] = [winners(finger.hits, "pan"), Math.hypot(offsetX, offsetY)];
  if (finger.isPanning) {
    await fire(pans, { move: "onActionUpdate", up: "onActionEnd", cancel: "onActionCancel" }[type]);
  } else if (type === "move" && distance >= pans[0]?.distance) {
    finger.isPanning = true;
    await fire(pans, "onActionStart");
    await fire(pans, "onActionUpdate");
  } else if (type === "up" && distance < TAP_SLOP) await fire(winners(finger.hits, "tap"), "onAction");
}

/** Gestures are only roughly as in ArkUI: the innermost wins, and a pan rules out a tap. */
export async function touch(type, x, y, id = 0) {
  if (type === "down") {
    const hits = [];
    roots().flatMap(hitRoots).findLast((node) => hitTest(node, vp2px(x), vp2px(y), hits));
    fingers.set(id, { id, hits, start: [x, y] });
  }
  if (!fingers.has(id) || !TYPES[type]) throw new Error(`finger ${id} cannot "${type}" now`);
  const finger = Object.assign(fingers.get(id), { x, y, type: enums.TouchType[TYPES[type]] });
  const timestamp = Math.round(uptime * 1e6);
  let isStopped = false;
  for (const node of finger.hits) {
    if (isStopped || node.isDestroyed) continue;
    attribute(node, "onTouch")?.({
      type: finger.type,
      timestamp,
      touches: [...fingers.values()].map((each) => pointOn(node, each)),
      changedTouches: [pointOn(node, finger)],
      stopPropagation: () => void (isStopped = true),
    });
    await drain();
  }
  await recognize(finger, type, timestamp);
  if (type === "up" || type === "cancel") fingers.delete(id);
}
