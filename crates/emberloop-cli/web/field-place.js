// Keeps a text field's input exactly over the game's, and the game still under an on-screen keyboard.

/** iOS zooms in on an input with a smaller font, so a smaller one is this, scaled down. */
const UNZOOMED_FONT = 16;
/** In CSS pixels. A browser's bars are less than this as they come and go. */
const LEAST_KEYBOARD = 100;
/** How long a keyboard can take to go, in milliseconds. */
const KEYBOARD_EXIT = 700;

class FieldPlacer {
  /** @type {{ place: FieldPlace, request?: TextRequest } | undefined} */
  #shown;
  /** The window before any keyboard came, and the canvas's own `min-height` if that is being held. @type {{ size: number[], scroll: number[], minHeight?: string } | undefined} */
  #before;
  /** The style that the input was last given, and where `top: 0` then was. */
  #placed = { style: "", y: 0 };
  #height = 0;
  #frame = 0;
  #timer = 0;
  #view;
  #input;
  #send;

  /** @param {CanvasView} view @param {HTMLInputElement} input @param {(command: Command) => void} send */
  constructor(view, input, send) {
    this.#view = view;
    this.#input = input;
    this.#send = send;
    view.signal.addEventListener("abort", () => this.#letGo(), { once: true });
  }

  /** With no request it is transparent, which also keeps iOS from scrolling to it. @param {FieldPlace} place @param {TextRequest} [request] */
  show(place, request) {
    const input = this.#input;
    this.#shown = { place, request };
    if (input.inputMode !== place.keyboard) input.inputMode = place.keyboard;
    if (!input.isConnected) {
      this.#hold();
      // In the top layer no ancestor clips or transforms it, and beside the canvas it is in any dialog.
      if (typeof input.showPopover === "function" && this.#view.original.isConnected) {
        input.popover = "manual";
        this.#view.original.after(input);
        input.showPopover();
      } else {
        (document.fullscreenElement ?? document.body).append(input);
      }
    }
    this.#follow();
  }

  hide() {
    if (!this.#shown) return;
    this.#shown = undefined;
    cancelAnimationFrame(this.#frame);
    this.#input.remove();
    this.#tell(0);
    this.#timer = setTimeout(() => this.#letGo(), KEYBOARD_EXIT);
  }

  /** Some browsers and most apps' web views shrink the window for a keyboard. */
  #hold() {
    clearTimeout(this.#timer);
    if (this.#before) return;
    const { canvas, original: { style } } = this.#view;
    this.#before = { size: [innerWidth, innerHeight], scroll: [scrollX, scrollY] };
    if (!matchMedia("(pointer: coarse)").matches) return;
    this.#before.minHeight = style.minHeight;
    style.minHeight = getComputedStyle(canvas).height;
  }

  #letGo() {
    clearTimeout(this.#timer);
    if (this.#before?.minHeight !== undefined) this.#view.original.style.minHeight = this.#before.minHeight;
    this.#before = undefined;
  }

  /** In each frame, since nothing tells of all the ways in which a page can move its canvas. */
  #follow() {
    cancelAnimationFrame(this.#frame);
    if (!this.#shown) return;
    this.#frame = requestAnimationFrame(() => this.#follow());
    if (this.#before?.size[0] !== innerWidth) {
      // The device has been turned.
      this.#letGo();
      this.#before = { size: [innerWidth, innerHeight], scroll: [scrollX, scrollY] };
    }
    const locate = this.#view.locator();
    const [origin, east, south] = [[0, 0], [1, 0], [0, 1]].map(([clientX, clientY]) => locate({ clientX, clientY }));
    const toGame = new DOMMatrix([east.x - origin.x, east.y - origin.y, south.x - origin.x, south.y - origin.y, origin.x, origin.y]);
    const toWindow = toGame.inverse();
    if (Number.isNaN(toWindow.a)) return;
    this.#place(this.#shown.place, this.#shown.request, toWindow);

    const [seen, { size, scroll }] = [visualViewport, this.#before];
    const hasKeyboard = seen && seen.height * seen.scale < size[1] - LEAST_KEYBOARD;
    // Beside a canvas that the page has turned, the keyboard is not at the game's bottom.
    if (!hasKeyboard || toGame.d <= Math.abs(toGame.c)) return this.#tell(0);
    // Safari scrolls to the input, fixed canvas and all. The game raises its field itself.
    const isFixed = getComputedStyle(this.#view.canvas).position === "fixed";
    if (isFixed && seen.scale === 1 && scrollY !== scroll[1]) scrollTo(scroll[0], scroll[1]);
    const top = locate({ clientX: innerWidth / 2, clientY: this.#placed.y + seen.offsetTop + seen.height });
    this.#tell(Math.max(Math.round(this.#view.surface[1] - top.y), 0));
  }

  /** @param {FieldPlace} place @param {TextRequest | undefined} request @param {DOMMatrix} toWindow */
  #place({ x, y, width, height }, request, toWindow) {
    const { fontSize = height / 2, fontWeight = 400, color = "transparent" } = request ?? {};
    const size = Math.max(fontSize / devicePixelRatio, UNZOOMED_FONT);
    const scale = fontSize / size;
    const transform = toWindow.translate(x, y).scale(scale);
    const style = `all:initial;position:fixed;z-index:2147483647;left:0;top:0;width:${width / scale}px;height:${height / scale}px;transform-origin:0 0;
      font:${fontWeight} ${size}px system-ui,sans-serif;color:${color};opacity:${request ? 1 : 0};cursor:text;-webkit-user-select:text;user-select:text`;
    const whole = `${style};${transform};${visualViewport?.offsetTop}`;
    if (whole === this.#placed.style) return;
    this.#input.style.cssText = style;
    // Safari measures from what is in view, and the others from the window.
    const corner = this.#input.getBoundingClientRect();
    this.#placed = { style: whole, y: corner.y };
    this.#input.style.transform = `translate(${-corner.x}px,${-corner.y}px) ${transform}`;
  }

  /** @param {number} height */
  #tell(height) {
    if (this.#height !== height) this.#send({ type: "keyboard", height: (this.#height = height) });
  }
}
