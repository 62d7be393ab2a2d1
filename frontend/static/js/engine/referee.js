/** Makes a move, or says which rule it breaks and what would allow it. */

/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Move, Place } from "./moves.js" */
/** @import { Rules } from "api" */
import { pileAt } from "./board.js";
import { KING, rankOf, suitOf } from "./cards.js";
import { EngineError } from "./errors.js";
import { foundationFor, wantedCards } from "./foundations.js";
import { HOME, isCell, isColumn, slotOf } from "./moves.js";
import { packSize, ranksFollow, stacks, suitsFollow } from "./rules.js";

/** @type {Record<string, string>} */
const SUIT_RULES = {
  alternate_colours: "colours must alternate",
  same_suit: "the suit must be the same",
  other_suit: "the suit must differ",
};

/**
 * The position after `move`. Throws an EngineError, whose code names the broken rule.
 * @param {Board} board
 * @param {Move} move
 * @param {Rules} rules
 * @returns {Board}
 */
export function applyMove(board, move, rules) {
  const { source, target } = move;
  requirePile(board, source);
  requirePile(board, target);
  const cards = movingCards(board, move, rules);
  if (source === target) throw new EngineError("same_pile", `${cards[0]} is already there.`);
  if (isColumn(target)) return lift(ontoColumn(board, cards, slotOf(target), rules), move);
  if (cards.length > 1) {
    throw new EngineError("one_card_only", "Cells and foundations take one card at a time.");
  }
  if (isCell(target)) return lift(intoCell(board, cards[0], slotOf(target)), move);
  return lift(ontoFoundation(board, cards[0], rules), move);
}

/** @type {(board: Board, moves: Move[], rules: Rules) => Board} */
export const applyMoves = (board, moves, rules) =>
  moves.reduce((position, move) => applyMove(position, move, rules), board);

/**
 * The most cards that can move as one run.
 * @param {Board} board
 * @param {Rules} rules
 * @param {boolean} toEmptyColumn The destination is never a spare column.
 */
export function runLimit(board, rules, toEmptyColumn) {
  if (rules.unlimited_runs) return packSize(rules);
  const emptyCells = board.cells.filter((card) => !card).length;
  const spareColumns = board.columns.filter((pile) => !pile.length).length - Number(toEmptyColumn);
  return (emptyCells + 1) << (rules.kings_only ? 0 : spareColumns);
}

/** @type {(board: Board, place: Place) => void} */
function requirePile(board, place) {
  if (place === HOME) return;
  const [name, piles] = isColumn(place) ? ["column", board.columns] : ["cell", board.cells];
  if (slotOf(place) >= piles.length) {
    throw new EngineError(
      "no_such_pile",
      `There is no ${name} ${slotOf(place) + 1}: this game has ${piles.length}.`,
    );
  }
}

/**
 * The cards that a move lifts. Throws unless they are a run.
 * @type {(board: Board, move: {source: Place, size: number}, rules: Rules) => Card[]}
 */
export function movingCards(board, { source, size }, rules) {
  if (source === HOME) {
    throw new EngineError("foundation_is_permanent", "A card on a foundation stays there.");
  }
  const name = `${isColumn(source) ? "Column" : "Cell"} ${slotOf(source) + 1}`;
  const pile = pileAt(board, source);
  if (!pile.length) throw new EngineError("empty_source", `${name} is empty.`);
  if (size > pile.length) {
    throw new EngineError("too_few_cards", `${name} does not hold ${size} cards.`);
  }
  const cards = pile.slice(-size);
  for (let index = 1; index < size; index++) {
    if (!stacks(cards[index], cards[index - 1], rules)) {
      throw new EngineError(
        "not_a_run",
        `Those cards are not a run: ${cards[index]} does not follow ${cards[index - 1]}.`,
      );
    }
  }
  return cards;
}

/** @type {(board: Board, cards: Card[], slot: number, rules: Rules) => Board} */
function ontoColumn(board, cards, slot, rules) {
  const pile = board.columns[slot];
  const under = pile.at(-1);
  if (under) {
    requireStacking(cards[0], under, rules);
  } else if (rules.kings_only && rankOf(cards[0]) !== KING) {
    throw new EngineError("kings_only", `Only a king may fill an empty column, not ${cards[0]}.`);
  }

  const limit = runLimit(board, rules, !under);
  if (cards.length > limit) {
    let remedy = rules.cells ? "Empty a cell" : "Empty a column";
    if (rules.cells && !rules.kings_only) remedy += " or a column";
    throw new EngineError(
      "run_too_long",
      `That run has ${cards.length} cards, and only ${limit} can move there now. ` +
        `${remedy} to move more.`,
    );
  }
  return { ...board, columns: board.columns.with(slot, [...pile, ...cards]) };
}

/** @type {(card: Card, under: Card, rules: Rules) => void} */
function requireStacking(card, under, rules) {
  const refusal = `${card} cannot go on ${under}`;
  if (!ranksFollow(card, under, rules)) {
    const direction = rules.inverted ? "higher" : "lower";
    throw new EngineError("wrong_rank", `${refusal}: it must be one rank ${direction}.`);
  }
  if (!suitsFollow(card, under, rules)) {
    throw new EngineError("wrong_suit", `${refusal}: ${SUIT_RULES[rules.build]}.`);
  }
}

/** @type {(board: Board, card: Card, slot: number) => Board} */
function intoCell(board, card, slot) {
  const held = board.cells[slot];
  if (held) throw new EngineError("cell_occupied", `Cell ${slot + 1} already holds ${held}.`);
  return { ...board, cells: board.cells.with(slot, card) };
}

/** @type {(board: Board, card: Card, rules: Rules) => Board} */
function ontoFoundation(board, card, rules) {
  const index = foundationFor(card, board, rules);
  if (index < 0) {
    const wanted = wantedCards(board, rules).find((next) => next && suitOf(next) === suitOf(card));
    throw new EngineError("not_next_home", `${card} cannot go home yet: ${wanted} comes next.`);
  }
  const grown = [...board.foundations[index], card];
  return { ...board, foundations: board.foundations.with(index, grown) };
}

/** @type {(board: Board, move: Move) => Board} */
function lift(board, { source, size }) {
  const slot = slotOf(source);
  if (isCell(source)) return { ...board, cells: board.cells.with(slot, null) };
  return { ...board, columns: board.columns.with(slot, board.columns[slot].slice(0, -size)) };
}
