/** Tells the server of a line: as it grows, so that a reload resumes it, and when it is whole. */

/** @import { Puzzle, PuzzleAttempt, Puzzler } from "api" */
import { ensurePlayer } from "../player/identity.js";
import { loadOwn, saveOwn } from "../player/own.js";
import { orNull, post } from "../rest.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let isKnown = false;

/**
 * One at a time, so that answers arrive in the order of the moves.
 * @type {(route: string, moves: string[]) => Promise<any>}
 */
export function sendMoves(route, moves) {
  const answer = queue.then(async () => {
    if (!isKnown) await ensurePlayer();
    isKnown = true;
    return post(route, { moves }, { keepalive: true });
  });
  queue = answer.catch(orNull);
  return answer;
}

/**
 * Null if the server was not reached. The next report has these moves too.
 * @type {(puzzle: Puzzle, moves: string[]) => Promise<Puzzler | null>}
 */
export function noteMoves({ id }, moves) {
  saveOwn("puzzle-line", { id, moves });
  return sendMoves(`/puzzles/${id}/moves`, moves).catch(orNull);
}

/** @type {(puzzle: Puzzle, moves: string[]) => Promise<PuzzleAttempt>} */
export const submit = ({ id }, moves) => sendMoves(`/puzzles/${id}/attempts`, moves);

/** @param {Puzzle} puzzle */
export const isRated = ({ me }) => ["untried", "open"].includes(me.first_attempt);

/**
 * The moves of a first attempt so far, with any that this browser could not send.
 * @param {Puzzle} puzzle
 * @returns {string[]}
 */
export function movesMade(puzzle) {
  const kept = loadOwn("puzzle-line", { id: "", moves: /** @type {string[]} */ ([]) });
  const { id, me } = puzzle;
  const isAhead = kept.id === id && me.moves.every((move, at) => move === kept.moves[at]);
  return isAhead && isRated(puzzle) ? kept.moves : me.moves;
}
