/** The end of a game: the celebration, and the dialog that says how it went. */

/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { byId, setText } from "../dom.js";
import { isWon } from "../engine/board.js";
import { starsFor } from "../engine/state.js";
import { formatClock } from "../format.js";
import { get, orNull, queryString, rulesQuery } from "../net/api.js";
import { waitingWins } from "../offline/wins.js";
import { motionIsReduced } from "../settings.js";
import { starsElement } from "../stars.js";
import { recordWin } from "./bests.js";
import { celebrate } from "./celebration.js";
import { dealName, isRace, rulesName } from "./facts.js";
import { sound } from "./sound.js";

// The cards have the stage to themselves for this long.
const APPLAUSE_MS = 900;

const dialog = byId("outcome", HTMLDialogElement);
const reopen = byId("show-outcome");

/** @param {Table} table */
export function showOutcomes(table) {
  let wasOver = false;
  let timer = 0;

  table.addEventListener("open", () => {
    clearTimeout(timer);
    dialog.close();
    wasOver = Boolean(table.session?.isOver);
    if (wasOver) dialog.showModal();
  });

  table.addEventListener("change", () => {
    const { session, view } = table;
    if (!session) return;
    const justEnded = session.isOver && !wasOver;
    wasOver = session.isOver;
    if (!session.isOver) {
      reopen.hidden = true;
      // The server may have refused the last step.
      clearTimeout(timer);
      dialog.close();
      return;
    }
    if (session.mine && hasWon(session)) recordWin(session);
    describe(session);
    showRank(table, session);
    if (!justEnded) return;
    if (!hasWon(session) || !view) return dialog.showModal();
    timer = setTimeout(() => {
      sound("win");
      if (motionIsReduced()) return dialog.showModal();
      celebrate(view);
      timer = setTimeout(() => dialog.showModal(), APPLAUSE_MS);
    }, table.landsAt - performance.now());
  });

  dialog.addEventListener("close", () => {
    reopen.hidden = !table.session?.isOver;
  });
  const refresh = () => table.session?.isOver && describe(table.session);
  table.addEventListener("connection", refresh);
  addEventListener("winsubmitted", refresh);
}

/** @param {Session} session */
const hasWon = ({ game, state }) =>
  game.status !== "rejected" && (state ? isWon(state.board) : game.status !== "lost");

/** @param {Session} session */
function describe(session) {
  const { game, state, mine, log, connection } = session;
  const won = hasWon(session);
  const { moves } = state ?? game;
  let title = log.at(-1) === "timeout" ? "Time’s up" : "Game over";
  if (won) title = mine ? "You won!" : `${game.username} won`;
  setText(byId("outcome-title"), title);
  setText(byId("outcome-game"), `${rulesName(game.rules)} · ${dealName(game)}`);

  const stars = byId("outcome-stars");
  const count = won ? (game.stars ?? starsFor(state?.assists ?? 0)) : 0;
  if (stars.dataset.count !== String(count)) {
    stars.dataset.count = String(count);
    stars.replaceChildren(starsElement(count));
  }
  setText(byId("outcome-time"), formatClock(session.elapsedMs));
  setText(byId("outcome-moves"), moves);
  setText(byId("outcome-par"), game.par && won ? againstPar(moves, game.par) : "");
  setText(byId("outcome-note"), noteOn(session, won));

  const onServer = connection !== "local";
  const mayCarryOn = mine && !won && game.status !== "rejected" && !isRace(game);
  byId("carry-on").hidden = !(mayCarryOn && log.at(-1) === "timeout");
  byId("play-again").hidden = !mayCarryOn;
  const replay = onServer && state && moves > 0 && `/games/${game.id}/replay`;
  link("replay-link", replay);
  link("review-link", mine && replay && `${replay}?review=1`);
  const query = {
    ...(game.mode === "daily" ? { board: "daily", date: game.day } : { board: "global" }),
    ...rulesQuery(game.rules),
  };
  link("board-link", onServer && game.mode !== "practice" && `/leaderboards?${queryString(query)}`);
}

/** @type {(id: string, href: string | false | null) => void} */
function link(id, href) {
  Object.assign(byId(id), { href: href || "/", hidden: !href });
}

/** @type {(moves: number, par: number) => string} */
function againstPar(moves, par) {
  if (moves === par) return `level with par ${par}`;
  return `${Math.abs(moves - par)} ${moves < par ? "under" : "over"} par ${par}`;
}

/** @type {(session: Session, won: boolean) => string} */
function noteOn({ game, connection, mine }, won) {
  if (game.rejection) return `This game was rejected: ${game.rejection.message}`;
  if (game.flagged) {
    return `This win is kept off the leaderboards until a moderator clears it. ${game.flag_reason ?? ""}`;
  }
  if (!won || !mine || game.status === "won") return "";
  if (connection === "local" && !(game.id in waitingWins())) return "The server has your win.";
  const isWaiting = connection === "local" || connection === "dropped";
  return isWaiting
    ? "Your win is saved here, and will be sent when you are back online."
    : "Checking your win…";
}

/** @type {(table: Table, session: Session) => Promise<void>} */
async function showRank(table, session) {
  const { game, mine } = session;
  const ranked = mine && game.status === "won" && !game.flagged;
  const board = ranked ? boardFor(session) : null;
  const answer =
    board &&
    (await get(`/leaderboards/${board.name}`, {
      ...rulesQuery(game.rules),
      ...board.query,
      limit: 1,
    }).catch(orNull));
  if (table.session !== session || session.game !== game) return;
  setText(byId("outcome-rank"), answer?.me ? `#${answer.me.rank}` : "–");
  setText(byId("outcome-board"), answer?.me ? (board?.caption ?? "") : "");
}

/**
 * The leaderboard on which a win counts.
 * @param {Session} session
 * @returns {{name: string, query: Record<string, string | number>, caption: string} | null}
 */
function boardFor({ game: { mode, day, deal } }) {
  if (mode === "daily") return { name: "daily", query: { date: day }, caption: "in this daily" };
  if (mode !== "practice")
    return { name: "global", query: { period: "day" }, caption: "today, by stars" };
  return deal ? { name: "deal", query: { deal }, caption: "on this deal" } : null;
}
