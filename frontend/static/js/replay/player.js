/** Fills `replay/player.html` with one replay, or two of the same deal. */

/** @import { Replay } from "./timeline.js" */
import { byId } from "../dom.js";
import { connectControls } from "./controls.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { RunView } from "./run-view.js";
import { timelineOf } from "./timeline.js";

/** Panels follow the first run: a `position` event comes after each new position is drawn. */
export class ReplayPlayer extends EventTarget {
  /** How many of the first run's actions have been played. */
  seq = 0;
  #listening = new AbortController();

  /** @param {Replay[]} replays */
  constructor(replays) {
    super();
    const { signal } = this.#listening;
    const timelines = replays.map(timelineOf);
    byId("replay").classList.toggle("paired", replays.length > 1);
    this.playback = new Playback(timelines);
    this.runs = timelines.map((timeline) => new RunView(byId("replay-runs"), timeline));
    this.lists = timelines.map((_, run) => new MoveList(this.playback, run));
    byId("replay-moves").append(...this.lists.map(({ element }) => element));

    connectControls(this.playback, signal);
    this.playback.addEventListener("change", () => this.#show(), { signal });
    this.#show();
  }

  get timeline() {
    return this.playback.timelines[0];
  }

  get replay() {
    return this.timeline.replay;
  }

  get view() {
    return this.runs[0].board;
  }

  /** Pauses just after that action. @param {number} seq */
  seek(seq) {
    this.playback.seekAction(seq);
  }

  /** Leaves the page ready for another player. */
  destroy() {
    this.playback.pause();
    this.#listening.abort();
    for (const { board } of this.runs) board.destroy();
    byId("replay-runs").replaceChildren();
    byId("replay-moves").replaceChildren();
  }

  #show() {
    for (const [run, seq] of this.playback.seqs.entries()) {
      this.runs[run].show(seq, this.playback.playing);
      this.lists[run].show(seq);
    }
    if (this.seq === this.playback.seqs[0]) return;
    [this.seq] = this.playback.seqs;
    this.dispatchEvent(new Event("position"));
  }
}
