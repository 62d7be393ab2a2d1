/** What a player means by a gesture. A move returned here may be illegal: the referee says why. */

import { cardName } from "../board/words.js";
/** @import { Board } from "../engine/board.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Place } from "../engine/moves.js" */
/** @import { Rules } from "api" */
import { pileAt, positionKey } from "../engine/board.js";
import { ACE, isRed, KING, rankOf } from "../engine/cards.js";
import { EngineError } from "../engine/errors.js";
import { baseRank, foundationFor } from "../engine/foundations.js";
import { cell, column, HOME, isCell, isColumn, moveOf, slotOf } from "../engine/moves.js";
import { accepts, legalMoves, topRun } from "../engine/options.js";
import { applyMove, movingCards, runLimit } from "../engine/referee.js";
import { heightOf, pack, stacks } from "../engine/rules.js";

/** @typedef {{source: Place, size: number}} Grip The top `size` cards of a pile. */
/** @typedef {{board: Board, rules: Rules}} Position */

// A dead end that is larger than this is left for the player to find.
const DEAD_END_POSITIONS = 40;

/**
 * Where one click sends a card or run: a foundation, else a column, else a cell.
 * @param {Grip} grip
 * @param {Position} position
 * @param {boolean} useCells
 * @returns {Move}
 */
export function bestMove(grip, { board, rules }, useCells) {
  const { source, size } = grip;
  const [head] = movingCards(board, grip, rules);
  // Choosing the base rank decides the game, so a stray click must not.
  const mayGoHome = size === 1 && baseRank(board, rules) !== null;
  if (mayGoHome && foundationFor(head, board, rules) >= 0) return moveOf(source, HOME);

  const isWholeColumn = isColumn(source) && size === pileAt(board, source).length;
  const [best] = board.columns
    .map((pile, slot) => ({ pile, target: column(slot) }))
    .filter(({ pile, target }) => target !== source && accepts(pile, head, rules))
    .filter(({ pile }) => pile.length || !isWholeColumn)
    .sort((a, b) => merit(b.pile, board, rules) - merit(a.pile, board, rules));
  if (best) return moveOf(source, best.target, size);

  const free = board.cells.indexOf(null);
  const mayUseCell = size === 1 && !isCell(source);
  if (mayUseCell && useCells && free >= 0) return moveOf(source, cell(free));
  const places = [...restingPlaces(head, rules)];
  if (!isWholeColumn && accepts([], head, rules)) places.push("an empty column");
  if (mayUseCell && rules.cells) places.push(free < 0 ? "a free cell" : "dragging to a cell");
  const needs = places.length ? ` It needs ${eitherOf(places)}.` : "";
  throw new EngineError("nowhere_to_go", `${head} has nowhere to go.${needs}`);
}

/**
 * The move from a selection to a pile. As in Microsoft's game, a column takes as much of the run as
 * fits it, and a cell or foundation takes the top card.
 * @param {Grip} grip
 * @param {Place} target
 * @param {Position} position
 */
export function placingMove({ source, size }, target, { board, rules }) {
  if (!isColumn(target)) return moveOf(source, target);
  const under = board.columns[slotOf(target)].at(-1);
  const run = topRun(pileAt(board, source), rules);
  const fitting = run.findLastIndex((card) =>
    under ? stacks(card, under, rules) : rules.kings_only && rankOf(card) === KING,
  );
  if (fitting >= 0) return moveOf(source, target, run.length - fitting);
  return moveOf(source, target, under ? size : Math.min(size, runLimit(board, rules, true)));
}

/**
 * As much of a pile's run as could move to an empty column, or to any column if none is empty.
 * @param {Place} source
 * @param {Position} position
 * @returns {Grip}
 */
export function widestGrip(source, { board, rules }) {
  const limit = runLimit(
    board,
    rules,
    board.columns.some((pile) => !pile.length),
  );
  return { source, size: Math.min(limit, topRun(pileAt(board, source), rules).length) };
}

/**
 * Whether every move from here only shuffles cards back and forth.
 * @param {Position} position
 */
export function isDeadEnd({ board, rules }) {
  if (board.cells.includes(null)) return false;
  const reached = new Map([[positionKey(board), board]]);
  for (const position of reached.values()) {
    for (const move of legalMoves(position, rules)) {
      if (move.target === HOME || reached.size > DEAD_END_POSITIONS) return false;
      const next = applyMove(position, move, rules);
      reached.set(positionKey(next), next);
    }
  }
  return true;
}

/**
 * A column is the better place the later its cards are needed. An empty one is the last resort.
 * @type {(pile: Card[], board: Board, rules: Rules) => number}
 */
function merit(pile, board, rules) {
  const base = baseRank(board, rules) ?? ACE;
  return pile.length ? Math.min(...pile.map((card) => heightOf(rankOf(card), base, rules))) : -1;
}

/** What a card could rest on, in words. @type {(card: Card, rules: Rules) => string[]} */
function restingPlaces(card, rules) {
  const hosts = [...new Set(pack(rules))].filter((under) => stacks(card, under, rules));
  if (hosts.length < 2) return hosts;
  const [rank] = cardName(hosts[0]).split(" ");
  if (rules.build === "other_suit") return [`any ${rank} of another suit`];
  if (rules.build === "any_suit") return [`any ${rank}`];
  return [`a ${isRed(card) ? "black" : "red"} ${rank}`];
}

/** @param {string[]} choices */
const eitherOf = (choices) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
