/** The player's best time and fewest moves under a rule set. */

import { pageData } from "../dom.js";
import { loadOwn, saveOwnEntry } from "../player/own.js";
import { bestOf } from "../player/shelves.js";
/** @import { Session } from "../net/session.js" */
/** @import { Best } from "../player/shelves.js" */
import { get, orNull, rulesQuery } from "../rest.js";

/** @returns {Record<string, Best | undefined>} */
const localBests = () => loadOwn("bests", {});

/** The ranked ones, which the page brings for its first game. @type {Record<string, Best> | null} */
let broughtBests = pageData("bests");

/**
 * Remembers a win in this browser, which is all that practice and offline games have.
 * @param {Session} session
 */
export function recordWin({ game, state, log, elapsedMs, connection }) {
  const isLocal = connection === "local";
  const counts = game.origin === "played" && (isLocal || game.status === "won") && !game.flagged;
  // A pasted board may be a move from the end.
  const isWholeDeal = game.deal !== null || game.terms.ranked;
  if (!state || !counts || !isWholeDeal) return;
  const timeMs = isLocal ? Math.round(elapsedMs) : game.time_ms;
  const win = { time_ms: log.includes("pause") ? null : timeMs, moves: state.moves };
  saveOwnEntry("bests", game.rules.key, bestOf(win, localBests()[game.rules.key]));
}

/**
 * A ranked game is measured against ranked wins first, and practice against the player's wins here.
 * @param {Session} session
 * @returns {Promise<Best | undefined>}
 */
export async function bestFor({ game, connection }) {
  // Read afresh after the request too: the game may have been won meanwhile.
  const local = () => localBests()[game.rules.key];
  const isPractice = !game.terms.ranked;
  const brought = broughtBests;
  broughtBests = null;
  if (connection === "local" || (isPractice && local())) return local();
  if (brought) return brought[game.rules.key] ?? local();
  const query = { ...rulesQuery(game.rules), period: "all", limit: 1 };
  const board = await get("/leaderboards/global", query).catch(orNull);
  return (isPractice && local()) || board?.me || local();
}
