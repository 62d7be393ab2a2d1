/** Works out which cards moved between two positions, and in what order to fly them. */

/** @import { Board } from "../engine/board.js" */
/** @import { Card } from "../engine/cards.js" */
import { cell, column } from "../engine/moves.js";
import { foundation } from "./layout.js";

/** @typedef {{card: Card, element: HTMLElement}} Piece */
/** @typedef {{piece: Piece, from: string | null, depth: number, to: string, index: number}} Flight */

/**
 * Every pile's cards, by the pile's name.
 * @param {Board} board
 * @returns {Map<string, Card[]>}
 */
export function pilesOf(board) {
  const piles = new Map();
  for (const [slot, card] of board.cells.entries()) piles.set(cell(slot), card ? [card] : []);
  for (const [slot, cards] of board.foundations.entries()) piles.set(foundation(slot), cards);
  for (const [slot, cards] of board.columns.entries()) piles.set(column(slot), cards);
  return piles;
}

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/**
 * Rearranges `piles` in place to match a board. A card stays put if all under it do, which also
 * tells twins apart in games of several decks.
 * @param {Map<string, Piece[]>} piles
 * @param {Board} board
 * @param {(card: Card) => Piece} create Makes a card that is not yet on the table.
 * @returns {Flight[]}
 */
export function rearrange(piles, board, create) {
  const wanted = pilesOf(board);
  const lifted = [...piles].flatMap(([from, pieces]) => {
    const cards = wanted.get(from) ?? [];
    const kept = pieces.findIndex((piece, index) => piece.card !== cards[index]);
    if (kept < 0) return [];
    return pieces.splice(kept).map((piece, index) => ({ piece, from, depth: kept + index }));
  });

  /** @type {Flight[]} */
  const flights = [];
  for (const [to, cards] of wanted) {
    const pieces = piles.get(to) ?? [];
    piles.set(to, pieces);
    while (pieces.length < cards.length) {
      const card = cards[pieces.length];
      const found = lifted.findIndex(({ piece }) => piece.card === card);
      const origin =
        found < 0 ? { piece: create(card), from: null, depth: 0 } : lifted.splice(found, 1)[0];
      flights.push({ ...origin, to, index: pieces.length });
      pieces.push(origin.piece);
    }
  }
  return flights;
}

/**
 * Flights to the foundations, in an order that could be played: low cards first, but never one
 * that is still covered.
 * @param {Flight[]} flights
 */
export function inPlayingOrder(flights) {
  const waiting = flights.toSorted((a, b) => a.index - b.index);
  /** @param {Flight} flight */
  const isFree = ({ from, depth, to, index }) =>
    !waiting.some(
      (other) =>
        (other.from === from && other.depth > depth) || (other.to === to && other.index < index),
    );
  return flights.map(() => waiting.splice(Math.max(0, waiting.findIndex(isFree)), 1)[0]);
}
