/** @import { Card } from "./cards.js" */
/** @import { Place } from "./moves.js" */
import { cell, column, isColumn, slotOf } from "./moves.js";

/**
 * A position, as in the API. Piles list their buried card first. Never changed in place.
 * @typedef {{columns: Card[][], cells: (Card | null)[], foundations: Card[][]}} Board
 */

/** @param {Board} board */
export const cardsHome = (board) => board.foundations.reduce((sum, pile) => sum + pile.length, 0);

/** @param {Board} board */
export const isWon = (board) =>
  board.columns.every((pile) => !pile.length) && board.cells.every((card) => !card);

/**
 * The cards in a column or a cell.
 * @param {Board} board
 * @param {Place} place
 * @returns {Card[]}
 */
export function pileAt(board, place) {
  if (isColumn(place)) return board.columns[slotOf(place)];
  const card = board.cells[slotOf(place)];
  return card ? [card] : [];
}

/**
 * Every card with nothing on it: the cells' first, then the columns', from the left.
 * @param {Board} board
 * @returns {Generator<[Place, Card]>}
 */
export function* exposedCards(board) {
  for (const [slot, card] of board.cells.entries()) {
    if (card) yield [cell(slot), card];
  }
  for (const [slot, pile] of board.columns.entries()) {
    if (pile.length) yield [column(slot), pile[pile.length - 1]];
  }
}

/**
 * The same for positions that differ only in the order of their columns or cells.
 * @param {Board} board
 */
export const positionKey = ({ columns, cells }) =>
  `${columns.map(String).sort().join("/")}|${cells.filter(Boolean).sort()}`;
