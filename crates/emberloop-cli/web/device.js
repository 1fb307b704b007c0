// Carries out what a game asks of the device, where the browser allows it.

/** How long a link waits for a gesture, in milliseconds. */
const LINK_PATIENCE = 5000;

/** @param {AbortSignal} signal */
function deviceControl(signal) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  let wantsLock = false;
  const renew = () => {
    lock?.then((held) => held?.release());
    const wanted = wantsLock && !document.hidden && !signal.aborted;
    lock = wanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
  };
  // The browser drops the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", renew, { signal });
  signal.addEventListener("abort", renew, { once: true });
  /** @param {{ vibration: number, keepAwake: boolean }} request */
  return ({ vibration, keepAwake }) => {
    if (vibration > 0) navigator.vibrate?.(Math.max(Math.round(vibration * 1000), 1));
    if (wantsLock !== (wantsLock = keepAwake)) renew();
  };
}

/**
 * A browser opens a tab only just after a gesture, and a touch becomes one when it ends. So a link
 * that would be blocked, such as one asked for as a finger lands, waits a little for that.
 * @param {AbortSignal} signal
 */
function linkOpener(signal) {
  let [waiting, timer] = ["", 0];
  const attempt = () => {
    if (!waiting || navigator.userActivation?.isActive === false) return;
    open(waiting, "_blank", "noopener");
    waiting = "";
  };
  for (const type of ["pointerup", "keyup"]) addEventListener(type, attempt, { signal, capture: true });
  /** @param {string} url */
  return (url) => {
    waiting = url;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (waiting) console.warn("emberloop: a link is not opened: the browser needs a tap or a key first");
      waiting = "";
    }, LINK_PATIENCE);
    attempt();
  };
}
