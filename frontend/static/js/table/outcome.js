/** The end of a game: the celebration, and the dialog that says how it went. */

/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { byId, setText } from "../dom.js";
import { isWon } from "../engine/board.js";
import { starsFor } from "../engine/state.js";
import { formatTenths } from "../format.js";
import { waitingWins } from "../net/wins.js";
import { motionIsReduced } from "../settings.js";
import { starsElement } from "../stars.js";
import { recordWin } from "./bests.js";
import { celebrate } from "./celebration.js";
import { dealName, gradeName, rulesName } from "./facts.js";
import { showMeaning } from "./meaning.js";
import { sound } from "./sound.js";

// The cards have the stage to themselves for this long.
const APPLAUSE_MS = 900;

const ORIGIN_NOTES = {
  played: "",
  carried: "This win was carried on from a position, so it does not count as played.",
  submitted: "This win was sent in after it was over, so it does not count as played.",
  imported: "This win was imported, so it does not count as played.",
  watched: "This game was only watched, so it adds to no record and no board.",
};
const UNTIMED_NOTE =
  "The server could not trust its clock during this game, so the win has no time.";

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
    showMeaning(session.isOver ? session : null);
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
  const { origin } = game;
  const won = hasWon(session);
  const { moves } = state ?? game;
  const isTimeUp = log.at(-1) === "timeout" || session.isOutOfTime;
  let title = isTimeUp ? "Time’s up" : "Game over";
  if (won) title = mine ? "You won!" : `${game.username} won`;
  if (session.isUnconfirmed) title = "All cards are home";
  if (won && origin === "watched") title = "Solved";
  setText(byId("outcome-title"), title);
  const names = [rulesName(game.rules), dealName(game), gradeName(game)];
  setText(byId("outcome-game"), names.filter(Boolean).join(" · "));

  const stars = byId("outcome-stars");
  const count = won ? (game.stars ?? starsFor(state?.assists ?? 0)) : 0;
  stars.hidden = origin === "watched";
  if (stars.dataset.count !== String(count)) {
    stars.dataset.count = String(count);
    stars.replaceChildren(starsElement(count));
  }
  const hasNoTime = session.isUntimed || session.isUnconfirmed;
  setText(byId("outcome-time"), hasNoTime ? "–" : formatTenths(session.elapsedMs));
  setText(byId("outcome-moves"), moves);
  setText(byId("outcome-par"), game.par && won ? againstPar(moves, game.par) : "");
  setText(byId("outcome-note"), noteOn(session, won));

  const onServer = connection !== "local";
  const mayCarryOn = mine && !won && game.status !== "rejected" && !game.race;
  byId("carry-on").hidden = !(mayCarryOn && isTimeUp);
  byId("play-again").hidden = !mayCarryOn;
  const replay = onServer && state && moves > 0 && `/games/${game.id}/replay`;
  link("replay-link", replay);
  link("review-link", mine && replay && `${replay}?review=1`);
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
function noteOn(session, won) {
  const { game, isUntimed } = session;
  const { origin } = game;
  if (game.rejection) return `This game was rejected: ${game.rejection.message}`;
  if (game.flagged) {
    return `This win is kept off the leaderboards until a moderator clears it. ${game.flag_reason ?? ""}`;
  }
  if (session.setback) return session.setback;
  const isCutOff = session.mine && game.terms.live && session.log.at(-1) === "timeout";
  if (!won) return isCutOff ? "The race ended before you had finished." : "";
  const isMistimed = isUntimed && origin === "played";
  const notes = [ORIGIN_NOTES[origin], isMistimed && UNTIMED_NOTE, deliveryNote(session)];
  return notes.filter(Boolean).join(" ");
}

/** @param {Session} session */
function deliveryNote({ game, connection, mine, isUnconfirmed, isOutOfTime }) {
  if (!mine || game.status === "won") return "";
  if (connection === "local") {
    return game.id in waitingWins()
      ? "Your win is saved here, and will be sent when you are back online."
      : "The server has your win.";
  }
  if (!isUnconfirmed || connection === "live") return "Checking your win…";
  return isOutOfTime
    ? "Time is up. Unless the server got your win before that, it will be kept as practice."
    : "Your win is saved here. It counts once the server has it, and the clock runs until then.";
}
