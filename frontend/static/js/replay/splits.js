/** Each run's time at each quarter of the pack, and where two runs' routes part. */

/** @import { Playback } from "./playback.js" */
/** @import { MoveList } from "./move-list.js" */
import { make } from "../dom.js";
import { packSize } from "../engine/rules.js";
import { counted, formatGap, formatTenths } from "../format.js";
import { arrivals, parting } from "./comparison.js";
import { inShorthand } from "./narration.js";
import { moveNumbers } from "./timeline.js";

const QUARTERS = [1, 2, 3, 4];

/** @type {(section: HTMLElement, playback: Playback, lists: MoveList[]) => void} */
export function showSplits(section, playback, lists) {
  const { timelines } = playback;
  section.replaceChildren(splitsTable(playback));
  if (timelines.length !== 2) return;
  const seqs = parting(timelines);
  if (!seqs) return section.append(make("p", { className: "muted" }, "The routes never part."));
  const moves = seqs.map((seq, run) => {
    lists[run].links[seq].classList.add("fork");
    const button = seekButton(playback, seq, run, ...inShorthand(timelines[run], seq));
    button.title = timelines[run].replay.username;
    button.dataset.run = String(run);
    return button;
  });
  const { first } = moveNumbers(timelines[0], seqs[0]);
  section.append(make("p", { className: "parting" }, `Routes part at move ${first}:`, ...moves));
}

/** @param {Playback} playback */
function splitsTable(playback) {
  const { timelines } = playback;
  const cards = packSize(timelines[0].replay.rules);
  const marks = QUARTERS.map((quarter) => Math.ceil((cards * quarter) / QUARTERS.length));
  const reached = timelines.map(arrivals);
  const timeOf = (/** @type {number} */ run, /** @type {number} */ home) =>
    timelines[run].timed ? Math.round(timelines[run].frames[reached[run][home]]?.atMs) : NaN;

  /** @type {(run: number, home: number) => HTMLElement} */
  function cell(run, home) {
    const seq = reached[run][home];
    if (seq === undefined) return make("td", { className: "muted" }, "–");
    const timeMs = timeOf(run, home);
    if (Number.isNaN(timeMs)) {
      const { moves } = timelines[run].frames[seq].state;
      return make("td", {}, seekButton(playback, seq, run, counted(moves, "move")));
    }
    const times = timelines.map((_, each) => timeOf(each, home)).filter(Number.isFinite);
    const behindMs = timeMs - Math.min(...times);
    const gap = make("small", {}, behindMs ? `+${formatGap(behindMs)}` : "");
    const button = seekButton(playback, seq, run, formatTenths(timeMs), gap);
    return make("td", { className: behindMs ? "" : "best" }, button);
  }

  const heads = marks.map((home) => make("th", { scope: "col" }, String(home)));
  const rows = timelines.map(({ replay: { id, username } }, run) => {
    const name = id ? make("a", { href: `/games/${id}/replay` }, username) : username;
    const head = make("th", { scope: "row", title: username }, name);
    head.dataset.run = String(run);
    return make("tr", {}, head, ...marks.map((home) => cell(run, home)));
  });
  return make(
    "table",
    { ariaLabel: "Splits" },
    make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "Cards home"), ...heads)),
    make("tbody", {}, ...rows),
  );
}

/** @type {(playback: Playback, seq: number, run: number, ...content: (Node | string)[]) => HTMLElement} */
const seekButton = (playback, seq, run, ...content) =>
  make("button", { type: "button", onclick: () => playback.seekAction(seq, run) }, ...content);
