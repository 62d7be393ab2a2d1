/** Foundation moves that can be made for the player. */

/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Move } from "./moves.js" */
/** @import { Rules } from "api" */
import { exposedCards, isWon } from "./board.js";
import { cardOf, KING, rankOf, suitOf } from "./cards.js";
import { baseRank, foundationFor } from "./foundations.js";
import { HOME, moveOf } from "./moves.js";
import { applyMove, applyMoves } from "./referee.js";
import { foundationSuits, heightOf, suitsFollow } from "./rules.js";

/** @typedef {(card: Card, board: Board, rules: Rules) => boolean} CardTest */

/**
 * Whether no twin of the card competes for its place, and no card in play could need to rest on it.
 * @type {CardTest}
 */
export function isSafe(card, board, rules) {
  const base = baseRank(board, rules);
  if (base === null) return false;
  const height = heightOf(rankOf(card), base, rules);
  // In the last lap, a foundation this tall holds every copy of the rank under the card.
  const clearHeight = height + KING * (rules.laps - 1);
  /** @param {string} suit */
  const isClear = (suit) =>
    foundationSuits(rules).every(
      (owner, index) => owner !== suit || board.foundations[index].length >= clearHeight,
    );
  if (!isClear(suitOf(card))) return false;
  // Where columns wrap, the last rank to go home can rest on the first.
  if (height === 0) return !rules.chosen_base;
  // Only a base card could rest here, and it can as well go home.
  if (height === 1 && rules.laps === 1 && !rules.chosen_base) return true;
  return [...rules.suits]
    .filter((suit) => suitsFollow(cardOf(rankOf(card), suit), card, rules))
    .every(isClear);
}

/** @type {(board: Board, rules: Rules) => Move[]} */
export const safeMoves = (board, rules) => sweep(board, rules, isSafe);

/**
 * Sends home every card that can go, but leaves the choice of a base rank to the player.
 * @type {(board: Board, rules: Rules) => Move[]}
 */
export const eagerMoves = (board, rules) =>
  baseRank(board, rules) === null ? [] : sweep(board, rules, () => true);

/**
 * The foundation moves that win from here, if eager auto-play alone does.
 * @param {Board} board
 * @param {Rules} rules
 */
export function finishingMoves(board, rules) {
  const moves = eagerMoves(board, rules);
  return isWon(applyMoves(board, moves, rules)) ? moves : null;
}

/** @type {(board: Board, rules: Rules, wanted: CardTest) => Move[]} */
function sweep(board, rules, wanted) {
  const next = [...exposedCards(board)].find(
    ([, card]) => foundationFor(card, board, rules) >= 0 && wanted(card, board, rules),
  );
  if (!next) return [];
  const move = moveOf(next[0], HOME);
  return [move, ...sweep(applyMove(board, move, rules), rules, wanted)];
}
