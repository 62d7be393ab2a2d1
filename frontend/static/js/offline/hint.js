/** A hint with no server: a short best-first search. It proposes a good move, and proves nothing. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Rules } from "api" */
/** @import { GameState } from "../engine/state.js" */
import { safeMoves } from "../engine/autoplay.js";
import { cardsHome, isWon, positionKey } from "../engine/board.js";
import { ACE, rankOf } from "../engine/cards.js";
import { baseRank } from "../engine/foundations.js";
import { legalMoves } from "../engine/options.js";
import { applyMove, applyMoves } from "../engine/referee.js";
import { heightOf, packSize } from "../engine/rules.js";

const POSITIONS_TO_TRY = 6000;

/** @typedef {{board: Board, first: Move | null, depth: number}} Line */

/**
 * The first move towards the most promising position found, or null if no move leads anywhere new.
 * @param {GameState} state
 */
export function suggestMove({ board, rules, undoStack }) {
  const seen = new Set([board, ...undoStack.map(({ before }) => before)].map(positionKey));
  /** Lines to follow, by cost. @type {(Line[] | undefined)[]} */
  const queue = [[{ board, first: null, depth: 0 }]];
  let best = { cost: Infinity, first: /** @type {Move | null} */ (null) };

  while (seen.size < POSITIONS_TO_TRY) {
    const line = queue.find((lines) => lines?.length)?.pop();
    if (!line) break;
    for (const move of legalMoves(line.board, rules)) {
      const moved = applyMove(line.board, move, rules);
      const next = applyMoves(moved, safeMoves(moved, rules), rules);
      const first = line.first ?? move;
      if (isWon(next)) return first;
      const key = positionKey(next);
      if (seen.has(key)) continue;
      seen.add(key);
      const cost = disorder(next, rules) + line.depth;
      if (cost < best.cost) best = { cost, first };
      queue[cost] ??= [];
      queue[cost].push({ board: next, first, depth: line.depth + 1 });
    }
  }
  return best.first;
}

/** @type {(board: Board, rules: Rules) => number} */
function disorder(board, rules) {
  const base = baseRank(board, rules) ?? ACE;
  let blocking = 0;
  for (const pile of board.columns) {
    let lowest = Infinity;
    for (const card of pile) {
      const height = heightOf(rankOf(card), base, rules);
      if (height > lowest) blocking++;
      else lowest = height;
    }
  }
  const inPlay = packSize(rules) - cardsHome(board);
  const roomUsed =
    board.cells.filter(Boolean).length + board.columns.filter((p) => p.length).length;
  return 3 * inPlay + 3 * blocking + 2 * roomUsed;
}
