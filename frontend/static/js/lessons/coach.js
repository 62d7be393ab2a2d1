/** Judges the moves of one task. It lets through only those that lead on, so nobody gets stuck. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { LessonGoal, LessonTask, Rules } from "api" */
import { cardName } from "../board/words.js";
import { finishingMoves, safeMoves } from "../engine/autoplay.js";
import { isWon, pileAt, positionKey } from "../engine/board.js";
import { HOME, isCell } from "../engine/moves.js";
import { legalMoves } from "../engine/options.js";
import { applyMove, applyMoves } from "../engine/referee.js";

/** @type {Record<LessonGoal["kind"], (board: Board, cards: string[]) => boolean>} */
const GOALS = {
  home: ({ foundations }, cards) => foundations.flat().some((card) => cards.includes(card)),
  on: ({ columns }, [card, under]) =>
    columns.some((pile) => pile.includes(under) && pile[pile.indexOf(under) + 1] === card),
  empty_cells: ({ cells }) => !cells.some(Boolean),
  empty_column: ({ columns }) => columns.some((pile) => !pile.length),
  won: isWon,
};

export class Coach {
  /**
   * @param {LessonTask} task
   * @param {Rules} rules
   */
  constructor(task, rules) {
    this.task = task;
    this.rules = rules;
  }

  /** @param {Board} board */
  isDone(board) {
    return GOALS[this.task.goal.kind](board, this.task.goal.cards);
  }

  /** The cards that go home by themselves. @param {Board} board */
  autoplay(board) {
    if (!this.task.autoplay) return [];
    return finishingMoves(board, this.rules) ?? safeMoves(board, this.rules);
  }

  /** A move and the auto-play that follows it. @type {(move: Move, board: Board) => Move[]} */
  stepOf(move, board) {
    return [move, ...this.autoplay(applyMove(board, move, this.rules))];
  }

  /**
   * Why a legal move is not made, or null if it is a good one.
   * @type {(move: Move, board: Board, movesMade: number) => string | null}
   */
  objection(move, board, movesMade) {
    const mistake = this.#mistake(move, board);
    if (mistake) return mistake.answer;
    if (this.#canFinish(this.#after(move, board), movesMade + 1)) return null;
    const card = cardName(headOf(move, board));
    const fault = isCell(move.target)
      ? `Parking the ${card} is allowed, but there is a better move.`
      : `The ${card} may go there, but there is a better move.`;
    return `${fault} ${this.task.nudge}`;
  }

  /** A good move: one that spares the cells, if any does. */
  nextMove(/** @type {Board} */ board, /** @type {number} */ movesMade) {
    return legalMoves(board, this.rules)
      .sort((a, b) => Number(isCell(a.target)) - Number(isCell(b.target)))
      .find((move) => !this.objection(move, board, movesMade));
  }

  /** @type {(move: Move, board: Board) => Board} */
  #after(move, board) {
    return applyMoves(board, this.stepOf(move, board), this.rules);
  }

  /** @type {(move: Move, board: Board) => LessonTask["mistakes"][number] | undefined} */
  #mistake(move, board) {
    const [head, place] = [headOf(move, board), placeOf(move, board)];
    return this.task.mistakes.find(({ card, to }) => card === head && to === place);
  }

  /**
   * Tries every line that is no longer than the task's own. Its boards are small enough for that.
   * @type {(start: Board, movesMade: number) => boolean}
   */
  #canFinish(start, movesMade) {
    const reached = new Map([[positionKey(start), { board: start, made: movesMade }]]);
    for (const { board, made } of reached.values()) {
      if (this.isDone(board)) return true;
      if (made >= this.task.solution.length) continue;
      for (const move of legalMoves(board, this.rules)) {
        if (this.#mistake(move, board)) continue;
        const after = this.#after(move, board);
        const key = positionKey(after);
        if (!reached.has(key)) reached.set(key, { board: after, made: made + 1 });
      }
    }
    return false;
  }
}

/** @type {(move: Move, board: Board) => string} */
const headOf = ({ source, size }, board) => pileAt(board, source).slice(-size)[0];

/** Where a move lands, as a task's mistakes name it. @type {(move: Move, board: Board) => string} */
function placeOf({ target }, board) {
  if (target === HOME) return "home";
  return isCell(target) ? "cell" : (pileAt(board, target).at(-1) ?? "column");
}
