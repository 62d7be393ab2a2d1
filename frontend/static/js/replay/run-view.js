/** One run's board, under its player's name and figures. */

/** @import { Timeline } from "./timeline.js" */
import { BoardView } from "../board/view.js";
import { spelledOut } from "../board/words.js";
import { make, setText } from "../dom.js";
import { cardsHome, isWon } from "../engine/board.js";
import { packSize } from "../engine/rules.js";
import { starsFor } from "../engine/state.js";
import { counted, formatTenths } from "../format.js";
import { starsElement } from "../stars.js";
import { inWords } from "./narration.js";

// A longer jump than this is a scrub, where flying cards would only lag behind.
const LONGEST_ANIMATED_JUMP = 3;

export class RunView {
  #seq = -1;
  #timeline;
  #stars = make("span");
  #figures = make("span", { className: "figures" });
  #caption = make("p", { className: "caption" });
  #ending = make("p", { className: "ending" });

  /**
   * @param {HTMLElement} container
   * @param {Timeline} timeline
   * @param {number} index Among the runs on show.
   */
  constructor(container, timeline, index) {
    const { username, rank, rules, start } = timeline.replay;
    const stage = make("div", { className: "stage" });
    const header = make("header", {}, make("b", {}, username), this.#stars, this.#figures);
    const run = make("div", { className: "run felt" }, header, stage, this.#caption, this.#ending);
    run.dataset.run = String(index);
    if (rank) {
      const place = make("span", { className: "rank", title: "Place" }, String(rank));
      place.dataset.rank = String(rank);
      header.prepend(place);
    }
    container.append(run);
    this.#stars.hidden = timeline.replay.origin === "watched";
    this.#timeline = timeline;
    this.board = new BoardView(stage, rules, start);
  }

  /** @type {(seq: number, playing: boolean) => void} */
  show(seq, playing) {
    // Reading out every move of a running replay would bury a screen reader.
    this.#caption.ariaLive = playing ? "off" : "polite";
    if (seq === this.#seq) return;
    const { frames } = this.#timeline;
    const { board, rules, moves, assists } = frames[seq].state;
    const animate = this.#seq >= 0 && Math.abs(seq - this.#seq) <= LONGEST_ANIMATED_JUMP;
    this.#seq = seq;
    this.board.show(board, { animate });
    this.#stars.replaceChildren(starsElement(starsFor(assists)));
    setText(
      this.#figures,
      `${counted(moves, "move")} · ${cardsHome(board)}/${packSize(rules)} home`,
    );
    setText(this.#caption, inWords(this.#timeline, seq));
    setText(this.#ending, endingOf(this.#timeline));
    this.#ending.hidden = seq < frames.length - 1;
  }
}

/** @param {Timeline} timeline */
function endingOf({ frames, timed, fault }) {
  const { action, state, atMs } = frames[frames.length - 1];
  if (fault) return `The next move is illegal. ${spelledOut(fault)}`;
  const time = timed ? `${formatTenths(atMs)} and ` : "";
  const cost = time + counted(state.moves, "move");
  if (isWon(state.board)) return `Won in ${cost}`;
  if (state.lost) return `${action === "timeout" ? "Out of time" : "Resigned"} after ${cost}`;
  return frames.length > 1 ? `Unfinished after ${cost}` : "No moves were made";
}
