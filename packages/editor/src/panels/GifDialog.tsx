// Asks for the size and length of a GIF, and shows it once it is made.

import { Download, Film } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { NumberInput } from "../fields/NumberInput";
import { download } from "../files/browser";
import { makeGif } from "../files/gif";
import { work } from "../model/history";
import { describe } from "../model/notices";
import { player } from "../preview/player";
import { TICK } from "../preview/survey";
import { stageSize } from "../preview/view";
import { say } from "../strings";
import { Dialog } from "./Dialog";
import { IconButton } from "./IconButton";

const SIDES = [16, 1280] as const;

export function GifDialog(): JSX.Element {
  const ticks = player.length.peek();
  const [options, setOptions] = useState(() => ({
    width: 480,
    height: Math.min(Math.max(Math.round((480 * stageSize.peek()[1]) / stageSize.peek()[0]), SIDES[0]), SIDES[1]),
    seconds: ticks > 360 ? 3 : Math.ceil(ticks * TICK * 10) / 10,
    fps: 25,
  }));
  const [job, setJob] = useState<typeof options>();
  const [outcome, setOutcome] = useState<{ progress?: number; file?: Blob; url?: string; fault?: string }>({});
  useEffect(() => {
    if (job === undefined) return;
    const stopper = new AbortController();
    let url = "";
    makeGif(job, stopper.signal, (progress) => setOutcome({ progress })).then(
      (file) => setOutcome({ file, url: (url = URL.createObjectURL(file)) }),
      (error: unknown) => stopper.signal.aborted || setOutcome({ fault: describe(error) }),
    );
    return () => {
      stopper.abort();
      URL.revokeObjectURL(url);
    };
  }, [job]);

  const { progress, file, url, fault } = outcome;
  const change = (key: keyof typeof options) => (value: number): void => {
    setOptions({ ...options, [key]: value });
    setJob(undefined);
    setOutcome({});
  };
  return (
    <Dialog name="gif" title={say("gifTitle")}>
      <p class="hint">{say("gifHint")}</p>
      <div class="inputs">
        <NumberInput label={say("width")} prefix={say("width")} unit="px" isWhole limit={SIDES} value={options.width} onChange={change("width")} />
        <NumberInput label={say("height")} prefix={say("height")} unit="px" isWhole limit={SIDES} value={options.height} onChange={change("height")} />
        <NumberInput label={say("length")} prefix={say("length")} unit="s" step={0.1} limit={[0.1, 20]} value={options.seconds} onChange={change("seconds")} />
        <select aria-label={say("frameRate")} value={options.fps} onChange={({ currentTarget }) => change("fps")(Number(currentTarget.value))}>
          {[10, 25, 50].map((fps) => <option value={fps}>{fps} fps</option>)}
        </select>
      </div>
      <div class="result">
        {progress !== undefined && <progress value={progress} />}
        {url && <img src={url} alt={say("preview")} />}
        {fault && <p class="fault" role="alert">{fault}</p>}
      </div>
      <div class="tabs">
        <span class="gap" />
        <IconButton id="make-gif" class={file ? "" : "primary"} icon={Film} hasText label={say("makeGif")} onClick={() => setJob({ ...options })} />
        {file && <IconButton id="download-gif" class="primary" icon={Download} hasText label={say("downloadGif", Math.ceil(file.size / 1000).toLocaleString("en"))} onClick={() => download(`${work.peek().name}.gif`, file)} />}
      </div>
    </Dialog>
  );
}
