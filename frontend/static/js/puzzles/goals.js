/** The four goals: when each is reached, what it marks, and how it is said. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Puzzle, Rules } from "api" */
import { foundation } from "../board/layout.js";
import { cardName } from "../board/words.js";
import { eagerMoves, finishingMoves, safeMoves } from "../engine/autoplay.js";
import { isWon } from "../engine/board.js";
import { HOME } from "../engine/moves.js";
import { applyMoves } from "../engine/referee.js";
import { counted } from "../format.js";

/**
 * @typedef {object} Goal
 * @property {(card: string) => string} name
 * @property {(board: Board, card: string) => boolean} isReached
 * @property {(board: Board, card: string) => string[]} aims
 */

/** @type {Record<Puzzle["goal"], Goal>} */
const GOALS = {
  card: {
    name: (card) => `Send the ${cardName(card)} home`,
    isReached: ({ foundations }, card) => foundations.flat().includes(card),
    aims: (_, card) => [card],
  },
  column: {
    name: () => "Empty any column",
    isReached: ({ columns }) => columns.some((pile) => !pile.length),
    // Whichever of these leaves, its column is empty.
    aims: ({ columns }) => columns.flatMap((pile, slot) => pile[0] ?? `t${slot + 1}`),
  },
  cells: {
    name: () => "Empty every cell",
    isReached: ({ cells }) => !cells.some(Boolean),
    aims: ({ cells }) => cells.flatMap((card) => card ?? []),
  },
  finish: {
    name: () => "Finish the game",
    // Auto-play finishes as soon as only foundation moves are left.
    isReached: isWon,
    aims: ({ foundations }) => foundations.map((pile, slot) => pile.at(-1) ?? foundation(slot)),
  },
};

/** @param {Puzzle} puzzle */
export const goalInWords = ({ goal, card, par }) =>
  `${GOALS[goal].name(card ?? "")} in ${counted(par, "move")}`;

/** @type {(puzzle: Puzzle, board: Board) => boolean} */
export const isReached = ({ goal, card }, board) => GOALS[goal].isReached(board, card ?? "");

/** @type {(puzzle: Puzzle, board: Board) => string[]} */
export const aimsOf = ({ goal, card }, board) => GOALS[goal].aims(board, card ?? "");

/** Whether foundation moves alone would reach the goal. @type {typeof isReached} */
export const isWithinReach = (puzzle, board) =>
  isReached(puzzle, applyMoves(board, eagerMoves(board, puzzle.rules), puzzle.rules));

/**
 * The same for everyone. It takes only cards that no line could need, so it cannot spoil a puzzle.
 * @type {(board: Board, rules: Rules) => Move[]}
 */
export const autoplay = (board, rules) => finishingMoves(board, rules) ?? safeMoves(board, rules);

/** @type {(puzzle: Puzzle, moves: Move[]) => number} */
export const movesLeft = ({ par }, moves) =>
  par - moves.filter(({ target }) => target !== HOME).length;

/**
 * Cuts a line where each counted move begins.
 * @param {Move[]} moves
 * @returns {Move[][]}
 */
export function stepsOf(moves) {
  const starts = [...moves.keys()].filter((at) => !at || moves[at].target !== HOME);
  return starts.map((start, index) => moves.slice(start, starts[index + 1]));
}
