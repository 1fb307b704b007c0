// Runs one game, on the page's thread or in a worker. It touches nothing of the page but the canvas.

const PARALLEL_FETCHES = 16;
/** The share of the progress that the wasm counts for. */
const WASM_SHARE = 0.8;

class Player {
  #ended = new AbortController();
  /** @type {{ bindings: Bindings, launch: Launch } | undefined} */
  #loaded;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {Output | undefined} */
  #output;
  /** @type {number | undefined} */
  #frameRequest;
  /** @type {{ text: string, replay?: Bytes } | undefined} */
  #panic;
  #isReady = false;
  #hasQuit = false;
  #isStalled = false;
  #keepAwake = false;
  #isSounding = false;
  #fetches = 0;
  /** Takes the canvas that the page was asked for. @type {((canvas: AnyCanvas) => void) | undefined} */
  #onCanvas;
  /** The latest changes to the save. @type {SaveChanges | undefined} */
  #changes;
  /** @type {Journal | undefined} */
  #journal;

  /** @param {WebAssembly.Module} module @param {Settings} settings @param {(notice: Notice) => void} notify */
  constructor(module, settings, notify) {
    this.settings = settings;
    this.notify = notify;
    this.#load(module).catch((error) => this.#fail(error));
  }

  /** @param {Command} command */
  handle(command) {
    if (command.type === "start") return void this.#start(command).catch((error) => this.#fail(error));
    if (command.type === "destroy") return this.#destroy();
    if (command.type === "leave") return this.#leave(command);
    if (command.type === "canvas") return this.#onCanvas?.(command.canvas);
    this.#withEngine((engine) => {
      switch (command.type) {
        case "pointer": {
          const { finger, phase, x, y, time } = command;
          return engine.pointer(finger, phase, x, y, time - performance.timeOrigin);
        }
        case "key": return engine.key(command.code, command.down);
        case "wheel": return engine.wheel(command.x, command.y);
        case "gamepad": return engine.gamepad(command.index, new Float32Array(command.numbers));
        case "fetched": return engine.answer_http?.(command.number, command.status, command.text, command.body);
        case "field": return engine.set_field?.(command.text, ...command.places);
        case "fieldAction": return engine.act_on_field?.(command.action);
        case "keyboard": return engine.set_keyboard_height?.(command.height);
        case "focused": return engine.set_focused(command.value);
        case "locale": return engine.set_locale(command.text);
        case "message": return engine.send(command.text);
        case "stats": return this.notify({ type: "answer", value: JSON.parse(engine.stats()) });
        case "recording": return this.notify({ type: "answer", value: engine.recording() });
        case "mix": return this.notify({ type: "samples", samples: engine.mix(command.frames) });
        case "saved": return engine.note_saved(command.problem);
        case "resize": engine.resize(new Float32Array(command.surface)); break;
        case "visible": engine.set_visible(command.value); break;
        case "paused":
          if (this.settings.paused !== command.value) engine.set_paused(command.value);
          this.settings.paused = command.value;
          break;
        case "step":
          for (let tick = 0; tick < command.ticks; tick++) engine.step();
          this.#drawStill(engine);
          this.notify({ type: "answer", value: undefined });
      }
      this.#exchange(engine);
      this.#wake();
    });
  }

  /** @param {WebAssembly.Module} module */
  async #load(module) {
    const bindings = await instantiate(module, (text, replay) => (this.#panic = { text, replay }));
    // There will be no time to open it when the page closes.
    if (this.settings.saves && typeof document === "undefined") this.#journal = await Journal.open();
    const launch = new bindings.Launch(this.settings.name);
    this.#loaded = { bindings, launch };
    const save = { sought: launch.sought_names(), kept: launch.kept_names(), version: launch.save_version() };
    this.notify({ type: "measured", size: [...launch.size()], pixelated: launch.is_pixelated(), save, hasSound: launch.has_sound() });
  }

  /** @param {{ surface: Surface, visible: boolean, saved: string[] }} view */
  async #start({ surface, visible, saved }) {
    if (!this.#loaded) return;
    const { bindings, launch } = this.#loaded;
    const { renderer, seed, locale, autoplay, paused, replay } = this.settings;
    const [choice, transparent] = [renderer ?? launch.renderer(), launch.is_transparent()];
    const engine = (this.#engine = launch.start(seed, locale, autoplay, new Float32Array(surface), saved, replay));
    engine.set_paused(paused);
    engine.set_visible(visible);
    this.#exchange(engine);
    const player = { wake: () => this.#wake(), newCanvas: () => this.#newCanvas() };
    const canvas = await this.#newCanvas();
    if (this.#ended.signal.aborted) return;
    const output = new Output(canvas, bindings, engine, transparent, this.#ended.signal, player);
    await output.open(choice);
    this.#output = output;
    this.#withEngine((engine) => this.#exchange(engine));
    this.#wake();
  }

  /** @returns {Promise<AnyCanvas>} */
  #newCanvas() {
    return new Promise((resolve) => {
      this.#onCanvas = resolve;
      this.notify({ type: "needsCanvas" });
    });
  }

  /** @param {Output} output */
  async #reopen(output) {
    if (!(await output.reopen())) return;
    this.notify({ type: "renderer", renderer: output.renderer });
    this.#wake();
  }

  /** Asks for a frame, or stops asking if the game is hidden. */
  #wake() {
    this.#withEngine((engine) => {
      if (engine.is_visible() && !engine.has_quit() && this.#output) {
        this.#frameRequest ??= requestAnimationFrame((time) => this.#frame(time));
      } else {
        this.#cancelFrame();
      }
    });
  }

  #cancelFrame() {
    if (this.#frameRequest !== undefined) cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = undefined;
  }

  /** @param {number} time */
  #frame(time) {
    this.#frameRequest = undefined;
    this.#withEngine((engine) => {
      const output = this.#output;
      if (!output?.isReady()) {
        this.#isStalled = true;
        return void (output && this.#reopen(output).catch((error) => this.#fail(error)));
      }
      if (output.isBehind()) return this.#wake();
      // Time that passed with nothing to draw on does not count.
      if (this.#isStalled) engine.set_paused(this.settings.paused);
      this.#isStalled = false;
      engine.frame(time);
      const isDrawn = output.isReady();
      if (isDrawn) output.confirm();
      if (!this.settings.paused || !isDrawn) this.#wake();
      this.#exchange(engine);
    });
  }

  /** Draws at once, with no time passing. @param {Engine} engine */
  #drawStill(engine) {
    if (!this.#output?.isReady()) return;
    engine.set_paused(true);
    engine.frame(performance.now());
    engine.set_paused(this.settings.paused);
  }

  /** Fetches what the game has asked for, and passes on what it has said. @param {Engine} engine */
  #exchange(engine) {
    const notices = this.#errands(engine);
    const [text, divergence] = [engine.take_save(), engine.divergence()];
    if (divergence) throw new Error(divergence);
    if (text) notices.push(this.#noteChanges(text));
    const wishes = engine.take_text_wishes?.();
    if (wishes) notices.push({ type: "wishes", text: wishes });
    const isSounding = engine.is_sounding() && !engine.has_quit();
    if (this.#isSounding !== isSounding) notices.push({ type: "sounding", value: (this.#isSounding = isSounding) });
    const [vibration, keepAwake] = engine.take_device_requests();
    if (vibration > 0 || this.#keepAwake !== keepAwake > 0) {
      notices.push({ type: "device", vibration, keepAwake: (this.#keepAwake = keepAwake > 0) });
    }
    if (!this.#isReady && this.#output) {
      this.#isReady = engine.is_loaded();
      notices.push({ type: "progress", share: this.#isReady ? 1 : WASM_SHARE + (1 - WASM_SHARE) * engine.load_progress() });
      if (this.#isReady) notices.push({ type: "ready", renderer: this.#output.renderer });
    }
    // `is_loaded` may have started the game, which may have asked for more.
    for (let file; this.#fetches < PARALLEL_FETCHES && (file = engine.next_file()) !== undefined; ) {
      this.#fetch(file, engine.file_path(file), engine.file_image(file));
    }
    if (this.#isReady && !this.#hasQuit && (this.#hasQuit = engine.has_quit())) notices.push({ type: "quit" });
    notices.forEach(this.notify);
  }

  /** The messages, link and requests that the game has for the page. @param {Engine} engine */
  #errands(engine) {
    /** @type {Notice[]} */
    const notices = engine.take_messages().map((text) => ({ type: "message", text }));
    const url = engine.take_link();
    if (url) notices.push({ type: "link", url });
    return engine.take_http_requests ? notices.concat(httpNotices(engine)) : notices;
  }

  /** With an `image`, its pixels are wanted in place of a file. @param {number} file @param {string} path @param {Bytes} [image] */
  async #fetch(file, path, image) {
    this.#fetches++;
    let cause = "";
    const contents = await (image ? decodeImage(image) : fetchAsset(path, this.#ended.signal)).catch((error) => {
      cause = (image ? describe : describeDownload)(error);
      return undefined;
    });
    this.#fetches--;
    this.#withEngine((engine) => {
      engine.supply(file, contents, cause);
      this.#exchange(engine);
      this.#wake();
    });
  }

  /** @param {(engine: Engine) => void} work */
  #withEngine(work) {
    try {
      if (this.#engine) work(this.#engine);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#ended.signal.aborted) return;
    // After a trap the engine is in no state to be called, even to free it.
    this.#end(error instanceof WebAssembly.RuntimeError || error instanceof RangeError);
    this.notify({ type: "error", text: this.#panic ? `the game ${this.#panic.text}` : describe(error), replay: this.#panic?.replay });
  }

  /** @param {string} text @returns {Notice} */
  #noteChanges(text) {
    this.#changes = { text, number: (this.#changes?.number ?? 0) + 1 };
    return { type: "save", changes: this.#changes };
  }

  /** Gives the game its last tick before the page closes. @param {{ marker: string, progress: SaveProgress }} command */
  #leave({ marker, progress }) {
    this.handle({ type: "visible", value: false });
    const changes = this.#changes;
    if (changes && changes.number !== progress.written?.number) this.#journal?.put(marker, { ...progress, changes });
  }

  #destroy() {
    this.#withEngine((engine) => {
      engine.set_visible(false);
      this.#errands(engine).forEach(this.notify);
      const text = engine.take_save();
      if (text) this.notify(this.#noteChanges(text));
    });
    this.#end(false);
    this.notify({ type: "destroyed" });
  }

  /** @param {boolean} hasTrapped */
  #end(hasTrapped) {
    const engine = this.#engine;
    this.#ended.abort();
    this.#cancelFrame();
    this.#engine = this.#output = this.#loaded = undefined;
    if (!hasTrapped) engine?.free();
  }
}

/** The same script is the worker's, which it knows by this name. */
const WORKER_NAME = "emberloop-game";

if (typeof document === "undefined" && self.name === WORKER_NAME) {
  /** @type {Player | undefined} */
  let player;
  onmessage = ({ data }) => {
    if (player) player.handle(data);
    else player = new Player(data.module, data.settings, (notice) => postMessage(notice));
  };
}
