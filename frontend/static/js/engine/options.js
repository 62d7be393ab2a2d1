/** The moves that a position allows. */

/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Move } from "./moves.js" */
/** @import { Rules } from "api" */
import { exposedCards, pileAt } from "./board.js";
import { KING, rankOf } from "./cards.js";
import { foundationFor } from "./foundations.js";
import { cell, column, HOME, moveOf } from "./moves.js";
import { runLimit } from "./referee.js";
import { stacks } from "./rules.js";

/**
 * The longest run at the exposed end of a pile.
 * @param {Card[]} pile
 * @param {Rules} rules
 */
export function topRun(pile, rules) {
  let start = pile.length - 1;
  while (start > 0 && stacks(pile[start], pile[start - 1], rules)) start--;
  return pile.slice(start);
}

/**
 * Exactly the moves that `applyMove` accepts, pointless ones included.
 * @param {Board} board
 * @param {Rules} rules
 */
export function legalMoves(board, rules) {
  /** @type {Move[]} */
  const moves = [];
  for (const [source, card] of exposedCards(board)) {
    if (foundationFor(card, board, rules) >= 0) moves.push(moveOf(source, HOME));
    const run = topRun(pileAt(board, source), rules);
    for (const [slot, pile] of board.columns.entries()) {
      if (column(slot) === source) continue;
      const longest = Math.min(run.length, runLimit(board, rules, !pile.length));
      for (let size = 1; size <= longest; size++) {
        if (accepts(pile, run[run.length - size], rules)) {
          moves.push(moveOf(source, column(slot), size));
        }
      }
    }
    for (const [slot, held] of board.cells.entries()) {
      if (!held) moves.push(moveOf(source, cell(slot)));
    }
  }
  return moves;
}

/**
 * Whether a column takes a run that starts with `head`, its length aside.
 * @param {Card[]} pile
 * @param {Card} head
 * @param {Rules} rules
 */
export function accepts(pile, head, rules) {
  const under = pile.at(-1);
  return under ? stacks(head, under, rules) : !rules.kings_only || rankOf(head) === KING;
}
