/** The shapes that the server sends. See docs/api.md and docs/websockets.md. */

/** @import { Board } from "../engine/board.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { RatingChange } from "../races/types.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string | null} username
 * @property {"daily" | "race" | "solo" | "practice"} mode
 * @property {Rules} rules
 * @property {number | null} deal
 * @property {"winnable" | "impossible" | "unknown" | null} deal_verdict
 * @property {number | null} par
 * @property {string | null} race
 * @property {string} day
 * @property {"playing" | "verifying" | "won" | "lost" | "rejected"} status
 * @property {Board | null} start
 * @property {string[] | null} actions
 * @property {number} moves
 * @property {number} hints_left
 * @property {boolean} paused
 * @property {number} [starts_in_ms]
 * @property {number} elapsed_ms
 * @property {number | null} time_limit_ms
 * @property {number | null} remaining_ms
 * @property {number | null} stars
 * @property {number | null} time_ms
 * @property {boolean} flagged
 * @property {string | null} flag_reason
 * @property {{message: string} | null} rejection
 */

/** @typedef {{move: string | null, verdict: string, undos?: number | null}} Hint */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} username
 * @property {string} game
 * @property {Game["status"]} status
 * @property {{replay: string | null}} [ghost] Set by the page, on a row that is a recorded run.
 * @property {number} home
 * @property {number | null} stars
 * @property {number | null} time_ms
 * @property {boolean} flagged
 */

/**
 * @typedef {object} Standings
 * @property {string} race
 * @property {"daily" | "room" | "quick"} kind
 * @property {"countdown" | "racing" | "finished"} phase
 * @property {string} closes_at
 * @property {RatingChange[]} ratings
 * @property {number} cards
 * @property {number} players
 * @property {number} playing
 * @property {Standing[]} rows
 * @property {Standing | null} me
 */

export {};
