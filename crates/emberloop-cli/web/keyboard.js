// From the browser's key events to presses and releases, including the releases that macOS leaves out.

/** These keep their meaning to the browser, as does any key with Ctrl, Alt or Meta. */
const BROWSER_KEYS = ["Tab", "F5", "F11", "F12"];
/** While Cmd is held, macOS reports the release of these keys and no others. */
const MODIFIER_KEYS = /^(Shift|Control|Alt|Meta)/;

/** @param {CanvasView} view @param {(command: Command) => void} send */
function listenForKeys(view, send) {
  /** @type {Set<string>} */
  const held = new Set();
  let isMetaHeld = false;
  /** @param {string} code @param {boolean} down */
  const set = (code, down) => {
    if (down) held.add(code);
    else held.delete(code);
    send({ type: "key", code, down });
  };
  /** Any event tells whether Cmd is held, which matters when a system shortcut has taken its release. @param {KeyboardEvent | MouseEvent} event */
  const followMeta = ({ metaKey }) => {
    const hasEnded = isMetaHeld && !metaKey;
    isMetaHeld = metaKey;
    if (!hasEnded) return;
    for (const code of held) if (code.startsWith("Meta") || !MODIFIER_KEYS.test(code)) set(code, false);
  };

  view.listen(["keydown", "keyup"], (event) => {
    const { code, metaKey, repeat } = event;
    const down = event.type === "keydown";
    if (!(event.ctrlKey || event.altKey || metaKey || BROWSER_KEYS.includes(code))) event.preventDefault();
    followMeta(event);
    // On a Mac, Caps Lock gives one event for each press, of either kind.
    const isLock = code === "CapsLock" && navigator.platform.startsWith("Mac");
    if (isLock || (down && metaKey && !repeat && !MODIFIER_KEYS.test(code))) {
      for (const state of held.has(code) ? [false, true, false] : [true, false]) set(code, state);
    } else if (!repeat || !(metaKey || held.has(code))) {
      // A repeat of a key that was taken for released shows that it is still down.
      set(code, down);
    }
  });
  view.listen(["pointerdown", "pointermove"], (event) => event.pointerType === "mouse" && followMeta(event));
  view.listen(["blur"], () => held.clear());
}
