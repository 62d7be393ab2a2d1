/** What is always in view: the game's name, the clock, moves, stars, the best, the run limit. */

/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { afterNextFrame, byId, setText, siteName } from "../dom.js";
import { cardsHome } from "../engine/board.js";
import { KING } from "../engine/cards.js";
import { runLimit } from "../engine/referee.js";
import { packSize } from "../engine/rules.js";
import { starsFor } from "../engine/state.js";
import { counted, formatClock } from "../format.js";
import { starsElement } from "../stars.js";
import { bestFor } from "./bests.js";
import { dealName, gradeName, rulesName } from "./facts.js";

const TICK_MS = 200;
const URGENT_MS = 30_000;
const EXPIRY_RETRY_MS = 1000;
const CONNECTION_NOTES = { connecting: "", live: "", dropped: "Reconnecting…", local: "Offline" };

/** @param {Table} table */
export function showStatus(table) {
  let expiredAt = -Infinity;
  /** @param {(session: Session) => void} show */
  const withSession = (show) => () => table.session && show(table.session);

  table.addEventListener(
    "open",
    withSession((session) => {
      showNames(session);
      showClock(session);
      showCounts(session);
      showConnection(session);
      showBest(table);
    }),
  );
  const showProgress = withSession((session) => {
    showClock(session);
    showCounts(session);
    if (!session.isOver) return;
    showNames(session);
    showBest(table);
  });
  // Text needs a layout, which the cards should not wait for.
  table.addEventListener("change", afterNextFrame(showProgress));
  table.addEventListener("connection", withSession(showConnection));
  setInterval(
    withSession((session) => {
      showClock(session);
      if (session.isOutOfTime && performance.now() - expiredAt > EXPIRY_RETRY_MS) {
        expiredAt = performance.now();
        session.expire();
      }
    }),
    TICK_MS,
  );
}

/** @param {Session} session */
export function statusInWords({ game, state, elapsedMs }) {
  if (!state) return "";
  const { board, rules, moves, assists } = state;
  return [
    ...(game.terms.clock ? [`${formatClock(elapsedMs)} played`] : []),
    counted(moves, "move"),
    counted(starsFor(assists), "star"),
    `${counted(cardsHome(board), "card")} home`,
    counted(board.cells.filter((card) => !card).length, "free cell"),
    `${counted(runLimit(board, rules, false), "card")} can move at once.`,
  ].join(", ");
}

/** @param {Session} session */
function showNames({ game, mine }) {
  setText(byId("game-name"), mine ? game.rules.name : `${game.username}’s game`);
  byId("deal-grade").hidden = game.guarded;
  setText(
    byId("deal-name"),
    mine ? dealName(game) : `${rulesName(game.rules)} · ${dealName(game)}`,
  );
  document.title = `${rulesName(game.rules)} · ${dealName(game)} · ${siteName()}`;
}

/** @param {Session} session */
function showConnection({ connection }) {
  setText(byId("connection"), CONNECTION_NOTES[connection]);
}

/** @param {Session} session */
function showClock({ elapsedMs, limitMs, isOver, isUntimed }) {
  const leftMs = limitMs === null || isOver ? null : limitMs - elapsedMs;
  setText(byId("time-label"), leftMs === null ? "Time" : "Time left");
  // A countdown rounds up, so that it shows 0:00 only when the time has gone.
  const reading = formatClock(leftMs === null ? elapsedMs : leftMs + 999);
  setText(byId("time"), isUntimed ? "–" : reading);
  byId("time").classList.toggle("urgent", leftMs !== null && leftMs < URGENT_MS);
}

/** @param {Session} session */
function showCounts({ game, state }) {
  // It may arrive during the game.
  setText(byId("deal-grade"), gradeName(game));
  setText(byId("moves"), (state ?? game).moves);
  const stars = byId("stars");
  const count =
    game.origin === "watched" ? null : (game.stars ?? (state && starsFor(state.assists)));
  if (stars.dataset.count !== String(count)) {
    stars.dataset.count = String(count);
    stars.replaceChildren(count === null ? "–" : starsElement(count));
  }
  let limit = "–";
  let toEmpty = "";
  if (state) {
    const { board, rules } = state;
    const most = runLimit(board, rules, false);
    const fewer = board.columns.some((pile) => !pile.length) ? runLimit(board, rules, true) : most;
    // No run is longer than a suit, unless columns wrap.
    const longest = rules.chosen_base ? packSize(rules) : KING;
    limit = most >= longest ? "Any" : String(most);
    if (fewer < Math.min(most, longest)) toEmpty = `${fewer} to empty`;
  }
  setText(byId("run-limit"), limit);
  setText(byId("run-limit-empty"), toEmpty);
}

/** @param {Table} table */
async function showBest(table) {
  const { session } = table;
  const best = session && (await bestFor(session));
  if (table.session !== session) return;
  setText(byId("best-time"), best?.time_ms ? formatClock(best.time_ms) : "–");
  setText(byId("best-moves"), best ? counted(best.moves, "move") : "");
}
