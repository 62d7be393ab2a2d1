/** Fills `replay/screen.html` with runs of one deal, and the lists and splits if the page has them. */

/** @import { Replay } from "./timeline.js" */
import { byId } from "../dom.js";
import { connectControls } from "./controls.js";
import { showGapChart } from "./gap-chart.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { RunView } from "./run-view.js";
import { showSplits } from "./splits.js";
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
    byId("replay").classList.toggle("together", replays.length > 1);
    this.playback = new Playback(timelines);
    this.runs = timelines.map((timeline, run) => new RunView(byId("replay-runs"), timeline, run));
    const [moves, splits] = ["moves", "splits"].map((id) =>
      document.getElementById(`replay-${id}`),
    );
    this.lists = moves ? timelines.map((_, run) => new MoveList(this.playback, run)) : [];
    moves?.append(...this.lists.map(({ element }) => element));
    if (splits) showSplits(splits, this.playback, this.lists);
    showGapChart(byId("replay-gap"), this.playback);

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
    for (const { element } of this.lists) element.remove();
  }

  #show() {
    for (const [run, seq] of this.playback.seqs.entries()) {
      this.runs[run].show(seq, this.playback.playing);
      this.lists[run]?.show(seq);
    }
    if (this.seq === this.playback.seqs[0]) return;
    [this.seq] = this.playback.seqs;
    this.dispatchEvent(new Event("position"));
  }
}
