// The canvas element: its size and place, the styles that a game needs, and a message over it.

class CanvasView {
  /** The content box in CSS pixels: its corner within the border box, its size, and the border box's. */
  box = { x: 0, y: 0, width: 0, height: 0, outer: [0, 0] };
  /** @type {Surface} */
  surface = [0, 0, 1, 0, 0, 0, 0];
  /** What is laid over a text field of the game's. @type {HTMLInputElement | undefined} */
  input;
  /** What undoes each change to the element. @type {(() => void)[]} */
  #undo = [];
  /** @type {ResizeObserverSize | undefined} */
  #exact;
  /** What ties the game to the element that is shown, until the signal aborts. @type {((signal: AbortSignal) => void)[]} */
  #ties = [];
  #shown = new AbortController();
  /** @type {Notches | undefined} */
  #notches;

  /** @param {HTMLCanvasElement} canvas @param {AbortSignal} signal */
  constructor(canvas, signal) {
    /** The page's element. */
    this.original = canvas;
    /** The element that is shown. */
    this.canvas = canvas;
    this.signal = signal;
    this.given = canvas.hasAttribute("width") && canvas.hasAttribute("height") ? [canvas.width, canvas.height] : undefined;
    signal.addEventListener("abort", () => this.#undo.splice(0).forEach((undo) => undo()), { once: true });
    this.#undo.push(() => this.#shown.abort());
  }

  /** @param {(signal: AbortSignal) => void} tie */
  #tie(tie) {
    this.#ties.push(tie);
    tie(this.#shown.signal);
  }

  /**
   * Listens to whichever element is shown.
   * @template {keyof HTMLElementEventMap} K @param {K[]} types @param {(event: HTMLElementEventMap[K]) => void} listener
   */
  listen(types, listener) {
    this.#tie((signal) => types.forEach((type) => this.canvas.addEventListener(type, listener, { signal, passive: false })));
  }

  /** Shows a canvas that has no context yet in place of this one. */
  replace() {
    const hadFocus = this.canvas.matches(":focus");
    // This lets go of the keys and fingers whose ends the new element will not hear.
    this.canvas.blur();
    this.#shown.abort();
    this.#shown = new AbortController();
    this.canvas = substituteCanvas(this.original, this.#shown.signal);
    this.#ties.forEach((tie) => tie(this.#shown.signal));
    if (hadFocus) this.canvas.focus({ preventScroll: true });
  }

  /** Sets a style until the game is destroyed. @param {string} name @param {string} value */
  style(name, value) {
    const { style } = this.original;
    const before = style.getPropertyValue(name);
    style.setProperty(name, value);
    this.#undo.push(() => style.setProperty(name, before));
  }

  get hasFocus() {
    return this.canvas.matches(":focus") || this.input?.matches(":focus") === true;
  }

  makeFocusable() {
    if (this.canvas.hasAttribute("tabindex")) return;
    this.canvas.tabIndex = 0;
    this.#undo.push(() => this.original.removeAttribute("tabindex"));
  }

  /**
   * Follows the element from now on. Its layout is first cut loose from its count of pixels, which
   * follows the layout and would otherwise feed back into it.
   * @param {number[]} gameSize @param {() => void} onChange
   */
  follow(gameSize, onChange) {
    const { canvas, signal } = this;
    const [width, height] = this.given ?? gameSize;
    const { aspectRatio, contain } = getComputedStyle(canvas);
    if (aspectRatio.startsWith("auto")) this.style("aspect-ratio", `${width} / ${height}`);
    if (contain === "none") this.style("contain", "size");
    this.style("contain-intrinsic-size", `${width}px ${height}px`);

    const update = () => {
      const before = this.surface.join();
      this.#measure();
      if (this.surface.join() !== before) onChange();
    };
    const observer = new ResizeObserver(([entry]) => {
      this.#exact = entry.devicePixelContentBoxSize?.[0];
      update();
    });
    this.#tie((shown) => {
      observer.observe(this.canvas);
      shown.addEventListener("abort", () => observer.disconnect());
    });
    const watchRatio = () => {
      const changed = () => (update(), watchRatio());
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
    };
    watchRatio();
    addEventListener("resize", update, { signal });
    this.#notches = new Notches(signal, update);
    this.#measure();
  }

  #measure() {
    const style = getComputedStyle(this.canvas);
    /** @param {string} name */
    const length = (name) => parseFloat(style.getPropertyValue(name)) || 0;
    /** @param {string} side */
    const edge = (side) => length(`padding-${side}`) + length(`border-${side}-width`);
    /** @param {string} size @param {string[]} sides */
    const content = (size, sides) => {
      const around = sides.reduce((sum, side) => sum + edge(side), 0);
      const isShown = this.canvas.getClientRects().length > 0;
      return isShown ? Math.max(length(size) - (style.boxSizing === "border-box" ? around : 0), 0) : 0;
    };
    const [width, height] = [content("width", ["left", "right"]), content("height", ["top", "bottom"])];
    this.box = { x: edge("left"), y: edge("top"), width, height, outer: [edge("left") + width + edge("right"), edge("top") + height + edge("bottom")] };
    // The browser's own count settles the rounding, unless it is out of date.
    /** @param {number} css @param {number} [exact] */
    const pixels = (css, exact = -9) => (Math.abs(exact - css * devicePixelRatio) < 1.5 ? exact : Math.round(css * devicePixelRatio));
    this.surface = [pixels(width, this.#exact?.inlineSize), pixels(height, this.#exact?.blockSize), devicePixelRatio];
    const covered = this.#covered();
    ["left", "top", "right", "bottom"].forEach((side, place) => {
      const chosen = parseFloat(style.getPropertyValue(`--emberloop-inset-${side}`)) * devicePixelRatio;
      this.surface.push(chosen >= 0 ? chosen : covered[place]);
    });
  }

  /** The device pixels under a notch or a system bar, from the left edge clockwise. */
  #covered() {
    const corners = this.#notches?.clearCorners(this.canvas.getBoundingClientRect())?.map(this.locator());
    if (!corners) return [0, 0, 0, 0];
    const [xs, ys, [width, height]] = [corners.map(({ x }) => x), corners.map(({ y }) => y), this.surface];
    return [Math.min(...xs), Math.min(...ys), width - Math.max(...xs), height - Math.max(...ys)].map((inset) => Math.max(Math.round(inset), 0) || 0);
  }

  /**
   * What gives an event's place in device pixels, as the canvas now lies. An event's own offsets
   * will not do: coalesced samples lack them in some browsers.
   * @returns {(event: { clientX: number, clientY: number }) => { x: number, y: number }}
   */
  locator() {
    const { canvas, box, surface } = this;
    let turned = new DOMMatrix();
    for (let /** @type {Element | null} */ element = canvas; element; element = element.parentElement) {
      const { transform, rotate } = getComputedStyle(element);
      const { a, b, c, d } = new DOMMatrix(transform);
      turned = new DOMMatrix().rotate(parseFloat(rotate) || 0).multiply(new DOMMatrix([a, b, c, d, 0, 0])).multiply(turned);
    }
    // Whatever else scales it shows in the size of its bounds, whose middle is its own.
    const [width, height] = box.outer;
    const bounds = canvas.getBoundingClientRect();
    const across = (Math.abs(turned.a) * width + Math.abs(turned.c) * height) / (bounds.width || 1);
    const down = (Math.abs(turned.b) * width + Math.abs(turned.d) * height) / (bounds.height || 1);
    const back = turned.inverse();
    return ({ clientX, clientY }) => {
      const { x, y } = back.transformPoint({ x: (clientX - bounds.x - bounds.width / 2) * across, y: (clientY - bounds.y - bounds.height / 2) * down });
      return { x: ((x + width / 2 - box.x) * surface[0]) / (box.width || 1), y: ((y + height / 2 - box.y) * surface[1]) / (box.height || 1) };
    };
  }

  /** Lays a message over the canvas, and gives its element. @param {string} text @param {Bytes} [replay] */
  showError(text, replay) {
    const { canvas } = this;
    const note = document.createElement("div");
    note.setAttribute("role", "alert");
    note.textContent = `This game has stopped.\n\n${text}`;
    note.style.cssText = `position:absolute;box-sizing:border-box;left:${canvas.offsetLeft}px;top:${canvas.offsetTop}px;
      width:${Math.max(canvas.offsetWidth, 240)}px;min-height:${canvas.offsetHeight}px;padding:24px;background:#1b1014;
      color:#ffd9d9;font:15px/1.5 system-ui,sans-serif;white-space:pre-wrap;overflow-wrap:anywhere;user-select:text`;
    if (replay) {
      const href = URL.createObjectURL(new Blob([replay]));
      const link = Object.assign(document.createElement("a"), { href, download: "crash.replay", textContent: "Download the replay" });
      link.style.color = "inherit";
      note.append("\n\n", link);
    }
    this.original.after(note);
    return note;
  }
}
