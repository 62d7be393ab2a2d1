/** A review as the server sends it. See docs/replays.md. */

/** @typedef {"winnable" | "impossible" | "unknown"} Verdict */

/**
 * @typedef {object} Position
 * @property {number} seq
 * @property {Verdict} verdict
 * @property {number | null} moves_left
 * @property {number | null} think_ms
 */

/**
 * @typedef {object} KeyMove
 * @property {number} seq
 * @property {"losing" | "detour"} kind
 * @property {string} played
 * @property {string} better
 * @property {number | null} cost
 * @property {boolean} taken_back
 */

/**
 * @typedef {object} Review
 * @property {"queued" | "running" | "done" | "failed"} status
 * @property {number} percent
 * @property {number} moves
 * @property {number | null} par
 * @property {number | null} efficiency
 * @property {number | null} losing_seq
 * @property {{first_seq: number, last_seq: number} | null} lost_within
 * @property {KeyMove[]} key_moves
 * @property {Position[]} positions
 */

export {};
