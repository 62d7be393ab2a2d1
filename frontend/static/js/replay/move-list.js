/** A run's actions, each a link to the position after it. */

/** @import { Playback } from "./playback.js" */
/** @import { Timeline } from "./timeline.js" */
import { make } from "../dom.js";
import { formatClock } from "../format.js";
import { inShorthand, inWords } from "./narration.js";
import { moveNumbers, standingSeqs } from "./timeline.js";

export class MoveList {
  /** By `seq`, for whoever wants to annotate them. @type {HTMLAnchorElement[]} */
  links;
  /** @type {HTMLAnchorElement | undefined} */
  #current;

  /**
   * @param {Playback} playback
   * @param {number} run
   */
  constructor(playback, run) {
    const timeline = playback.timelines[run];
    const standing = new Set(standingSeqs(timeline));
    this.links = timeline.frames.map(({ action, step, atMs }, seq) => {
      const title = inWords(timeline, seq);
      const number = step.length ? numberOf(timeline, seq) : "";
      const isUndone = step.length > 0 && !standing.has(seq);
      const spoken = `${number && `${number}. `}${title}${isUndone ? ", taken back" : ""}`;
      const link = make(
        "a",
        { href: `#${fragmentOf(seq, run)}`, tabIndex: -1, title },
        make("span", { className: "visually-hidden" }, spoken),
        unspoken("number", number),
        unspoken("what", ...inShorthand(timeline, seq)),
        unspoken("when", timeline.timed && seq ? formatClock(atMs) : ""),
      );
      link.dataset.kind = step.length ? "step" : action || "deal";
      link.classList.toggle("undone", isUndone);
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        playback.seekAction(seq, run);
      });
      return link;
    });
    this.element = make(
      "ol",
      { className: "move-list", ariaLabel: `Moves of ${timeline.replay.username}` },
      ...this.links.map((link) => make("li", {}, link)),
    );
  }

  /** @param {number} seq */
  show(seq) {
    const [before, link, list] = [this.#current, this.links[seq], this.element];
    if (link === before) return;
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    this.#current = Object.assign(link, { ariaCurrent: "step", tabIndex: 0 });
    if (before === document.activeElement) link.focus({ preventScroll: true });
    // Not scrollIntoView, which would also pull a phone's page away from the board.
    const bottomAligned = link.offsetTop + 3 * link.offsetHeight - list.clientHeight;
    const topAligned = link.offsetTop - link.offsetHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottomAligned), topAligned);
  }
}

/** `12`, or `12–14` if two more cards went home. @type {(timeline: Timeline, seq: number) => string} */
function numberOf(timeline, seq) {
  const { first, last } = moveNumbers(timeline, seq);
  return first === last ? String(first) : `${first}–${last}`;
}

/** @type {(className: string, ...content: (Node | string)[]) => HTMLElement} */
const unspoken = (className, ...content) =>
  make("span", { className, ariaHidden: "true" }, ...content);

const RUN_LETTERS = ["", "b", "c", "d"];

/** `12` is the first run's twelfth action, and `b12` the second's.
 * @type {(seq: number, run: number) => string} */
export const fragmentOf = (seq, run) => `${RUN_LETTERS[run]}${seq}`;

/** @param {string} hash */
export function readFragment(hash) {
  const match = /^#([b-d]?)(\d+)$/.exec(hash);
  return match && { seq: Number(match[2]), run: RUN_LETTERS.indexOf(match[1]) };
}
