/** How runs of one deal differ: when each had how many cards home, and where their routes part. */

/** @import { Playback } from "./playback.js" */
/** @import { Timeline } from "./timeline.js" */
import { cardsHome, positionKey } from "../engine/board.js";
import { applyMove } from "../engine/referee.js";
import { standingSeqs } from "./timeline.js";

/**
 * By a number of cards, the `seq` at which a run first had that many home.
 * @param {Timeline} timeline
 */
export function arrivals({ frames }) {
  /** @type {number[]} */
  const seqs = [];
  for (const [seq, { state }] of frames.entries()) {
    while (seqs.length <= cardsHome(state.board)) seqs.push(seq);
  }
  return seqs;
}

/**
 * How far the first of two runs is ahead at each stop, in milliseconds. As on a track, that is the
 * gap at the last card that both have sent home, or the leader's wait at the next if that is longer.
 * @param {Playback} playback
 */
export function gaps({ timelines, stops }) {
  const reached = timelines.map(arrivals);
  /** @type {(run: number, home: number) => number} */
  const timeOf = (run, home) => timelines[run].frames[reached[run][home]].atMs;
  return stops.map(({ atMs, seqs }) => {
    const [first, second] = reached.map((each, run) => each.findLastIndex((at) => at <= seqs[run]));
    const both = Math.min(first, second);
    const measured = timeOf(1, both) - timeOf(0, both);
    if (first > second) return Math.max(measured, atMs - timeOf(0, both + 1));
    return second > first ? Math.min(measured, timeOf(1, both + 1) - atMs) : measured;
  });
}

/**
 * The first move in which two runs differ, as each one's `seq`. It goes by the moves that stood at
 * the end, and one cell or empty column is as good as another. Null if one only follows the other.
 * @param {Timeline[]} timelines
 */
export function parting(timelines) {
  const [first, second] = timelines.map(routeOf);
  const index = first.findIndex(({ key }, each) => second[each] && second[each].key !== key);
  return index < 0 ? null : [first[index].seq, second[index].seq];
}

/** A position for each move, since one player's step may be several of another's.
 * @param {Timeline} timeline */
function routeOf(timeline) {
  let { start: board, rules } = timeline.replay;
  return standingSeqs(timeline).flatMap((seq) =>
    timeline.frames[seq].step.map((move) => {
      board = applyMove(board, move, rules);
      return { seq, key: positionKey(board) };
    }),
  );
}
