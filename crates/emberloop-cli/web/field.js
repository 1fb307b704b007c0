// A real input over the text field that is being edited, which brings the system's input methods,
// selection handles and paste menu. Only a game that can make a field has this script.

/** More than any field takes, so that the browser cuts a huge paste short. */
const MAX_FIELD_UNITS = 1 << 16;
/** The CSS pixels that a finger can move and still tap. */
const TAP_SLOP = 12;
/** How long a tapped input keeps the keyboard up for the game to begin editing, in milliseconds. */
const TAP_PATIENCE = 1000;

class FieldOverlay {
  #input = document.createElement("input");
  /** @type {FieldPlace[]} */
  #fields = [];
  /** That of the game's field, while it is being edited. @type {number | undefined} */
  #revision;
  /** The state that the game has, or will have once it has heard all that was sent. */
  #known = { text: "", places: "" };
  #sent = 0;
  /** For each state that the game has yet to hear, the text before it. @type {string[]} */
  #unheard = [];
  /** What the input method has yet to commit. */
  #composed = "";
  /** Whether Enter or Tab has been pressed since the game last set the text. */
  #hasLeft = false;
  #timer = 0;
  #view;
  #send;
  #placer;

  /** @param {CanvasView} view @param {(command: Command) => void} send */
  constructor(view, send) {
    this.#view = view;
    this.#send = send;
    view.input = this.#input;
    this.#placer = new FieldPlacer(view, this.#input, send);
    Object.assign(this.#input, { maxLength: MAX_FIELD_UNITS, enterKeyHint: "done", autocomplete: "off", autocapitalize: "off", spellcheck: false });
    this.#input.setAttribute("autocorrect", "off");
    this.#listenForText();
    this.#listenForKeys();
    this.#listenForFocus();
    this.#listenForTaps();
  }

  /** @param {TextWishes} wishes */
  follow({ request, fields, heard }) {
    this.#fields = fields;
    this.#unheard = this.#unheard.slice(this.#unheard.length - (this.#sent - heard));
    if (!request) return void (this.#revision === undefined || this.close());
    clearTimeout(this.#timer);
    this.#placer.show(request.place, request);
    if (request.revision === this.#revision) return;
    const isNew = this.#revision === undefined;
    this.#revision = request.revision;
    if (isNew) this.#act("shown");
    // A game that begins editing by itself does not take the focus from the rest of the page.
    // Nor does a revision that was on its way as the player left take it back.
    if (this.#view.hasFocus || (isNew && document.hasFocus() && document.activeElement === document.body)) this.#input.focus({ preventScroll: true });
    this.#adopt(request, isNew ? "" : this.#unheard[0]);
  }

  close() {
    clearTimeout(this.#timer);
    this.#revision = undefined;
    if (this.#isActive) this.#view.canvas.focus({ preventScroll: true });
    this.#placer.hide();
    this.#input.value = this.#composed = "";
  }

  /** Unlike `:focus`, this holds while the window is in the background. */
  get #isActive() {
    return /** @type {Partial<DocumentOrShadowRoot>} */ (this.#input.getRootNode()).activeElement === this.#input;
  }

  /**
   * Takes the game's text, and keeps what the player has typed meanwhile.
   * @param {TextRequest} request @param {string | undefined} seen The input's text when the game last heard, if it has changed since.
   */
  #adopt({ text, anchor, caret }, seen) {
    const input = this.#input;
    const typed = seen === undefined ? "" : insertion(seen, input.value);
    const isSameField = !this.#hasLeft;
    this.#hasLeft = false;
    // Setting the text would break off a composition. The game will hear of it, and judge again.
    if (this.#composed && (text === input.value || seen !== undefined)) return this.#report();
    if (typed === undefined && isSameField) return;
    const [start, end] = [Math.min(anchor, caret), Math.max(anchor, caret)];
    if (input.value !== text) input.value = text;
    this.#composed = "";
    input.setSelectionRange(start, end, caret < anchor ? "backward" : "forward");
    if (typed) input.setRangeText(typed, start, end, "end");
    // What is still on its way will undo the game's text, which then has to be said again.
    this.#known = this.#unheard.length > 0 ? { text: this.#known.text, places: "" } : { text, places: [anchor, caret, 0, 0].join() };
    this.#report();
  }

  #report() {
    const { value: text, selectionDirection } = this.#input;
    const [start, end, { length }] = [this.#input.selectionStart ?? 0, this.#input.selectionEnd ?? 0, this.#composed];
    // Android composes words that are already there, with the caret anywhere in them.
    const from = text.endsWith(this.#composed, end) ? end - length : text.lastIndexOf(this.#composed, start);
    const [anchor, caret] = selectionDirection === "backward" ? [end, start] : [start, end];
    /** @type {TextPlaces} */
    const places = length > 0 && from >= 0 ? [anchor, caret, from, from + length] : [anchor, caret, 0, 0];
    if (this.#revision === undefined || (text === this.#known.text && places.join() === this.#known.places)) return;
    this.#sent++;
    this.#unheard.push(this.#known.text);
    this.#known = { text, places: places.join() };
    this.#send({ type: "field", text, places });
  }

  /** @param {FieldAction} action */
  #act(action) {
    this.#send({ type: "fieldAction", action });
  }

  #listenForText() {
    const [input, { signal }] = [this.#input, this.#view];
    let isUpdating = false;
    // This comes before the text has changed.
    input.addEventListener("compositionupdate", ({ data }) => ([this.#composed, isUpdating] = [data, true]));
    input.addEventListener("input", () => ((isUpdating = false), this.#report()));
    input.addEventListener("compositionend", () => (([this.#composed, isUpdating] = ["", false]), this.#report()));
    // Browsers differ in which of the two they tell.
    for (const target of [input, document]) target.addEventListener("selectionchange", () => isUpdating || this.#report(), { signal });
  }

  #listenForKeys() {
    /** The key that went down last, if it did so in the input. */
    let own = "";
    this.#input.addEventListener("keydown", (event) => {
      const { key, code, repeat } = event;
      event.stopPropagation();
      if (!repeat) own = code;
      // Safari ends a composition before the Enter that ends it, which it marks only with this code.
      if (event.isComposing || event.keyCode === 229) return;
      /** @type {FieldAction | undefined} */
      const action = key === "Enter" ? "submit" : key === "Escape" ? "end" : key !== "Tab" ? undefined : event.shiftKey ? "previous" : "next";
      if (action || (repeat && code !== own)) event.preventDefault();
      if (!action || repeat) return;
      this.#hasLeft = true;
      this.#act(action);
    });
    // It may have gone down as the game's.
    this.#input.addEventListener("keyup", ({ code }) => this.#send({ type: "key", code, down: false }));
    // The Enter that ended editing would begin it again as it repeats.
    this.#view.listen(["keydown"], (event) => {
      if (!event.repeat) own = "";
      else if (event.code === own) event.stopImmediatePropagation();
    });
  }

  #listenForFocus() {
    const [input, view] = [this.#input, this.#view];
    let isPressOutside = false;
    /** @param {Event} event */
    const notePress = (event) => (isPressOutside = !event.composedPath().some((it) => it === input || it === view.canvas));
    addEventListener("pointerdown", notePress, { signal: view.signal, capture: true });
    input.addEventListener("focus", ({ relatedTarget }) => {
      isPressOutside = false;
      if (relatedTarget !== view.canvas) this.#send({ type: "focused", value: true });
    });
    input.addEventListener("blur", ({ relatedTarget }) => {
      // The window loses the focus for a moment as some desktops switch input methods.
      const isWindowAway = this.#isActive && !document.hasFocus();
      if (this.#revision !== undefined && !isWindowAway) this.#act("end");
      if (relatedTarget === view.canvas) return;
      // The keyboard's own Done key leaves the focus nowhere, though the player has not left the game.
      if (!relatedTarget && !isPressOutside && document.hasFocus()) view.canvas.focus({ preventScroll: true });
      else this.#send({ type: "focused", value: false });
    });
    // The game says whether a press ends editing. Until then the keyboard stays, and nothing moves under the finger.
    view.listen(["mousedown"], (event) => input.matches(":focus") && event.preventDefault());
  }

  /** iOS shows its keyboard only for a focus that is taken within the touch's own handler. */
  #listenForTaps() {
    /** @type {PointerEvent | undefined} */
    let press;
    this.#view.listen(["pointerdown"], (event) => (press = event));
    this.#view.listen(["pointerup"], (event) => {
      if (event.pointerType === "mouse" || event.pointerId !== press?.pointerId) return;
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_SLOP) return;
      const { x, y } = this.#view.locator()(event);
      const field = this.#fields.filter((it) => x >= it.x && x <= it.x + it.width && y >= it.y && y <= it.y + it.height).pop();
      if (!field) return;
      if (this.#revision === undefined) {
        this.#placer.show(field);
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.close(), TAP_PATIENCE);
      }
      this.#input.inputMode = field.keyboard;
      this.#input.focus({ preventScroll: true });
    });
  }
}

/** What was put in at one place to make `after` of `before`, if nothing else was done. @param {string} before @param {string} after */
function insertion(before, after) {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  // Two emoji can share the first half of their pairs.
  if (start < before.length && /[\ud800-\udbff]/.test(before[start - 1] ?? "")) start--;
  const end = start + after.length - before.length;
  return end >= start && after.slice(end) === before.slice(start) ? after.slice(start, end) : undefined;
}
