/** A player's tour: the server's latest word on it, and whatever the server has yet to hear. */

/** @import { Rules, Tour } from "api" */
/** @import { BookmarkMove } from "../net/bookmarks.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Mark } from "./marks.js" */
import { isWon } from "../engine/board.js";
import { LAST_TOUR_DEAL } from "../engine/deals.js";
import { queueBookmark, sendBookmarks, waitingBookmarks } from "../net/bookmarks.js";
import { queueWin, waitingWins } from "../net/wins.js";
import { loadOwn, saveOwnEntry } from "../player/own.js";
import { get, queryString, rulesQuery } from "../rest.js";
import { firstToWin, withMark } from "./marks.js";

/** @typedef {Pick<Tour, "map" | "start" | "bookmark"> & Partial<Tour>} Progress */

/** @type {Progress} */
const UNBEGUN = { map: ".".repeat(LAST_TOUR_DEAL), start: 1, bookmark: 1 };
const ENDINGS = ["resign", "timeout"];

/** By rule set, for a visitor who is nobody yet, and so keeps no copy. @type {Record<string, Tour>} */
const heard = {};
/** The games that ended on this page, which may not be verified yet. @type {Map<string, {key: string, deal: number, mark: Mark}>} */
const ended = new Map();

// The service worker stores the tour only for those who use it.
navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("tour"));

/** @type {(rules: Rules) => Tour | undefined} */
export const copyOf = ({ key }) =>
  loadOwn("tours", /** @type {Record<string, Tour>} */ ({}))[key] ?? heard[key];

/** As far as this browser knows. @type {(rules: Rules) => Progress} */
export function tourOf(rules) {
  const copy = copyOf(rules) ?? UNBEGUN;
  let { map, start } = copy;
  for (const { deal, mark } of unheardResults(rules)) map = withMark(map, deal, mark);
  let at = copy.bookmark ?? Infinity;
  for (const { deal, won_before, only_forward } of waitingBookmarks()[rules.key] ?? []) {
    at = only_forward ? Math.max(at, deal) : deal;
    start = won_before ? deal : Math.min(start, deal);
  }
  const bookmark = firstToWin(map, at);
  const open_game = bookmark === copy.bookmark ? copy.open_game : null;
  return { ...copy, map, start, bookmark, open_game, first_unwon: firstToWin(map, start) };
}

/**
 * Asks the server again. Throws an ApiError if it cannot.
 * @param {Rules} rules
 * @param {number} [survey] The deal from which the solver should look for impossible ones.
 * @returns {Promise<boolean>} Whether it is still looking.
 */
export async function refreshTour(rules, survey) {
  await sendBookmarks();
  const tour = await get("/tour", { ...rulesQuery(rules), ...(survey && { survey }) });
  heard[rules.key] = tour;
  saveOwnEntry("tours", rules.key, tour);
  return tour.surveying;
}

/** It holds here at once, and resolves when the server has been tried. @type {(rules: Rules, move: BookmarkMove) => Promise<void>} */
export function moveBookmark(rules, move) {
  queueBookmark(rules.key, { ...move, ...rulesQuery(rules) });
  return sendBookmarks();
}

/** Marks a game that is over. A loss with no server is handed in later, as a win is. @param {Session} session */
export function noteResult({ game, state, isOver, log, connection }) {
  const { id, rules, deal, origin, status } = game;
  if (!isOver || !state?.moves || !deal || status === "rejected") return void ended.delete(id);
  const isLocal = connection === "local";
  const asWon = isLocal || origin !== "played" ? "s" : "w";
  const mark = isWon(state.board) ? asWon : "l";
  if (isLocal && mark === "l" && !ended.has(id)) {
    queueWin(id, {
      ...rulesQuery(rules),
      deal,
      actions: ENDINGS.includes(log.at(-1) ?? "") ? log : [...log, "timeout"],
    });
  }
  if (ended.get(id)?.mark === mark) return;
  ended.set(id, { key: rules.key, deal, mark });
  // It may be handed in from a page that does not ask for the map again.
  const copy = copyOf(rules);
  if (copy) saveOwnEntry("tours", rules.key, { ...copy, map: withMark(copy.map, deal, mark) });
}

/** @type {(rules: Rules, deal: number) => string} */
export const dealAddress = (rules, deal) => `/deal/${deal}?${queryString(rulesQuery(rules))}`;

/** @type {(rules: Rules) => {deal: number, mark: Mark}[]} */
function unheardResults(rules) {
  const [[name, value]] = Object.entries(rulesQuery(rules));
  const waiting = /** @type {Record<string, any>[]} */ (Object.values(waitingWins()))
    .filter((submission) => submission[name] === value && submission.deal)
    .map(({ deal, actions }) => ({
      deal,
      mark: /** @type {Mark} */ (ENDINGS.includes(actions.at(-1)) ? "l" : "s"),
    }));
  return [...waiting, ...[...ended.values()].filter(({ key }) => key === rules.key)];
}
