// The engine's presets, each playing in its thumbnail.

import { type Effect, type ParticleSystem, type Preset, createContext, loadEffect, loadPresets } from "emberloop";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { BLANK, openWork } from "../files/open";
import { attempt } from "../model/notices";
import { type Survey, TICK, survey } from "../preview/survey";
import { fitting } from "../preview/view";
import { presetOf, say } from "../strings";
import { Dialog, dialog } from "./Dialog";

const [WIDTH, HEIGHT] = [176, 128];
/** The most of a frame that the thumbnails may take. On a slow machine they take turns. */
const BUDGET_MS = 10;
/** One that is wider than this is weather, of which a part is shown closer. */
const WIDEST = 640;

const loaded = new Map<string, Promise<{ effect: Effect } & Survey>>();

class Thumbnail {
  readonly #canvas: HTMLCanvasElement;
  #draw: ((seconds: number) => void) | undefined;
  #playing: ParticleSystem[] = [];
  #last: number | undefined;
  #isDestroyed = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  show(now: number): void {
    if (this.#last === undefined) void this.#start(this.#canvas.dataset.preset!);
    this.#draw?.((now - this.#last!) / 1000);
    this.#last = now;
  }

  destroy(): void {
    this.#isDestroyed = true;
    for (const particles of this.#playing) particles.destroy();
  }

  async #start(name: string): Promise<void> {
    if (!loaded.has(name)) loaded.set(name, loadEffect(name).then((effect) => ({ effect, ...survey(effect) })));
    const { effect, box, ticks, fullest, faded } = await loaded.get(name)!;
    if (this.#isDestroyed) return;
    const ratio = Math.min(devicePixelRatio, 2);
    [this.#canvas.width, this.#canvas.height] = [WIDTH * ratio, HEIGHT * ratio];
    const ctx = createContext(this.#canvas, { alpha: false });
    const { x, y, zoom: fitted } = fitting(box, [WIDTH, HEIGHT], 1);
    const zoom = ratio * Math.max(fitted, box.right - box.left > WIDEST ? 0.45 : 0.3);
    let [seed, age] = [1, ticks === undefined ? 0 : fullest * TICK];
    this.#playing = [effect.play({ seed })];
    for (let time = 0; time < age; time += TICK) this.#playing[0].update(TICK);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#draw = (seconds) => {
      const passed = isStill && !this.#canvas.parentElement!.matches(":hover, :focus") ? 0 : Math.min(seconds, 0.1);
      // A burst comes again as the last one fades, so that no thumbnail stands empty.
      if (ticks !== undefined && (age += passed) > Math.min(Math.max(faded * TICK, 0.6), 2.2)) {
        [this.#playing, age] = [[...this.#playing.filter((it) => !it.isFinished), effect.play({ seed: ++seed })], 0];
      }
      for (const particles of this.#playing) particles.update(passed);
      ctx.resetTransform();
      ctx.fillStyle = "#10131c";
      ctx.fillRect(0, 0, WIDTH * ratio, HEIGHT * ratio);
      ctx.setTransform(zoom, 0, 0, zoom, (WIDTH * ratio) / 2 - x * zoom, (HEIGHT * ratio) / 2 - y * zoom);
      for (const particles of this.#playing) particles.draw(ctx);
    };
  }
}

/** Plays those that are in view, until the function that it gives is called. */
function animate(grid: HTMLElement): () => void {
  const all = new Map([...grid.querySelectorAll("canvas")].map((canvas) => [canvas as Element, new Thumbnail(canvas)]));
  const queue = new Set<Thumbnail>();
  const watcher = new IntersectionObserver((entries) => entries.forEach(({ target, isIntersecting }) => queue[isIntersecting ? "add" : "delete"](all.get(target)!)));
  for (const canvas of all.keys()) watcher.observe(canvas);
  let isOver = false;
  void (async () => {
    for (let now = await new Promise(requestAnimationFrame); !isOver; now = await new Promise(requestAnimationFrame)) {
      const start = performance.now();
      for (const thumbnail of [...queue]) {
        queue.delete(thumbnail);
        queue.add(thumbnail);
        thumbnail.show(now);
        // The engine renders in a microtask, which the budget must include.
        await Promise.resolve();
        if (performance.now() - start > BUDGET_MS) break;
      }
    }
  })();
  return () => {
    isOver = true;
    watcher.disconnect();
    for (const thumbnail of all.values()) thumbnail.destroy();
  };
}

export function Gallery(): JSX.Element {
  const [presets, setPresets] = useState(new Map<Preset, string>());
  const grid = useRef<HTMLDivElement>(null);
  useEffect(() => void attempt(say("cannotOpen"), async () => setPresets(await loadPresets())), []);
  useEffect(() => animate(grid.current!), [presets]);
  const open = (name: string, text: string): void => {
    openWork({ name, text, textures: new Map() });
    dialog.value = undefined;
  };
  return (
    <Dialog name="gallery" title={say("galleryTitle")} extra={<button data-open="blank" onClick={() => open("effect", BLANK)}>{say("blank")}</button>}>
      <div class="thumbnails" ref={grid}>
        {[...presets].map(([name, text]) => (
          <button key={name} data-open={name} onClick={() => open(name, text)}>
            <canvas data-preset={name} width={WIDTH} height={HEIGHT} />
            <span>{presetOf(name)}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
