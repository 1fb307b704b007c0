// Plays what the engine mixes, as pieces that are scheduled end to end.

const SAMPLE_RATE = 48000;
/** The seconds that are kept scheduled. It grows when the page has been too busy to keep up. */
const [LEAST_LEAD, MOST_LEAD] = [0.06, 0.3];
/** The milliseconds for which a running context's clock may stand still at first. */
const LONGEST_STALL = 500;

class Speaker {
  #ended = new AbortController();
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {number | undefined} */
  #timer;
  /** The frame at which the next piece starts, or 0 after a pause. */
  #next = 0;
  #lead = LEAST_LEAD;
  #isMixing = false;
  /** The context's time when it last moved, and the page's time then. */
  #clock = { time: 0, seen: 0 };
  /** How often it has been restarted since its clock last moved. */
  #restarts = 0;

  /** @param {(command: Command) => void} send */
  constructor(send) {
    this.send = send;
    // A browser lets sound start only from one of these, and asks again after each interruption.
    for (const type of ["pointerdown", "pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.#resume(), { capture: true, passive: true, signal: this.#ended.signal });
    }
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#next = 0;
    this.#clock.seen = performance.now();
    if (!playing) return void this.#context?.suspend().catch(() => {});
    if (this.#ended.signal.aborted) return;
    this.#timer = setInterval(() => this.#ask(), 15);
    this.#resume();
  }

  /** @param {Float32Array} samples Left and right in turn. */
  play(samples) {
    this.#isMixing = false;
    const [context, frames] = [this.#context, samples.length / 2];
    if (!context) return;
    const buffer = context.createBuffer(2, frames, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
    }
    if (this.#next < context.currentTime * SAMPLE_RATE) {
      if (this.#next > 0) this.#lead = Math.min(this.#lead * 1.25, MOST_LEAD);
      this.#next = Math.ceil((context.currentTime + 0.02) * SAMPLE_RATE);
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / SAMPLE_RATE);
    this.#next += frames;
  }

  close() {
    this.#ended.abort();
    clearInterval(this.#timer);
    this.#context?.close().catch(() => {});
    this.#context = undefined;
  }

  #resume() {
    try {
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      // Its state is no guide: it is still "running" while a suspension is on its way.
      this.#context.resume().catch(() => {});
    } catch {
      // With no sound to be had, the game runs in silence.
    }
  }

  /** After an interruption iOS can leave a context "running", silent, with its clock stopped. */
  #restartIfStalled() {
    const [context, now] = [this.#context, performance.now()];
    if (!context) return;
    const hasMoved = context.currentTime !== this.#clock.time;
    if (hasMoved) this.#restarts = 0;
    if (hasMoved || context.state !== "running") this.#clock = { time: context.currentTime, seen: now };
    // Each wait is longer, for a loudspeaker that is only slow to wake.
    if (now - this.#clock.seen < LONGEST_STALL * 2 ** this.#restarts) return;
    this.#clock.seen = now;
    if (this.#restarts++ === 0) {
      context.suspend().then(() => (this.#timer === undefined ? undefined : context.resume())).catch(() => {});
    } else {
      context.close().catch(() => {});
      [this.#context, this.#clock.time, this.#next] = [undefined, 0, 0];
      this.#resume();
    }
  }

  #ask() {
    this.#restartIfStalled();
    if (this.#context?.state !== "running" || this.#isMixing) return;
    const ahead = Math.max(this.#next - this.#context.currentTime * SAMPLE_RATE, 0);
    const frames = Math.floor(this.#lead * SAMPLE_RATE - ahead);
    this.#lead = Math.max(this.#lead * 0.9995, LEAST_LEAD);
    this.#isMixing = frames >= 256;
    if (this.#isMixing) this.send({ type: "mix", frames });
  }
}
