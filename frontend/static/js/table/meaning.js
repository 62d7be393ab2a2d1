/** What a result means for its player: new bests, the average of 5, and a rank. */

/** @import { Session } from "../net/session.js" */
/** @import { Form, Game, GameResult, NewBest, Place } from "api" */
import { byId, make, setText } from "../dom.js";
import { counted, formatGap, formatTenths } from "../format.js";
import { ApiError, get, queryString } from "../rest.js";

const RETRY_MS = 3000;
const CAPTIONS = new Map([
  ["averages", "by average"],
  ["daily", "in this daily"],
  ["deal", "on this deal"],
  ["win-streaks", "by longest win streak"],
  ["time", "by best time"],
  ["stars", "by total stars"],
]);

/** What is on show, so that it is asked for once. */
let shown = "";

/** @param {Session | null} session Null when no game is over. */
export async function showMeaning(session) {
  const game = session?.mine && session.connection !== "local" ? session.game : null;
  // A tournament's game is on no leaderboard, and its own standings say what it means.
  const isOnBoards = game && game.terms.counts !== "tournament";
  const isSettled = isOnBoards && !["playing", "verifying"].includes(game.status);
  const wanted = isSettled ? [game.id, game.status, game.flagged, game.par].join() : "";
  if (wanted === shown) return;
  shown = wanted;
  describe(null, false);
  if (isSettled) await fetchAndDescribe(game, wanted);
}

/** @type {(game: Game, wanted: string) => Promise<void>} */
async function fetchAndDescribe(game, wanted) {
  try {
    const result = await get(`/games/${game.id}/result`);
    if (wanted === shown) describe(result, game.terms.ranked);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status > 0 && error.status < 500) return;
    setTimeout(() => wanted === shown && fetchAndDescribe(game, wanted), RETRY_MS);
  }
}

/** @type {(result: GameResult | null, isRanked: boolean) => void} */
function describe(result, isRanked) {
  const where = isRanked ? "" : " on this deal";
  const { time_ms, moves, average_ms } = result?.new_bests ?? {};
  const bests = [
    newBest(`time${where}`, time_ms, formatGap),
    newBest(`move count${where}`, moves, (fewer) => counted(fewer, "move")),
    newBest("average of 5", average_ms, formatGap),
  ];
  byId("outcome-bests").replaceChildren(...bests.filter((line) => line !== null));
  showForm(result?.form ?? null);
  showPlace(result?.place ?? null);
}

/** @type {(name: string, best: NewBest | null | undefined, gap: (by: number) => string) => Node | null} */
function newBest(name, best, gap) {
  // A first win is a best in every way, which says nothing.
  if (!best || best.before === null) return null;
  return make("li", {}, make("b", {}, `New best ${name}`), `, by ${gap(best.before - best.value)}`);
}

/** @param {Form | null} form */
function showForm(form) {
  byId("outcome-form").hidden = !form;
  if (!form) return;
  const { average, times_ms } = form;
  const overPar = average?.over_par ?? null;
  const par =
    overPar === null ? "" : ` · ${Math.abs(overPar)} ${overPar < 0 ? "under" : "over"} par`;
  setText(byId("outcome-average"), average ? `${formatTenths(average.time_ms)}${par}` : "none yet");
  const five = times_ms.map((ms) => make("li", {}, ms === null ? "–" : formatTenths(ms)));
  byId("outcome-five").replaceChildren(...five);
  setText(byId("outcome-need"), need(form));
}

/** @param {Form} form */
function need({ wins_needed, under_ms, is_certain, best_ms }) {
  const best = best_ms === null ? "" : formatTenths(best_ms);
  if (is_certain) {
    return `Whatever the next deal brings, it ${best ? `beats your best of ${best}` : "sets your first average"}.`;
  }
  if (under_ms)
    return `Win the next in under ${formatTenths(under_ms)} to beat your best of ${best}.`;
  if (best && wins_needed === 1) return `Your best is ${best}. One deal alone cannot beat it.`;
  const wins = counted(wins_needed, "more win");
  return `${wins} with no undo, hint or pause will make an average.`;
}

/** @param {Place | null} place */
function showPlace(place) {
  const caption = place && (CAPTIONS.get(place.board) ?? CAPTIONS.get(place.query.order));
  setText(byId("outcome-rank"), place?.rank ? `#${place.rank.toLocaleString("en")}` : "–");
  setText(
    byId("outcome-board"),
    place?.rank ? `of ${place.total.toLocaleString("en")} ${caption}` : "",
  );
  const query = place && queryString({ board: place.board, ...place.query });
  Object.assign(byId("board-link"), { href: `/leaderboards?${query}`, hidden: !place });
}
