/**
 * What lies under the pointer. It goes by where cards belong and not by where they are drawn, so a
 * card in flight never takes a click that was meant for another.
 */

/** @import { BoardView } from "../board/view.js" */
/** @import { Move, Place } from "../engine/moves.js" */
/** @import { Grip } from "./choices.js" */
import { isFoundation } from "../board/difference.js";
import { cell, formatMove, HOME, isCell, isColumn, moveOf, slotOf } from "../engine/moves.js";
import { legalMoves } from "../engine/options.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Zone */

// The share of a dragged card that must lie over a pile for it to land there.
const LEAST_OVERLAP = 0.1;

/** @param {string} pile */
export const placeOf = (pile) => (isFoundation(pile) ? HOME : pile);

/** A column's zone reaches the foot of the board. @type {(view: BoardView, pile: string) => Zone} */
function zoneOf(view, pile) {
  const { x, y, scale } = view.spotOf(pile, 0);
  const { cardWidth, cardHeight, columnHeight } = view.layout;
  return {
    x,
    y,
    width: cardWidth * scale,
    height: isColumn(pile) ? columnHeight : cardHeight * scale,
  };
}

/**
 * The pile at a point, and how many of its cards lie at or over the one there: 0 for bare felt.
 * @param {BoardView} view
 * @param {Point} point
 * @returns {Grip | null}
 */
export function gripAt(view, point) {
  const slack = view.layout.cardWidth * 0.03;
  for (const [pile, pieces] of view.piles) {
    const { x, y, width, height } = zoneOf(view, pile);
    const inside = (/** @type {number} */ offset, /** @type {number} */ length) =>
      offset >= -slack && offset <= length + slack;
    if (!inside(point.x - x, width) || !inside(point.y - y, height)) continue;
    if (!isColumn(pile)) return { source: placeOf(pile), size: isCell(pile) ? pieces.length : 0 };
    const index = Math.max(
      0,
      pieces.findLastIndex((_, at) => view.spotOf(pile, at).y <= point.y),
    );
    const onCard = inside(point.y - view.spotOf(pile, index).y, view.layout.cardHeight);
    return { source: pile, size: onCard ? pieces.length - index : 0 };
  }
  return null;
}

/**
 * The move that dropping cards here means: the legal one that they overlap most, else the likeliest
 * illegal one. Any foundation stands for all, and a full cell for the nearest free one.
 * @param {BoardView} view
 * @param {Grip} grip
 * @param {Point} corner Of the dragged run's first card.
 * @returns {{move: Move, legal: boolean} | null}
 */
export function dropAt(view, { source, size }, corner) {
  const { cardWidth, cardHeight } = view.layout;
  const touched = [...view.piles.keys()]
    .map((pile) => {
      const { x, y, width, height } = zoneOf(view, pile);
      const across = Math.min(x + width, corner.x + cardWidth) - Math.max(x, corner.x);
      const down = Math.min(y + height, corner.y + cardHeight) - Math.max(y, corner.y);
      return { pile, share: (Math.max(0, across) * Math.max(0, down)) / (cardWidth * cardHeight) };
    })
    .filter(({ share }) => share >= LEAST_OVERLAP)
    .sort((a, b) => b.share - a.share);
  if (!touched.length || (touched[0].pile === source && touched[0].share > 0.6)) return null;

  const moves = touched
    .filter(({ pile }) => pile !== source)
    .map(({ pile }) =>
      moveOf(source, isCell(pile) ? nearestFreeCell(view, pile) : placeOf(pile), size),
    );
  const allowed = new Set(legalMoves(view.board, view.rules).map(formatMove));
  const move = moves.find((candidate) => allowed.has(formatMove(candidate)));
  if (move) return { move, legal: true };
  return touched[0].pile === source ? null : { move: moves[0], legal: false };
}

/** @type {(view: BoardView, wanted: Place) => Place} */
function nearestFreeCell({ board }, wanted) {
  const distance = (/** @type {number} */ slot) => Math.abs(slot - slotOf(wanted));
  const free = [...board.cells.keys()].filter((slot) => !board.cells[slot]);
  return free.length ? cell(free.sort((a, b) => distance(a) - distance(b))[0]) : wanted;
}
