/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Rules } from "api" */
import { ACE, cardOf, KING, rankOf, suitOf } from "./cards.js";
import { foundationSuits, heightOf, rankAt } from "./rules.js";

/**
 * The rank that starts every foundation, or null while the player has yet to choose it.
 * @param {Board} board
 * @param {Rules} rules
 */
export function baseRank(board, rules) {
  if (!rules.chosen_base) return rules.inverted ? KING : ACE;
  const started = board.foundations.find((pile) => pile.length);
  return started ? rankOf(started[0]) : null;
}

/**
 * For each foundation, the card it takes next. Null if it is full or has no base rank.
 * @param {Board} board
 * @param {Rules} rules
 */
export function wantedCards(board, rules) {
  const base = baseRank(board, rules);
  return foundationSuits(rules).map((suit, index) => {
    const height = board.foundations[index].length;
    return base && height < KING * rules.laps ? cardOf(rankAt(height, base, rules), suit) : null;
  });
}

/**
 * The index of the first foundation that accepts a card which is still in play, or -1.
 * @param {Card} card
 * @param {Board} board
 * @param {Rules} rules
 */
export function foundationFor(card, board, rules) {
  const height = heightOf(rankOf(card), baseRank(board, rules) ?? rankOf(card), rules);
  return foundationSuits(rules).findIndex((suit, index) => {
    const cardsHome = board.foundations[index].length;
    return suit === suitOf(card) && cardsHome % KING === height && cardsHome < KING * rules.laps;
  });
}
