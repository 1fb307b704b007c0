// Simulated time: timers, and the display's frames.

/** In milliseconds. The phone has been on for a day, so that 32-bit floats cannot hold it. */
export let uptime = 86_400_000;
const BOOT_DATE = Date.UTC(2025, 0, 1);

/** Lets microtasks run, as they do when a callback returns, and then what native threads have posted. */
export const drain = () => new Promise(setImmediate);

export const timers = new Map();
let timersMade = 0;

const timer = (repeats) => (callback, delay, ...values) => {
  const period = Math.max(delay || 0, 1);
  timers.set(++timersMade, { run: () => callback(...values), due: uptime + period, period, repeats });
  return timersMade;
};

export const timeGlobals = {
  setTimeout: timer(false),
  setInterval: timer(true),
  clearTimeout: (id) => void timers.delete(id),
  clearInterval: (id) => void timers.delete(id),
  Date: class extends Date {
    constructor(...parts) {
      super(...(parts.length > 0 ? parts : [Math.floor(BOOT_DATE + uptime)]));
    }
    static now() {
      return Math.floor(BOOT_DATE + uptime);
    }
  },
};

/** Runs the timers that fall due. */
export async function advance(milliseconds) {
  const end = uptime + milliseconds;
  for (;;) {
    const [id, next] = [...timers].sort((a, b) => a[1].due - b[1].due)[0] ?? [];
    if (!next || next.due > end) break;
    uptime = next.due;
    if (next.repeats) next.due += next.period;
    else timers.delete(id);
    next.run();
    await drain();
  }
  uptime = end;
}

/** The state of each `DisplaySync` that has been started. */
export const syncs = new Set();

// arkui_ace_engine: interfaces/napi/kits/display_sync/js_display_sync.cpp, and ui_display_sync.cpp
export const displaySync = {
  create() {
    const sync = { callback: undefined, rate: 0, frames: 0 };
    return {
      on: (_, callback) => void (sync.callback ??= callback),
      off: () => void (sync.callback = undefined),
      start: () => void syncs.add(sync),
      stop: () => void syncs.delete(sync),
      setExpectedFrameRateRange({ min, max, expected }) {
        const isValid = 0 <= min && min <= expected && expected <= max && max <= 144;
        if (!isValid) throw Object.assign(new Error("ExpectedFrameRateRange Error"), { code: 401 });
        sync.rate = expected;
      },
    };
  },
};

export async function vsync(hertz) {
  for (const sync of [...syncs]) {
    const every = sync.rate > 0 ? Math.max(1, Math.round(hertz / sync.rate)) : 1;
    if (!syncs.has(sync) || sync.frames++ % every !== 0) continue;
    const timestamp = Math.round(uptime * 1e6);
    sync.callback?.({ timestamp, targetTimestamp: timestamp + Math.round((every * 1e9) / hertz) });
    await drain();
  }
}
