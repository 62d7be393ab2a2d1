/** The player's best time and fewest moves under a rule set. */

/** @import { Session } from "../net/session.js" */
import { get, orNull, rulesQuery } from "../net/api.js";
import { load, saveEntry } from "../storage.js";

/** @typedef {{time_ms: number | null, moves: number}} Best */

/** @returns {Record<string, Best | undefined>} */
const localBests = () => load("bests", {});

/**
 * Remembers a win in this browser, which is all that practice and offline games have.
 * @param {Session} session
 */
export function recordWin({ game, state, elapsedMs, connection }) {
  const timeMs = connection === "local" ? Math.round(elapsedMs) : game.time_ms;
  // A pasted board may be a move from the end.
  const isWholeDeal = game.deal !== null || game.mode !== "practice";
  if (!state || timeMs === null || game.flagged || !isWholeDeal) return;
  const best = localBests()[game.rules.key];
  saveEntry("bests", game.rules.key, {
    time_ms: Math.min(timeMs, best?.time_ms ?? Infinity),
    moves: Math.min(state.moves, best?.moves ?? Infinity),
  });
}

/**
 * A ranked game is measured against ranked wins first, and practice against this browser's.
 * @param {Session} session
 * @returns {Promise<Best | undefined>}
 */
export async function bestFor({ game, connection }) {
  // Read afresh after the request too: the game may have been won meanwhile.
  const local = () => localBests()[game.rules.key];
  const isPractice = game.mode === "practice";
  if (connection === "local" || (isPractice && local())) return local();
  const query = { ...rulesQuery(game.rules), period: "all", limit: 1 };
  const board = await get("/leaderboards/global", query).catch(orNull);
  return (isPractice && local()) || board?.me || local();
}
