/** A board with no game behind it, for puzzles and lessons: no log, no clock and no server. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Position } from "../table/choices.js" */
/** @import { Rules } from "api" */
import { BoardView } from "../board/view.js";
import { moveInWords } from "../board/words.js";
import { EngineError } from "../engine/errors.js";
import { applyMoves } from "../engine/referee.js";
import { hush, narrate } from "../table/messages.js";
import { Tabletop } from "../table/table.js";

/**
 * @typedef {object} Exercise
 * @property {Rules} rules
 * @property {Board} board
 * @property {(board: Board, rules: Rules) => Move[]} [autoplay] The foundation moves that follow
 *   each move, such as `safeMoves`. None by default. The player's own setting never applies.
 * @property {(move: Move, before: Board) => string | null | undefined} [veto] Why a legal move is
 *   not allowed now. The player is told, and the cards stay.
 */

/**
 * Events: `open` for a new exercise, `change` whenever the cards or the lock change, and after that
 * `step` if it was the player who moved them.
 */
export class Trainer extends Tabletop {
  /** @type {Exercise | null} */
  exercise = null;
  /** Each is a move and the auto-play after it. @type {{before: Board, moves: Move[]}[]} */
  steps = [];
  #isLocked = false;

  /** The position on show. Ask only once an exercise is open. */
  get board() {
    return /** @type {BoardView} */ (this.view).board;
  }

  /** Every move that led from the exercise's board to this one. */
  get moves() {
    return this.steps.flatMap(({ moves }) => moves);
  }

  /** @returns {Position | null} */
  get playable() {
    return this.view && !this.#isLocked ? { board: this.board, rules: this.view.rules } : null;
  }

  /** Lays out a new board, unlocked and with no aims. @param {Exercise} exercise */
  open(exercise) {
    this.view?.destroy();
    this.view = new BoardView(this.container, exercise.rules, exercise.board, {
      interactive: true,
    });
    this.exercise = exercise;
    this.steps = [];
    this.held = null;
    hush();
    this.dispatchEvent(new Event("open"));
    this.lock(false);
  }

  /** A locked board takes no move from the player. */
  lock(isLocked = true) {
    this.#isLocked = isLocked;
    this.release();
    this.container.classList.toggle("locked", isLocked);
    this.dispatchEvent(new Event("change"));
  }

  /** Goes back until so many steps are left. @param {number} count */
  rewindTo(count) {
    const [first] = this.steps.splice(Math.max(0, count));
    if (first) this.#show(first.before);
  }

  /** Takes back the last step. */
  undo() {
    this.rewindTo(this.steps.length - 1);
  }

  /** Makes a step for the player, even while locked, and says it aloud. @param {Move[]} moves */
  demonstrate(moves) {
    narrate(`${moveInWords(moves[0], this.board)}.`);
    this.#advance(moves);
  }

  /**
   * Marks what the exercise is about, until the next call. A card keeps its mark as it moves. For a
   * mark that lasts one move, there is `view.markMove`.
   * @param {string[]} aims Cards, such as `AS`, and piles' places: `t1`, `c1`, `f1`.
   */
  aimAt(aims) {
    const { piles, slots } = /** @type {BoardView} */ (this.view);
    for (const { card, element } of [...piles.values()].flat())
      element.classList.toggle("aim", aims.includes(card));
    for (const [pile, slot] of slots) slot.classList.toggle("aim", aims.includes(pile));
  }

  /** @type {Tabletop["following"]} */
  following(move, { board, rules }) {
    const objection = this.exercise?.veto?.(move, this.board);
    if (objection) throw new EngineError("not_now", objection);
    return this.exercise?.autoplay?.(board, rules) ?? [];
  }

  /** @param {Move[]} step */
  take(step) {
    this.#advance(step);
    this.dispatchEvent(new Event("step"));
  }

  /** @param {Move[]} moves */
  #advance(moves) {
    const { board, rules } = /** @type {BoardView} */ (this.view);
    const after = applyMoves(board, moves, rules);
    this.steps.push({ before: board, moves });
    this.#show(after);
  }

  /** @param {Board} board */
  #show(board) {
    this.held = null;
    hush();
    this.view?.show(board);
    this.dispatchEvent(new Event("change"));
  }
}
