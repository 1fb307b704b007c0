// A simulated HarmonyOS phone, which runs the files of the built `.har` under Node.
//
// A process is one app: its modules and its native library load once, and its clock never goes back.
// Sizes and touches are in vp, and pictures in px. Time passes only in `frames` and `wait`.
import fs from "node:fs";
import { advance, drain, syncs, timers, uptime, vsync } from "./clock.js";
import { removeOverlay, uiContext } from "./context.js";
import { layOut, updateVisibility } from "./layout.js";
import { ask, log } from "./library.js";
import { globals, load } from "./loader.js";
import { rawfileFolders } from "./resources.js";
import { roots, screen } from "./screen.js";
import { Screenshot } from "./screenshot.js";
import { surfaces } from "./surface.js";
import { fingers, touch } from "./touch.js";
import { add, describe, destroy, makeNode, rebuild } from "./tree.js";

const PATIENCE_MILLISECONDS = 60_000;
const FAULTY_CALLS = ["CreateNativeWindowFromSurfaceId", "RequestBuffer", "FlushBuffer", "fence", "pthread_create"];

/** The folder of cases from outside the repository. Without it, a test that needs it is skipped. */
export const shared = process.env.PHONE_SHARED;

const everyNode = (node) => [node, ...node.children.flatMap(everyNode)];

function linkOf(descriptor) {
  try {
    return fs.readlinkSync(`/proc/self/fd/${descriptor}`);
  } catch {
    return "";
  }
}

const phone = {
  /** What scripts see with no import: `$rawfile`, `Color`, `setInterval` and so on. */
  globals,
  uiContext,
  rawfileFolders,
  /** Each has `id`, `box`, `flushes` and `picture`. */
  surfaces,

  /** `emberloop`, a kit, `libemberloop.so`, `pages/NAME` of the tests, or `entry/src/main/ets/...` of the example. */
  import: (name) => load(name),

  /** Replaces the page with a struct, or with a path's `@Entry`. The next frame lays it out. */
  show(struct, params = {}) {
    this.close();
    screen.page = makeNode("Root");
    describe(screen.page, () => add(0, typeof struct === "string" ? load(struct).__entry : struct, [params]));
    rebuild();
    const [{ instance }] = screen.page.children;
    instance.onPageShow?.();
    return instance;
  },

  /** Destroys the page. */
  close() {
    const { page } = screen;
    screen.page = undefined;
    page?.children[0].instance.onPageHide?.();
    if (page) destroy(page);
  },

  /** The instances of a struct, or the boxes in px of what has this `id` or label. */
  find(wanted) {
    const nodes = roots().flatMap(everyNode);
    if (typeof wanted !== "string") return nodes.filter((node) => node.kind === wanted).map((node) => node.instance);
    return nodes.filter((node) => [node.attributes.id?.[0], node.given[0]].includes(wanted)).map((node) => node.box);
  },

  /** What each `Text` and `Button` says. */
  get texts() {
    const labels = roots().flatMap(everyNode).filter(({ kind }) => kind === "Text" || kind === "Button");
    return labels.map((node) => node.given[0]);
  },

  /** Each has timers, `displaySync` and then layout. With `settle` off, native threads may fall behind. */
  async frames(count = 1, hertz = 60, { settle = true } = {}) {
    await drain();
    for (let frame = 0; frame < count; frame++) {
      await advance(1000 / hertz);
      if (!screen.isHidden) {
        await vsync(hertz);
        layOut();
      }
      await (settle ? this.settle() : drain());
    }
  },

  /** Time passes and timers run, with no frame. */
  wait: advance,

  /** Waits until the library's threads are idle, and scripts have had all that they posted. */
  async settle() {
    const start = Date.now();
    for (let calm = 0; calm < 2; ) {
      if (Date.now() - start > PATIENCE_MILLISECONDS) throw new Error("the library's threads never rest");
      await drain();
      calm = ask("idle", "", 100).isIdle ? calm + 1 : 0;
    }
  },

  /** Collects garbage, and runs the finalizers. */
  async collect() {
    for (let round = 0; round < 3; round++) {
      await this.settle();
      globalThis.gc();
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    await this.settle();
  },

  /** `touch(type, x, y, finger = 0)`, where the type is `down`, `move`, `up` or `cancel`. */
  touch,

  /** At a place, or in the middle of what has this `id` or label. */
  async tap(x, y) {
    if (typeof x === "string") {
      const [box] = this.find(x);
      if (!box) throw new Error(`the screen has no "${x}"`);
      [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(uiContext.px2vp);
    }
    await touch("down", x, y);
    await touch("up", x, y);
  },

  // arkui_ace_engine: frameworks/core/pipeline_ng/pipeline_context.cpp. One release frees the buffers first.
  async background(isHidden) {
    screen.isHidden = isHidden;
    if (isHidden) {
      for (const surface of surfaces) surface.order("clean");
      updateVisibility();
    }
    screen.page?.children[0].instance[isHidden ? "onPageHide" : "onPageShow"]?.();
    await drain();
  },

  /** It takes effect in the next frame. */
  resize(width, height, density = screen.density) {
    Object.assign(screen, { width, height, density });
  },

  screenshot: () => new Screenshot(),

  /** Each call of one of `FAULTY_CALLS` takes this long, in real time. Zero also ends a wait that has begun. */
  delay: (call, milliseconds) => void ask("fault", call, milliseconds, 0),
  failOnce: (call) => void ask("fault", call, 0, 1),
  /** Until the next `openPhone`. */
  failAlways: (call) => void ask("fault", call, 0, 1e9),

  /** Returns once a native thread is in a call that `delay` has slowed. */
  async untilDelayed() {
    for (const start = Date.now(); this.delayedCalls === 0; await drain()) {
      if (Date.now() - start > PATIENCE_MILLISECONDS) throw new Error("no call was delayed");
    }
  },

  /** Lines such as `log W text`, `refused CALL: why` and `qos 5`. */
  get log() {
    return log();
  },
  get uptime() {
    return uptime;
  },
  get liveTimers() {
    return timers.size;
  },
  get liveDisplaySyncs() {
    return syncs.size;
  },
  get overlays() {
    return screen.overlays.length;
  },
  get openFences() {
    return fs.readdirSync("/proc/self/fd").filter((name) => linkOf(name).includes("phone-fence")).length;
  },
  /** The library's own mappings of buffers. */
  get liveMappings() {
    return fs.readFileSync("/proc/self/maps", "utf8").split("phone-buffer").length - 1 - this.liveBuffers;
  },
};

for (const name of ["nativeCalls", "heapBytes", "threads", "liveWindows", "liveBuffers", "delayedCalls"]) {
  Object.defineProperty(phone, name, { get: () => ask("counts")[name] });
}

/** Gives the phone with an empty screen and log. With `strict` off, for benchmarks, buffers are not checked. */
export async function openPhone({ density = 3, width = 360, height = 780, strict = true } = {}) {
  for (const call of FAULTY_CALLS) phone.delay(call, 0);
  phone.close();
  screen.overlays.forEach(removeOverlay);
  updateVisibility();
  fingers.clear();
  await phone.settle();
  Object.assign(screen, { density, width, height, isHidden: false });
  ask("strict", "", Number(strict));
  log().length = 0;
  return phone;
}
