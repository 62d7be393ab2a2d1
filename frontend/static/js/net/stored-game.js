/** What a game has when the server did not send it: one played offline, or stored by a release. */

/** @import { Game, Terms } from "api" */
import { pageData } from "../dom.js";
import { MAX_HINTS } from "../engine/state.js";

/** By key. @type {Record<string, Terms>} */
export const TERMS = pageData("terms");

/**
 * @param {Pick<Game, "id" | "rules" | "deal" | "start" | "day"> & Partial<Game>} game
 * @returns {Game}
 */
export function withDefaults(game) {
  const { mode = "practice" } = game;
  const [ofMode] = Object.values(TERMS).filter((terms) => terms.mode === mode);
  return {
    mode,
    player: "",
    username: "",
    origin: "played",
    started_at: "",
    deal_verdict: null,
    par: null,
    grade: null,
    race: null,
    status: "playing",
    seq: 0,
    guarded: false,
    guard_reason: null,
    board: null,
    actions: [],
    moves: 0,
    hints_left: MAX_HINTS,
    paused: false,
    starts_in_ms: 0,
    elapsed_ms: 0,
    time_limit_ms: null,
    remaining_ms: null,
    stars: null,
    time_ms: null,
    flagged: false,
    flag_reason: null,
    verdict: null,
    rejection: null,
    ...game,
    // Stored terms lack the fields that have been added since.
    terms: TERMS[game.terms?.key ?? ""] ?? ofMode,
  };
}
