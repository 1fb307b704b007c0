// From the browser's input events to the player's commands.

const [DOWN, MOVE, UP, CANCEL] = [0, 1, 2, 3];
/** By their bits in `buttons`, after the left one, which is a pointer. */
const MOUSE_KEYS = ["MouseRight", "MouseMiddle", "MouseBack", "MouseForward"];
/** The pixels in a wheel's line and page. */
const WHEEL_UNITS = [1, 40 / 3, 400];

/** @param {CanvasView} view @param {(command: Command) => void} send */
function listenForInput(view, send) {
  const on = view.listen.bind(view);

  view.makeFocusable();
  for (const name of ["touch-action", "user-select", "-webkit-user-select", "-webkit-touch-callout", "outline-style"]) view.style(name, "none");
  view.style("-webkit-tap-highlight-color", "transparent");
  // Safari zooms on a double tap or a pinch whatever `touch-action` says.
  on(["touchstart", "touchmove", "contextmenu"], (event) => event.cancelable && event.preventDefault());
  // The middle button would scroll or paste, and the back and forward ones would leave the page.
  on(["mousedown", "mouseup", "pointerup", "auxclick"], (event) => event.button > 0 && event.preventDefault());

  /** Safari 18.2's coalesced samples do not say whose they are. @param {PointerEvent} event @param {number} phase */
  const pointer = (event, phase, locate = view.locator(), sample = event) => {
    const finger = event.pointerType === "mouse" ? undefined : event.pointerId;
    send({ type: "pointer", finger, phase, ...locate(sample), time: performance.timeOrigin + sample.timeStamp });
  };
  /** @param {PointerEvent} event */
  const moves = (event) => {
    const [samples, locate] = [event.getCoalescedEvents?.() ?? [], view.locator()];
    (samples.length > 0 ? samples : [event]).forEach((sample) => pointer(event, MOVE, locate, sample));
  };
  let buttons = 0;
  /** A second button's press comes as a move, so presses are read from the changes. @param {PointerEvent} event */
  const mouse = (event) => {
    const now = event.type === "pointercancel" ? 0 : view.canvas.hasPointerCapture(event.pointerId) || event.type === "pointerdown" ? event.buttons : event.buttons & buttons;
    const changed = now ^ buttons;
    buttons = now;
    if (changed & 1) pointer(event, now & 1 ? DOWN : event.type === "pointercancel" ? CANCEL : UP);
    MOUSE_KEYS.forEach((code, index) => changed & (2 << index) && send({ type: "key", code, down: (now & (2 << index)) > 0 }));
  };
  on(["pointerdown", "pointermove", "pointerup", "pointercancel"], (event) => {
    if (event.type === "pointerdown") {
      if (!view.hasFocus) view.canvas.focus({ preventScroll: true });
      if (event.isTrusted) view.canvas.setPointerCapture(event.pointerId);
    }
    if (event.type === "pointermove") moves(event);
    if (event.pointerType === "mouse") mouse(event);
    else if (event.type !== "pointermove") pointer(event, event.type === "pointerdown" ? DOWN : event.type === "pointerup" ? UP : CANCEL);
  });

  // The page scrolls on past a game that the player has not picked.
  on(["wheel"], (event) => {
    if (!view.hasFocus) return;
    event.preventDefault();
    // Firefox gives pixels, as the others do, only if the deltas are read before their unit.
    const { deltaX, deltaY } = event;
    const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
    send({ type: "wheel", x: deltaX * unit, y: deltaY * unit });
  });
  listenForKeys(view, send);
  on(["focus", "blur"], (event) => event.relatedTarget === view.input || send({ type: "focused", value: event.type === "focus" }));
}
