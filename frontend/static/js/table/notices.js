/** What the table points out unasked, and the curtain that hides the cards. */

/** @import { GameState } from "../engine/state.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { byId, setText } from "../dom.js";
import { baseRank } from "../engine/foundations.js";
import { legalMoves } from "../engine/options.js";
import { isDeadEnd } from "./choices.js";
import { dealName, rulesName } from "./facts.js";
import { narrate, noteIsStaying, tell } from "./messages.js";

/** @param {Table} table */
export function showNotices(table) {
  offerLesson(table);
  table.addEventListener("open", () => {
    const { session, playable } = table;
    if (!session) return;
    narrate(`${rulesName(session.game.rules)}. ${dealName(session.game)}.`);
    if (session.connection === "local" && !session.log.length) {
      tell("The server cannot be reached, so this is practice. A win is sent when it is back.");
    }
    if (playable && baseRank(playable.board, playable.rules) === null) {
      tell("Drag any card to a foundation: its rank will start all four.", { stay: true });
    }
  });
  table.addEventListener("change", () => {
    const { session, playable } = table;
    if (!session) return;
    showCurtain(table, session);
    setText(byId("verdict"), session.game.deal_verdict === "impossible" ? IMPOSSIBLE : "");
    // The search can wait until the move has been drawn.
    setTimeout(
      () =>
        playable && playable === table.playable && noticeDeadEnd(playable, session.game.terms.undo),
      LANDED_MS,
    );
  });
  // In a game that is over, its result says so.
  const tellSetback = () => {
    const { session } = table;
    if (session?.setback && !session.isOver) {
      tell(`${session.setback} The table now shows where it stands.`, { stay: true });
    }
  };
  for (const type of ["open", "corrected"]) table.addEventListener(type, tellSetback);
  table.addEventListener("connection", () => {
    const isDropped = table.session?.connection === "dropped";
    byId("carry-offline").hidden = !isDropped;
    if (isDropped && table.playable) {
      tell("The connection dropped. Play on: your moves will be sent when it is back.");
    }
  });
}

/**
 * To a visitor who came as nobody, until they play. Not in a race, whose clock would run on.
 * @param {Table} table
 */
function offerLesson(table) {
  let isNewcomer = document.body.dataset.player === "";
  table.addEventListener("change", () => {
    const { session, playable } = table;
    isNewcomer &&= !session?.log.length;
    const isOffered = isNewcomer && playable?.rules.difficulty && !session?.game.terms.live;
    byId("lesson-offer").toggleAttribute("hidden", !isOffered);
  });
}

/**
 * Covers the table when no game could be opened.
 * @param {string} message
 */
export function showFailure(message) {
  setText(byId("failure-text"), message);
  drawCurtain("failure");
}

/** @type {(state: GameState, mayUndo: boolean) => void} */
function noticeDeadEnd(state, mayUndo) {
  // It would replace the answer to a hint.
  if (noteIsStaying() || !isDeadEnd(state)) return;
  const stuck = legalMoves(state.board, state.rules).length
    ? "The only moves left lead nowhere."
    : "No moves are left.";
  const remedy = mayUndo ? "Undo, restart, or take a new deal." : "All you can do is give up.";
  tell(`${stuck} ${remedy}`, { stay: true });
}

const LANDED_MS = 200;
const IMPOSSIBLE = "This deal is proven impossible to win. You are welcome to try.";

/** @type {(table: Table, session: Session) => void} */
function showCurtain({ container }, { game, state, isOver, mine }) {
  setText(byId("guard-reason"), game.guard_reason ?? "");
  const wasPaused = !byId("paused").hidden;
  const paused = Boolean(state?.paused) && !isOver;
  const hadFocus = byId("stage").contains(document.activeElement);
  drawCurtain(state ? paused && "paused" : !mine && "guarded");
  if (!hadFocus || wasPaused === paused) return;
  const next = paused ? byId("resume") : container.querySelector("[tabindex='0']");
  if (next instanceof HTMLElement) next.focus();
}

/** @param {"paused" | "guarded" | "failure" | false} name */
function drawCurtain(name) {
  for (const curtain of ["paused", "guarded", "failure"]) {
    byId(curtain).toggleAttribute("hidden", curtain !== name);
  }
  byId("board").classList.toggle("covered", Boolean(name));
}
