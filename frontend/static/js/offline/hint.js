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

/** @typedef {{board: Board, moves: Move[], depth: number}} Line */

/**
 * The moves to the most promising position found. There are none if no move leads anywhere new.
 * @param {GameState} state
 */
export function suggestLine({ board, rules, undoStack }) {
  const seen = new Set([board, ...undoStack.map(({ before }) => before)].map(positionKey));
  /** Lines to follow, by cost. @type {(Line[] | undefined)[]} */
  const queue = [[{ board, moves: [], depth: 0 }]];
  let best = { cost: Infinity, moves: /** @type {Move[]} */ ([]) };

  while (seen.size < POSITIONS_TO_TRY) {
    const line = queue.find((lines) => lines?.length)?.pop();
    if (!line) break;
    for (const move of legalMoves(line.board, rules)) {
      const moved = applyMove(line.board, move, rules);
      const swept = safeMoves(moved, rules);
      const next = applyMoves(moved, swept, rules);
      const moves = [...line.moves, move, ...swept];
      if (isWon(next)) return moves;
      const key = positionKey(next);
      if (seen.has(key)) continue;
      seen.add(key);
      const cost = disorder(next, rules) + line.depth;
      if (cost < best.cost) best = { cost, moves };
      queue[cost] ??= [];
      queue[cost].push({ board: next, moves, depth: line.depth + 1 });
    }
  }
  return best.moves;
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
