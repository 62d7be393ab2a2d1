/** One clock for any number of runs. It knows nothing of the page. */

/** @import { Timeline } from "./timeline.js" */

/** @typedef {{atMs: number, run: number, seqs: number[]}} Stop One run acts; where all then are. */

export const SPEEDS = [0.5, 1, 2, 4, 8];
const LONGEST_WAIT_MS = 2000;

/** Events: `change` when the position or a setting has, and `tick` as the clock runs. */
export class Playback extends EventTarget {
  /** An index into `stops`. */
  position = 0;
  timeMs = 0;
  speed = 1;
  skipsWaits = false;
  playing = false;
  #frame = 0;

  /** @param {Timeline[]} timelines */
  constructor(timelines) {
    super();
    this.timelines = timelines;
    this.stops = stopsOf(timelines);
  }

  get last() {
    return this.stops.length - 1;
  }

  /** How many of each run's actions have been played. */
  get seqs() {
    return this.stops[this.position].seqs;
  }

  /** Stops at a position, or at the nearer end. @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(this.last, position));
    this.timeMs = this.stops[this.position].atMs;
    this.pause();
  }

  /** Stops just after one run's action. @type {(seq: number, run?: number) => void} */
  seekAction(seq, run = 0) {
    const position = this.stops.findIndex(({ seqs }) => seqs[run] >= seq);
    this.seek(position < 0 ? this.last : position);
  }

  play() {
    if (this.playing) return;
    if (this.position === this.last) this.seek(0);
    this.playing = true;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#frame = requestAnimationFrame(tick);
      // A hidden tab gets no frames, and should come back to where it was.
      this.advance(Math.min(now - before, 1000));
      before = now;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#emit("change");
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#emit("change");
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {{speed?: number, skipsWaits?: boolean}} pace */
  setPace(pace) {
    Object.assign(this, pace);
    this.#emit("change");
  }

  /** Runs the clock on. @param {number} realMs */
  advance(realMs) {
    const from = this.position;
    const dueMs = this.stops[from + 1]?.atMs ?? 0;
    if (this.skipsWaits) this.timeMs = Math.max(this.timeMs, dueMs - LONGEST_WAIT_MS);
    this.timeMs += realMs * this.speed;
    while (this.stops[this.position + 1]?.atMs <= this.timeMs) this.position++;
    if (this.position === this.last) this.seek(this.last);
    else this.#emit(this.position === from ? "tick" : "change");
  }

  /** @param {"change" | "tick"} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}

/** @type {(timelines: Timeline[]) => Stop[]} */
function stopsOf(timelines) {
  const actions = timelines
    .flatMap(({ frames }, run) => frames.slice(1).map(({ atMs }) => ({ atMs, run })))
    .sort((a, b) => a.atMs - b.atMs);
  const stops = [{ atMs: 0, run: 0, seqs: timelines.map(() => 0) }];
  for (const { atMs, run } of actions) {
    const { seqs } = stops[stops.length - 1];
    stops.push({ atMs, run, seqs: seqs.with(run, seqs[run] + 1) });
  }
  return stops;
}
