// From the browser's gamepads, which have no events and no worker can read, to the player's commands.

/** In milliseconds. It is shorter than a frame, so that a press is there for the next tick. */
const GAMEPAD_POLL = 8;

/** @param {AbortSignal} signal @param {(command: Command) => void} send */
function listenForGamepads(signal, send) {
  /** What the player was last told of each number. @type {string[]} */
  const told = Array(8).fill("");
  let timer = 0;
  const poll = () => {
    /** @type {(Gamepad | null)[]} */
    let pads = [];
    try {
      pads = navigator.getGamepads();
    } catch {
      // A frame may be denied them, and so may a page without HTTPS.
    }
    told.forEach((before, index) => {
      const pad = pads[index];
      // In any other layout, which includes things that are no gamepads, a rest looks like a push.
      const numbers = pad?.connected && pad.mapping === "standard" ? gamepadNumbers(pad) : [];
      if (before !== (told[index] = numbers.join())) send({ type: "gamepad", index, numbers });
    });
    clearTimeout(timer);
    if (told.some(Boolean)) timer = setTimeout(poll, GAMEPAD_POLL);
  };
  addEventListener("gamepadconnected", poll, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer), { once: true });
  poll();
}

/** As `Engine.gamepad` takes them. @param {Gamepad} pad */
function gamepadNumbers({ buttons, axes }) {
  const bits = buttons.slice(0, 17).reduce((all, { pressed }, place) => all | (Number(pressed) << place), 0);
  return [bits, ...[0, 1, 2, 3].map((axis) => axes[axis] ?? 0), ...[6, 7].map((trigger) => buttons[trigger]?.value ?? 0)];
}
