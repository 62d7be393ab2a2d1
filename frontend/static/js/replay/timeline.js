/** A replay as a list of positions, each with the moment at which it was reached. */

/** @import { Board } from "../engine/board.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Origin, Rules } from "api" */
/** @import { GameState } from "../engine/state.js" */
import { EngineError } from "../engine/errors.js";
import { after, begin } from "../engine/state.js";

/**
 * As in the API. The player needs no more than this, so a solution can be shown as one too.
 * @typedef {object} Replay
 * @property {string} [id]
 * @property {string} username
 * @property {number} [rank] In a race.
 * @property {Origin} [origin]
 * @property {Rules} rules
 * @property {Board} start
 * @property {{action: string, at_ms?: number}[]} actions
 */
/**
 * @typedef {object} Frame
 * @property {string} action What led here. Empty for the deal.
 * @property {Move[]} step The moves that it made, if it was a step or a redo.
 * @property {GameState} state
 * @property {number} atMs On the game's clock, which stands still through a pause.
 */
/**
 * @typedef {object} Timeline
 * @property {Replay} replay
 * @property {Frame[]} frames The deal, then one for each action: an index is a `seq`.
 * @property {boolean} timed False if the pace is made up.
 * @property {string | null} fault Why the action after the last frame is illegal.
 */

const UNTIMED_GAP_MS = 900;

/**
 * @param {Replay} replay
 * @returns {Timeline}
 */
export function timelineOf(replay) {
  const timed = replay.actions.some(({ at_ms }) => at_ms);
  /** @type {Frame[]} */
  const frames = [{ action: "", step: [], state: begin(replay.start, replay.rules), atMs: 0 }];
  let fault = null;
  let lastMs = 0;
  for (const { action, at_ms = 0 } of replay.actions) {
    const before = frames[frames.length - 1];
    let state;
    try {
      state = after(before.state, action);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      fault = error.message;
      break;
    }
    const step = state.moves > before.state.moves ? (state.undoStack.at(-1)?.step ?? []) : [];
    const gapMs = timed ? Math.max(0, at_ms - lastMs) : UNTIMED_GAP_MS;
    frames.push({ action, step, state, atMs: before.atMs + (before.state.paused ? 0 : gapMs) });
    lastMs = at_ms;
  }
  spreadBursts(frames);
  return { replay, frames, timed, fault };
}

/**
 * The numbers of a step's first and last moves, as the board counts them: each card that goes home
 * is a move, and an undo, a hint or a pause is none.
 * @type {(timeline: Timeline, seq: number) => {first: number, last: number}}
 */
export function moveNumbers({ frames }, seq) {
  const { state, step } = frames[seq];
  return { first: state.moves - step.length + 1, last: state.moves };
}

/** The steps that no undo or restart took back. @param {Timeline} timeline */
export function standingSeqs({ frames }) {
  /** @type {number[]} */
  const standing = [];
  for (const [seq, { step, state }] of frames.entries()) {
    if (step.length) standing.push(seq);
    standing.splice(state.undoStack.length);
  }
  return standing;
}

/**
 * Moves that reached the server together, as after a dropped connection, share out the wait.
 * @param {Frame[]} frames
 */
function spreadBursts(frames) {
  let settled = 0;
  for (const [index, { atMs }] of frames.entries()) {
    const next = frames[index + 1];
    if (next?.atMs === atMs && next.action !== "resume") continue;
    const fromMs = frames[settled].atMs;
    for (let each = settled + 1; each < index; each++) {
      frames[each].atMs = fromMs + ((atMs - fromMs) * (each - settled)) / (index - settled);
    }
    settled = index;
  }
}
