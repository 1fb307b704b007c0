// The controls of the preview: time below it, and the view over it.

import { Dices, Eye, EyeOff, ImageMinus, ImagePlus, Maximize, Minus, Pause, Play, Plus, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { NumberInput } from "../fields/NumberInput";
import { IMAGES, pickFiles } from "../files/browser";
import { attempt } from "../model/notices";
import { background, guides } from "../model/settings";
import { IconButton } from "../panels/IconButton";
import { say } from "../strings";
import { backdrop, boxOf, readBackdrop, setBackdrop } from "./backdrop";
import { player } from "./player";
import { TICK } from "./survey";
import { frame, view, zoomBy } from "./view";

const BACKGROUNDS = [["#10131c", "dark"], ["#4a6e96", "dusk"], ["#f2efe9", "light"], ["checks", "checks"]] as const;

export function Transport(): JSX.Element {
  const isPlaying = player.isPlaying.value;
  return (
    <div class="transport">
      <IconButton id="play" class="primary" icon={isPlaying ? Pause : Play} label={say(isPlaying ? "pause" : "play")} keys="Space" onClick={() => (player.isPlaying.value = !isPlaying)} />
      <IconButton id="restart" icon={RotateCcw} label={say("restart")} keys="R" onClick={() => player.restart()} />
      <IconButton id="step-back" icon={StepBack} label={say("stepBack")} keys="," onClick={() => player.step(-1)} />
      <IconButton id="step" icon={StepForward} label={say("step")} keys="." onClick={() => player.step(1)} />
      <Timeline />
      <select aria-label={say("speed")} title={say("speed")} value={player.speed.value} onChange={({ currentTarget }) => (player.speed.value = Number(currentTarget.value))}>
        {[0.1, 0.25, 0.5, 1, 2].map((speed) => <option value={speed}>{speed}×</option>)}
      </select>
      <IconButton id="seed" icon={Dices} label={say("nextSeed", player.seed.value)} onClick={() => player.restart(player.seed.value + 1)} />
    </div>
  );
}

function Timeline(): JSX.Element {
  const tick = player.tick.value;
  const length = Math.max(player.length.value, tick);
  const scrub = (to: number): void => player.step(to - player.tick.peek());
  return (
    <>
      <input id="timeline" type="range" aria-label={say("time")} min={0} max={length} value={tick} style={{ "--to": tick / length }} onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)} />
      <span class="time">{(tick * TICK).toFixed(2)} s</span>
    </>
  );
}

export function ViewControls(): JSX.Element {
  const [picture, areShown] = [backdrop.value, guides.value === "shown"];
  return (
    <div class="view-controls">
      <div class="cluster">
        {BACKGROUNDS.map(([color, name]) => (
          <button id={`background-${name}`} class={`swatch ${name}`} style={{ "--color": color === "checks" ? "transparent" : color }} aria-label={say(name)} title={say(name)} aria-pressed={background.value === color} onClick={() => (background.value = color)} />
        ))}
        <input type="color" class="swatch custom" aria-label={say("ownBackground")} title={say("ownBackground")} onInput={({ currentTarget }) => (background.value = currentTarget.value)} />
        {picture === undefined
          ? <IconButton id="backdrop" icon={ImagePlus} label={say("loadBackdrop")} onClick={loadBackdrop} />
          : <>
            <NumberInput label={say("backdropWidth")} value={picture.width} unit="px" limit={[1, 100_000]} onChange={(width) => setBackdrop({ ...picture, width })} />
            <IconButton id="no-backdrop" icon={ImageMinus} label={say("removeBackdrop")} onClick={() => setBackdrop(undefined)} />
          </>}
      </div>
      <div class="cluster">
        <IconButton id="guides" icon={areShown ? Eye : EyeOff} label={say(areShown ? "hideGuides" : "showGuides")} keys="H" onClick={() => (guides.value = areShown ? "hidden" : "shown")} />
        <IconButton id="zoom-out" icon={Minus} label={say("zoomOut")} keys="-" onClick={() => zoomBy(0.8)} />
        <button id="zoom" class="zoom" title={say("actualSize")} onClick={() => zoomBy(1 / view.value.zoom)}>{Math.round(view.value.zoom * 100)}%</button>
        <IconButton id="zoom-in" icon={Plus} label={say("zoomIn")} keys="+" onClick={() => zoomBy(1.25)} />
        <IconButton id="fit" icon={Maximize} label={say("fit")} keys="F" onClick={() => player.fit()} />
      </div>
    </div>
  );
}

async function loadBackdrop(): Promise<void> {
  const [file] = await pickFiles(IMAGES, false);
  if (file === undefined) return;
  await attempt(say("cannotOpen"), async () => {
    setBackdrop(await readBackdrop(file));
    frame(boxOf(backdrop.peek()!));
  });
}
