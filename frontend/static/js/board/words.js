/** Cards, piles, moves and their reasons in words, for people and for screen readers. */

/** @import { Card } from "../engine/cards.js" */
/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Loss, Reason } from "api" */
import { pileAt } from "../engine/board.js";
import { HOME, isCell, isColumn, slotOf } from "../engine/moves.js";
import { capitalised } from "../format.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {Card} card */
export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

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

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/** @type {(count: number, noun: string) => string} */
const spelled = (count, noun) => `${NUMBERS[count] ?? count} ${noun}${count === 1 ? "" : "s"}`;

/** Why a move is good. @param {Reason} reason */
export function reasonInWords({ code, card, other, column, moves = 1, count = 0 }) {
  const when = moves > 1 ? ` in ${spelled(moves, "move")}` : "";
  return spelledOut(
    {
      finishes: "Every card can then go home.",
      safe_home: `No card needs ${card} to rest on.`,
      frees: `Frees ${card}${when}.`,
      empties_column: `Empties column ${column}${when}.`,
      frees_cell: `Frees a cell, so that you have ${spelled(count, "empty cell")}.`,
      leads_home: `Helps ${card} home${when}.`,
      makes_place: `Uncovers ${card} as a place for ${other}.`,
      uncovers: `Uncovers ${card}, so that it can move.`,
      builds: `Builds a run of ${spelled(count, "card")} from ${card}.`,
      keeps_win: "Starts the shortest win that the solver found.",
    }[code],
  );
}

/** What a losing move cost. @param {Loss} loss */
export function lossInWords({ code, card, other, count = 0 }) {
  /** @param {string} space */
  const filling = (space) =>
    (count ? `Leaves only ${spelled(count, space)}` : `Fills your last ${space}`) +
    (card ? ` with ${card} still buried.` : ".");
  return spelledOut(
    {
      home_too_soon: `Sends ${card} home while ${other} could still use it.`,
      fills_cell: filling("empty cell"),
      fills_column: filling("empty column"),
      buries: `Buries ${card} under ${spelled(count, "card")}.`,
      takes_place: `Covers ${card}, which was the place for ${other}.`,
      blocks: `Covers ${card} before it could move.`,
      no_win: "Leaves no way to win.",
    }[code],
  );
}
