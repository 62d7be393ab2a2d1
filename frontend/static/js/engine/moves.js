import { EngineError } from "./errors.js";

/** @typedef {string} Place `t3` is a column, `c1` a cell, and `f` the foundations. */
/** @typedef {{source: Place, target: Place, size: number}} Move */

export const HOME = "f";

/** @param {number} slot From 0, though the notation counts from 1. */
export const column = (slot) => `t${slot + 1}`;

/** @param {number} slot */
export const cell = (slot) => `c${slot + 1}`;

/** @param {Place} place */
export const isColumn = (place) => place[0] === "t";

/** @param {Place} place */
export const isCell = (place) => place[0] === "c";

/** @param {Place} place */
export const slotOf = (place) => Number(place.slice(1)) - 1;

/** @type {(source: Place, target: Place, size?: number) => Move} */
export const moveOf = (source, target, size = 1) => ({ source, target, size });

/** @param {Move} move */
export const formatMove = ({ source, target, size }) =>
  `${source}-${target}${size > 1 ? `x${size}` : ""}`;

/** @param {Move[]} step */
export const formatStep = (step) => step.map(formatMove).join(" ");

const MOVE = /^([tc][1-9]\d?|f)-([tc][1-9]\d?|f)(?:x([1-9]\d?))?$/;

/** @param {string} text */
export function parseMove(text) {
  const match = MOVE.exec(text);
  if (!match) {
    throw new EngineError(
      "malformed_move",
      `'${text.slice(0, 20)}' is not a move. Moves are written t3-c1, c1-t2, t3-f or t3-t5x4.`,
    );
  }
  return moveOf(match[1], match[2], Number(match[3] ?? 1));
}

/**
 * One move, then the foundation moves that followed it.
 * @param {string} text
 */
export function parseStep(text) {
  const step = text.split(" ").map(parseMove);
  const stray = step.slice(1).find((move) => move.target !== HOME);
  if (stray) {
    throw new EngineError(
      "malformed_step",
      `Only foundation moves may follow a step's first move. Send ${formatMove(stray)} on its own.`,
    );
  }
  return step;
}
