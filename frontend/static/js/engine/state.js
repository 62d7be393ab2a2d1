/** A game in progress: what its log adds up to. */

/** @import { Board } from "./board.js" */
/** @import { Move } from "./moves.js" */
/** @import { Rules } from "api" */
import { isWon } from "./board.js";
import { EngineError } from "./errors.js";
import { parseStep } from "./moves.js";
import { applyMoves } from "./referee.js";

/**
 * @typedef {object} GameState
 * @property {Rules} rules
 * @property {Board} start
 * @property {Board} board
 * @property {{before: Board, step: Move[]}[]} undoStack
 * @property {Move[][]} redoStack
 * @property {number} moves
 * @property {number} assists Undos, hints and restarts.
 * @property {number} hints
 * @property {boolean} paused
 * @property {boolean} lost Resigned, or out of time.
 */

export const MAX_STARS = 3;
export const MAX_HINTS = 3;

/** @param {number} assists */
export function starsFor(assists) {
  if (assists === 0) return MAX_STARS;
  return assists <= 3 ? 2 : 1;
}

/** @type {(start: Board, rules: Rules) => GameState} */
export const begin = (start, rules) => ({
  rules,
  start,
  board: start,
  undoStack: [],
  redoStack: [],
  moves: 0,
  assists: 0,
  hints: 0,
  paused: false,
  lost: false,
});

/** @param {GameState} state */
export const isOver = (state) => state.lost || isWon(state.board);

/** @type {(start: Board, rules: Rules, log: string[]) => GameState} */
export const replay = (start, rules, log) => log.reduce(after, begin(start, rules));

/** @type {Record<string, (state: GameState) => Partial<GameState>>} */
const COMMANDS = {
  undo({ undoStack, redoStack, assists }) {
    const last = undoStack.at(-1);
    if (!last) throw new EngineError("nothing_to_undo", "There is nothing to undo.");
    return {
      board: last.before,
      undoStack: undoStack.slice(0, -1),
      redoStack: [...redoStack, last.step],
      assists: assists + 1,
    };
  },
  redo(state) {
    const step = state.redoStack.at(-1);
    if (!step) throw new EngineError("nothing_to_redo", "There is nothing to redo.");
    return afterStep(state, step, state.redoStack.slice(0, -1));
  },
  hint({ hints, assists }) {
    if (hints >= MAX_HINTS) {
      throw new EngineError("no_hints_left", `A game allows ${MAX_HINTS} hints.`);
    }
    return { hints: hints + 1, assists: assists + 1 };
  },
  resume({ paused }) {
    if (!paused) throw new EngineError("not_paused", "The game is not paused.");
    return { paused: false };
  },
  restart: ({ start, assists }) => ({
    board: start,
    undoStack: [],
    redoStack: [],
    assists: assists + 1,
  }),
  pause: () => ({ paused: true }),
  resign: () => ({ lost: true, paused: false }),
  timeout: () => ({ lost: true, paused: false }),
};

const ALLOWED_WHILE_PAUSED = ["resume", "resign", "timeout"];

/**
 * The state that follows an entry of the log. Throws an EngineError that names the broken rule.
 * @param {GameState} state
 * @param {string} action
 * @returns {GameState}
 */
export function after(state, action) {
  const step = Object.hasOwn(COMMANDS, action) ? null : parseStep(action);
  if (isOver(state)) throw new EngineError("game_over", "The game is over.");
  if (state.paused && !ALLOWED_WHILE_PAUSED.includes(action)) {
    throw new EngineError("paused", "The game is paused. Resume it first.");
  }
  return { ...state, ...(step ? afterStep(state, step, []) : COMMANDS[action](state)) };
}

/** @type {(state: GameState, step: Move[], redoStack: Move[][]) => Partial<GameState>} */
function afterStep({ board, rules, undoStack, moves }, step, redoStack) {
  return {
    board: applyMoves(board, step, rules),
    undoStack: [...undoStack, { before: board, step }],
    redoStack,
    moves: moves + step.length,
  };
}
