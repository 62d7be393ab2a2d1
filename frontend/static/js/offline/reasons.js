/** Why an offline hint is a good move. Tested line for line against game/engine/reasons/gains.py. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Reason, Rules } from "api" */
import { finishingMoves, isSafe } from "../engine/autoplay.js";
import { pileAt } from "../engine/board.js";
import { suitOf } from "../engine/cards.js";
import { HOME, isCell, isColumn, slotOf } from "../engine/moves.js";
import { topRun } from "../engine/options.js";
import { applyMove } from "../engine/referee.js";

const HORIZON = 8;
const SOON = 3;

/** @typedef {ReturnType<typeof playOut>[number]} Played */

/**
 * Null where the server would say only that the move keeps a win, which nothing here has proved.
 * @type {(line: Move[], board: Board, rules: Rules) => Reason | null}
 */
export const reasonFor = (line, board, rules) =>
  reasons(playOut(line.slice(0, HORIZON), board, rules), rules).next().value ?? null;

/**
 * @param {Move[]} line
 * @param {Board} board
 * @param {Rules} rules
 */
function playOut(line, board, rules) {
  let after = board;
  return line.map((move, index) => {
    const before = after;
    after = applyMove(before, move, rules);
    const lifted = pileAt(before, move.source);
    const card = lifted[lifted.length - move.size];
    const onto = move.target === HOME ? undefined : pileAt(before, move.target).at(-1);
    const uncovered = pileAt(after, move.source).at(-1);
    return { ...move, number: index + 1, before, after, card, onto, uncovered };
  });
}

/** @type {(place: string, line: Played[]) => Played | undefined} */
const firstAt = (place, line) => line.find((each) => [each.source, each.target].includes(place));

/**
 * @param {Played[]} line
 * @param {Rules} rules
 * @returns {Generator<Reason>}
 */
function* reasons(line, rules) {
  const [{ source, target, before, after, card, onto, uncovered }, ...rest] = line;
  if (finishingMoves(after, rules)) yield { code: "finishes" };
  if (target === HOME && isSafe(card, before, rules)) yield { code: "safe_home", card };

  const enabled = enabledBy(line);
  const goals = enabled.flatMap((played) => goalsOf(played, line));
  yield* goals.filter(({ moves = 0 }) => moves <= SOON);
  if (isCell(source) && !isCell(target)) {
    yield { code: "frees_cell", count: after.cells.filter((held) => !held).length };
  }
  yield* goals;
  const sent = enabled.slice(1).find((played) => played.target === HOME);
  if (sent) yield { code: "leads_home", card: sent.card, moves: sent.number };

  const later = firstAt(source, rest);
  if (uncovered && later) {
    yield later.source === source
      ? { code: "uncovers", card: uncovered }
      : { code: "makes_place", card: uncovered, other: later.card };
  }
  if (onto) {
    const run = topRun(pileAt(after, target), rules);
    yield { code: "builds", card: run[0], count: run.length };
  }
}

/** @param {Played[]} line */
function enabledBy(line) {
  const changed = new Set();
  return line.filter(({ source, target, card }) => {
    const piles = [source, target === HOME ? suitOf(card) : target];
    if (changed.size && !piles.some((pile) => changed.has(pile))) return false;
    for (const pile of piles) changed.add(pile);
    return true;
  });
}

/** @type {(played: Played, line: Played[]) => Reason[]} */
function goalsOf({ source, target, number: moves, after, onto, uncovered }, line) {
  const heights = line.slice(0, moves).map(({ before }) => pileAt(before, source).length);
  if (!isColumn(source) || pileAt(after, source).length >= Math.min(...heights)) return [];
  if (uncovered) {
    const goesHome = firstAt(source, line.slice(moves))?.target === HOME;
    return goesHome ? [{ code: "frees", card: uncovered, moves }] : [];
  }
  const isRelocated = isColumn(target) && !onto;
  return isRelocated ? [] : [{ code: "empties_column", column: slotOf(source) + 1, moves }];
}
