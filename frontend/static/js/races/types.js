/** The shapes that the server sends about races. See docs/races.md. */

/** @import { Rules } from "../engine/rules.js" */

/**
 * @typedef {object} Member
 * @property {string} username
 * @property {boolean} bot
 * @property {boolean} host
 * @property {boolean} present
 * @property {boolean} ready
 * @property {boolean} eligible
 * @property {boolean} racing
 */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {Rules} rules
 * @property {boolean} daily
 * @property {boolean} listed
 * @property {number} size
 * @property {"lobby" | "countdown" | "racing"} phase
 * @property {Member[]} members
 * @property {{id: string} | null} race
 * @property {(Member & {game: string | null}) | null} me
 */

/**
 * @typedef {object} Ghost
 * @property {"run" | "best" | "pacer"} kind
 * @property {string | null} username
 * @property {string | null} game
 * @property {number} time_ms
 * @property {number | null} stars
 * @property {[number, number][]} track
 */

/** @typedef {{username: string, before: number, after: number, provisional: boolean}} RatingChange */

export {};
