// @ts-check
export {};

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [list, stage, title, status] = ["main", "section", "section b", "section small"].map(find);
const cards = [...document.querySelectorAll("a")].filter((link) => link.dataset.ticks);
const RENDERERS = { webgpu: "WebGPU", webgl2: "WebGL2", cpu: "CPU" };

/** @type {Promise<typeof import("./emberloop.js")> | undefined} */
let script;
let failedImports = 0;

/** @type {typeof import("./emberloop.js").mount} */
async function mount(canvas, options) {
  // A browser remembers that an address failed to import.
  script ??= import(`./emberloop.js${failedImports ? `?${failedImports}` : ""}`).catch(() => {
    [script, failedImports] = [undefined, failedImports + 1];
    throw new Error("cannot load emberloop.js");
  });
  return (await script).mount(canvas, options);
}

/** A progress bar, or else a failure with a button to try again. @param {string} selector */
function loadingPanel(selector) {
  const bar = /** @type {HTMLProgressElement} */ (find(`${selector} progress`));
  const [panel, message, retry] = ["", "p", "button"].map((part) => find(`${selector} ${part}`));
  retry.addEventListener("click", showCurrent);
  addEventListener("online", () => retry.hidden || retry.closest("[hidden]") || showCurrent());
  return {
    begin() {
      if (bar.hidden || panel.hidden) bar.value = 0;
      message.removeAttribute("role");
      message.textContent = "";
      [panel.hidden, bar.hidden, message.hidden, retry.hidden] = [false, false, true, true];
    },
    /** @param {number} share */
    advance: (share) => void (bar.value = Math.max(bar.value, share)),
    /** @param {string} summary @param {unknown} error */
    fail(summary, error) {
      message.setAttribute("role", "alert");
      message.textContent = `${summary}\n${error instanceof Error ? error.message : error}`;
      [panel.hidden, bar.hidden, message.hidden, retry.hidden] = [false, true, false, false];
    },
    hide: () => void (panel.hidden = true),
  };
}
const [listLoading, stageLoading] = ["main .loading", "section .loading"].map(loadingPanel);

/** Ends the demo that is playing. */
let stop = () => {};
/** How far the list was scrolled. Taking its scroll bar away wraps its text afresh, which moves it. @type {number | undefined} */
let place;

function showCurrent() {
  stop();
  const card = cards.find((card) => card.hash === location.hash);
  const wasPlaying = list.hidden;
  if (card && !wasPlaying && place !== undefined) place = scrollY;
  [list.hidden, stage.hidden] = [Boolean(card), !card];
  document.documentElement.classList.toggle("playing", Boolean(card));
  if (!card && wasPlaying && place !== undefined) scrollTo(0, place);
  // A page that was loaded at a demo knows no place, and leaves that to the browser.
  if (!card) place ??= 0;
  if (card) play(card);
  else drawPictures();
}

/** @param {HTMLAnchorElement} card */
async function play(card) {
  const canvas = stage.appendChild(document.createElement("canvas"));
  const ended = new AbortController();
  const { signal } = ended;
  stop = () => {
    ended.abort();
    canvas.remove();
  };
  [title.textContent, status.textContent] = [card.querySelector("b")?.textContent ?? "", "loading"];
  stageLoading.begin();

  let meter = 0;
  /** @param {unknown} error */
  const onError = (error) => {
    if (signal.aborted) return;
    clearInterval(meter);
    status.textContent = "";
    stageLoading.fail(meter ? "This demo has stopped." : "This demo could not be loaded.", error);
  };
  const game = await mount(canvas, { name: card.hash.slice(1), onProgress: stageLoading.advance, onError, onQuit: leave }).catch(onError);
  if (!game || signal.aborted) return game?.destroy();
  meter = setInterval(() => {
    game.stats().then(({ fps }) => (status.textContent = `${RENDERERS[game.renderer]}, ${Math.round(fps)} fps`), () => {});
  }, 1000);
  signal.addEventListener("abort", () => (clearInterval(meter), game.destroy()));
  stageLoading.hide();
  game.canvas.focus();
}

/** Goes back to the list if that is where the player came from, and else puts the list in the demo's place. */
function leave() {
  if (history.state === "from the list") return history.back();
  history.replaceState(null, "", location.pathname + location.search);
  showCurrent();
}

const undrawn = cards.map((card) => ({ card, frame: card.insertBefore(document.createElement("figure"), card.firstChild) }));
let isDrawing = false;

/** Lets each demo play by itself for a moment, and keeps the picture that it ends on. */
async function drawPictures() {
  if (isDrawing) return;
  isDrawing = true;
  listLoading.begin();
  try {
    while (undrawn.length > 0 && !list.hidden) {
      const { card, frame } = undrawn[0];
      const canvas = document.createElement("canvas");
      frame.replaceChildren(canvas);
      const options = { name: card.hash.slice(1), seed: 1, autoplay: true, paused: true, input: false, sound: false, saves: false };
      const game = await mount(canvas, { ...options, renderer: "cpu", onProgress: listLoading.advance, onError() {} });
      // A demo that was opened during the download comes first.
      if (!list.hidden) {
        await game.step(Number(card.dataset.ticks));
        canvas.className = "drawn";
        undrawn.shift();
      }
      game.destroy();
      await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    listLoading.fail("The demos could not be loaded.", error);
  }
  isDrawing = false;
}

find("section a").addEventListener("click", (event) => (event.preventDefault(), leave()));
addEventListener("hashchange", () => {
  const cameFromList = !list.hidden;
  showCurrent();
  if (cameFromList && list.hidden) history.replaceState("from the list", "");
});
showCurrent();
