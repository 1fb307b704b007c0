// The embedding API, which `emberloop.d.ts` describes.

const MAX_MESSAGE_BYTES = 1 << 20;
/** @type {WeakSet<HTMLCanvasElement>} */
const mounted = new WeakSet();
/** For each canvas that has been drawn on, the game that could use its context again. @type {WeakMap<HTMLCanvasElement, string | symbol>} */
const used = new WeakMap();
/** The message of a game that failed to start, which stays until the next try. @type {WeakMap<HTMLCanvasElement, HTMLElement>} */
const notes = new WeakMap();

/** @param {HTMLCanvasElement} canvas @param {Options} [options] @returns {Promise<Game>} */
function mount(canvas, options = {}) {
  return new Promise((resolve, reject) => {
    if (!(canvas instanceof HTMLCanvasElement)) throw new TypeError("mount needs a canvas element");
    if (mounted.has(canvas)) throw new Error("this canvas already has a game; destroy that first");
    const settings = settingsOf(options);
    const inWorker = Boolean(options.worker && "transferControlToOffscreen" in canvas);
    const ended = new AbortController();
    const { signal } = ended;
    const view = new CanvasView(canvas, signal);
    const [control, openLink] = [deviceControl(signal), linkOpener(signal)];
    /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]} */
    const questions = [];
    /** @type {Speaker | undefined} */
    let speaker;
    /** @type {FieldOverlay | undefined} */
    let field;
    /** @type {SaveStorage | undefined} */
    let storage;
    /** @type {PlayerLink | undefined} */
    let player;
    /** @type {Renderer} */
    let renderer;
    /** @type {HTMLElement | undefined} */
    let note;
    /** @type {Error | undefined} */
    let stopped;

    /** @param {Error} error */
    const stop = (error) => {
      stopped ??= error;
      speaker?.close();
      field?.close();
      questions.splice(0).forEach((question) => question.reject(error));
    };
    const release = () => {
      ended.abort();
      mounted.delete(canvas);
    };
    /** @param {Command} command */
    const ask = (command) => new Promise((resolve, reject) => {
      if (stopped) return reject(stopped);
      questions.push({ resolve, reject });
      player?.send(command);
    });
    /** @param {Command} command */
    const send = (command) => void (stopped || player?.send(command));

    let hasGivenCanvas = false;
    const giveCanvas = () => {
      const user = inWorker ? Symbol() : `${settings.name} ${settings.renderer}`;
      if (hasGivenCanvas || (used.get(canvas) ?? user) !== user) view.replace();
      else used.set(canvas, user);
      hasGivenCanvas = true;
      send({ type: "canvas", canvas: inWorker ? transfer(view) : view.canvas });
    };

    /** @returns {Game} */
    const handle = () => ({
      get renderer() { return renderer; },
      get canvas() { return signal.aborted ? canvas : view.canvas; },
      inWorker,
      pause: () => send({ type: "paused", value: true }),
      resume: () => send({ type: "paused", value: false }),
      step: (ticks = 1) => ask({ type: "step", ticks: Math.min(ticks, 1e6) }).then(() => {}),
      stats: () => ask({ type: "stats" }),
      recording: () => ask({ type: "recording" }),
      send(text) {
        if (typeof text !== "string") throw new TypeError("a message is a string");
        if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) throw new RangeError("a message may have at most 1 MiB");
        send({ type: "message", text });
      },
      destroy() {
        const wasRunning = !stopped;
        stop(new Error("the game has been destroyed"));
        if (wasRunning) player?.send({ type: "destroy" });
        note?.remove();
        if (!signal.aborted) release();
      },
    });

    /** @param {Notice & { type: "measured" }} game */
    const start = async ({ save, size, pixelated, hasSound }) => {
      if (settings.saves) storage = new SaveStorage(save, send);
      const saved = (await storage?.open(await download, inWorker ? player : undefined)) ?? [];
      if (stopped) return storage?.close();
      if (pixelated) view.style("image-rendering", "pixelated");
      view.follow(size, () => send({ type: "resize", surface: view.surface }));
      /** @param {Event} event */
      const show = (event) => send({ type: "visible", value: !document.hidden && event.type !== "pagehide" });
      document.addEventListener("visibilitychange", show, { signal });
      for (const type of ["pagehide", "pageshow"]) addEventListener(type, show, { signal });
      if (!options.locale) addEventListener("languagechange", () => send({ type: "locale", text: navigator.language }), { signal });
      // It listens first, to keep its keys from the game.
      if (options.input !== false && typeof FieldOverlay === "function") field = new FieldOverlay(view, send);
      if (options.input !== false) listenForInput(view, send);
      if (hasSound && options.sound !== false) speaker = new Speaker(send);
      send({ type: "start", surface: view.surface, visible: !document.hidden, saved });
      if (options.input !== false) listenForGamepads(signal, send);
    };
    const close = () => {
      storage?.close();
      player?.close();
    };
    /** @param {unknown} error */
    const fail = (error) => receive({ type: "error", text: describe(error) });

    let isReady = false;
    /** @param {Notice} notice */
    const receive = (notice) => {
      switch (notice.type) {
        case "measured": return void start(notice).catch(fail);
        case "progress": return options.onProgress?.(notice.share);
        case "ready":
          isReady = true;
          renderer = notice.renderer;
          return resolve(handle());
        case "renderer": return void (renderer = notice.renderer);
        case "needsCanvas": return stopped ? undefined : giveCanvas();
        case "message": return options.onMessage?.(notice.text);
        case "answer": return questions.shift()?.resolve(notice.value);
        case "sounding": return speaker?.setPlaying(notice.value);
        case "samples": return speaker?.play(notice.samples);
        case "save": return storage?.write(notice.changes);
        case "wishes": return stopped ? undefined : field?.follow(JSON.parse(notice.text));
        case "device": return control(notice);
        case "link": return openLink(notice.url);
        case "fetch": return void makeRequest(notice).then(send);
        case "quit": return options.onQuit?.();
        case "destroyed": return close();
        case "error": {
          const error = Object.assign(new Error(notice.text), { replay: notice.replay });
          const isNews = !stopped;
          stop(error);
          close();
          if (isNews && !options.onError) notes.set(canvas, (note = view.showError(notice.text, notice.replay)));
          if (!isReady) release();
          reject(error);
          if (isNews) (options.onError ?? console.error)(error);
        }
      }
    };
    notes.get(canvas)?.remove();
    // The page downloads the wasm even for a worker, so that all its games share one download.
    const download = loadModule((share) => queueMicrotask(() => receive({ type: "progress", share: share * WASM_SHARE })));
    download.then((module) => (player = (inWorker ? workerPlayer : pagePlayer)(module, settings, receive))).catch(fail);
    mounted.add(canvas);
  });
}

/** @param {Options} options @returns {Settings} */
function settingsOf({ name = "", renderer, seed, locale = navigator.language, autoplay = false, paused = false, saves, replay }) {
  const chosen = seed ?? Math.floor(Math.random() * 2 ** 53);
  if (!(typeof chosen === "bigint" || Number.isInteger(chosen)) || chosen < 0 || chosen >= 2 ** 64) {
    throw new RangeError(`the seed is ${seed}, but must be a whole number of up to 64 bits`);
  }
  return { name, renderer, seed: BigInt(chosen), locale, autoplay, paused, saves: saves !== false && !replay, replay };
}

/** @param {CanvasView} view */
function transfer(view) {
  try {
    return view.canvas.transferControlToOffscreen();
  } catch {
    // The page has drawn on it.
    view.replace();
    return view.canvas.transferControlToOffscreen();
  }
}

/** @param {WebAssembly.Module} module @param {Settings} settings @param {(notice: Notice) => void} receive @returns {PlayerLink} */
function pagePlayer(module, settings, receive) {
  // The page's callbacks run apart from the player, so that they can call it, or throw.
  const player = new Player(module, settings, (notice) => queueMicrotask(() => receive(notice)));
  return { send: (/** @type {Command} */ command) => player.handle(command), close() {} };
}

/** @param {WebAssembly.Module} module @param {Settings} settings @param {(notice: Notice) => void} receive @returns {PlayerLink} */
function workerPlayer(module, settings, receive) {
  const worker = new Worker(WASM.script, { type: "module", name: WORKER_NAME });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => receive({ type: "error", text: event.message || "the game's worker cannot start" });
  worker.postMessage({ module, settings });
  return { send: (command) => worker.postMessage(command, command.type === "canvas" ? [command.canvas] : []), close: () => worker.terminate() };
}
