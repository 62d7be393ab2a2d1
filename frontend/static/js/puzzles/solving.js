/** One puzzle on the trainer: the player's line, the server's verdict, and the solution. */

/** @import { Trainer } from "../trainer/trainer.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Puzzle, PuzzleAttempt } from "api" */
import { formatMove, HOME, parseMove } from "../engine/moves.js";
import { ApiError } from "../rest.js";
import { tell } from "../table/messages.js";
import { sound } from "../table/sound.js";
import { autoplay, isReached, isWithinReach, movesLeft, stepsOf } from "./goals.js";
import { isRated, movesMade, noteMoves, submit } from "./reporting.js";

const RESEND_MS = 3000;
export const NO_MOVES_LEFT = "No moves are left, but cards may still go home.";
const BEGUN_ELSEWHERE = "Your first attempt ended in another tab, so this one is practice.";

/** Sends `change` when anything but the cards has changed. */
export class Solving extends EventTarget {
  /** @type {"playing" | "judging" | "judged" | "solution"} */
  phase = "playing";
  /** The latest. @type {PuzzleAttempt | null} */
  verdict = null;
  /** Why the verdict is late. */
  trouble = "";

  /**
   * @param {Trainer} trainer
   * @param {Puzzle} puzzle
   */
  constructor(trainer, puzzle) {
    super();
    this.trainer = trainer;
    this.puzzle = puzzle;
  }

  /** Lays out the puzzle, with the moves that a first attempt has already made. */
  open() {
    const { trainer, puzzle } = this;
    trainer.open({
      rules: puzzle.rules,
      board: puzzle.board,
      autoplay,
      veto: ({ target }) => (target !== HOME && this.movesLeft <= 0 ? NO_MOVES_LEFT : null),
    });
    const steps = stepsOf(movesMade(puzzle).map(parseMove));
    for (const step of steps) trainer.demonstrate(step);
    if (!steps.length) return;
    tell("Your moves so far stand.");
    this.afterStep();
  }

  get movesLeft() {
    return movesLeft(this.puzzle, this.trainer.moves);
  }

  /** The step of the solution that comes next, while it is shown. @returns {Move[] | undefined} */
  get nextStep() {
    const solution = this.phase === "solution" ? (this.verdict?.solution ?? []) : [];
    return stepsOf(solution.map(parseMove))[this.trainer.steps.length];
  }

  async afterStep() {
    const { puzzle, trainer } = this;
    const noted = isRated(puzzle) && noteMoves(puzzle, trainer.moves.map(formatMove));
    const hasRunOut = this.movesLeft <= 0 && !isWithinReach(puzzle, trainer.board);
    if (hasRunOut || isReached(puzzle, trainer.board)) {
      if (!(await this.#judge())) return;
      sound(this.verdict?.solved ? "win" : "refusal");
      return this.#enter("judged");
    }
    const me = await noted;
    if (!me || !isRated(puzzle)) return;
    puzzle.me = me;
    if (!isRated(puzzle)) tell(BEGUN_ELSEWHERE, { stay: true });
    this.dispatchEvent(new Event("change"));
  }

  /** Back a step, in the player's line or in the solution. */
  undo() {
    this.trainer.undo();
    this.#enter(this.phase === "solution" ? "solution" : "playing");
  }

  /** A first attempt that is under way is given up. */
  async retry() {
    if (isRated(this.puzzle) && !(await this.#judge())) return;
    this.trainer.rewindTo(0);
    this.#enter("playing");
  }

  /** Goes to the start of the solution, and from there on a step each time. */
  async showSolution() {
    if (this.nextStep) return this.trainer.demonstrate(this.nextStep);
    if (!this.verdict && !(await this.#judge())) return;
    this.trainer.rewindTo(0);
    this.#enter("solution");
  }

  /** Sends the line as it stands, for as long as that takes. False if it was refused. */
  async #judge() {
    this.#enter("judging");
    for (;;) {
      try {
        this.verdict = await submit(this.puzzle, this.trainer.moves.map(formatMove));
        this.puzzle.me = this.verdict.me;
        this.trouble = "";
        return true;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.trouble = `${error.message} ${error.isPassing ? "Your moves are kept, and will be sent again." : "Reload the page to go on."}`;
        this.dispatchEvent(new Event("change"));
        if (!error.isPassing) return false;
        await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
      }
    }
  }

  /** @param {Solving["phase"]} phase */
  #enter(phase) {
    this.phase = phase;
    this.trainer.lock(phase !== "playing");
  }
}
