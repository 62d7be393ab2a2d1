/** Cards and piles in words, for people and for screen readers. */

/** @import { Card } from "../engine/cards.js" */
/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
import { pileAt } from "../engine/board.js";
import { HOME, isCell, isColumn, slotOf } from "../engine/moves.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {Card} card */
export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Spells out the cards in one of the engine's messages.
 * @param {string} message
 */
export const spelledOut = (message) =>
  capitalised(message.replace(/\b[A2-9TJQK][CDHS]\b/g, (card) => `the ${cardName(card)}`));

/** @param {string} pile */
export function pileName(pile) {
  if (isColumn(pile)) return `column ${slotOf(pile) + 1}`;
  return isCell(pile) ? `cell ${slotOf(pile) + 1}` : "its foundation";
}

/**
 * A column or cell with its cards, the exposed one first.
 * @type {(pile: string, cards: Card[]) => string}
 */
export function pileLabel(pile, cards) {
  const [exposed, ...buried] = cards.map(cardName).reverse();
  const under = buried.length ? `, on ${buried.join(", ")}` : "";
  return capitalised(`${pileName(pile)}: ${exposed ?? "empty"}${under}`);
}

/** @type {(suit: string, cards: Card[]) => string} */
export function foundationLabel(suit, cards) {
  const top = cards.at(-1);
  return capitalised(`${SUIT_NAMES[suit]} foundation: ${top ? cardName(top) : "empty"}`);
}

/** @param {Card[]} cards */
export const runName = (cards) =>
  cardName(cards[0]) + (cards.length > 1 ? ` and ${cards.length - 1} more` : "");

/**
 * @param {Move} move
 * @param {Board} board The position before it.
 */
export function moveInWords({ source, target, size }, board) {
  const under = target === HOME ? undefined : pileAt(board, target).at(-1);
  const place = under ? `the ${cardName(under)} in ${pileName(target)}` : pileName(target);
  return capitalised(`${runName(pileAt(board, source).slice(-size))} to ${place}`);
}
