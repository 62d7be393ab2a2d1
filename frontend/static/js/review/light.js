/** The table's "still winnable?" light. The server logs a hint for it, if the game has had none. */

/** @import { Session } from "../net/session.js" */
/** @import { Table } from "../table/table.js" */
import { afterNextFrame, byId, make, setText } from "../dom.js";
import { starsFor } from "../engine/state.js";
import { loadOwn, saveOwn } from "../player/own.js";
import { ApiError, post } from "../rest.js";

// Keeps a fast player within the server's limit on solver requests.
const LEAST_GAP_MS = 600;
const RETRY_MS = 3000;
const READINGS = {
  winnable: "Still winnable",
  impossible: "No longer winnable",
  unknown: "Too hard to tell",
  looking: "Looking…",
  away: "No answer yet",
  off: "Still winnable?",
};

/** @param {Table} table */
export function connectLight(table) {
  const panel = byId("light");
  const reading = make("span", { className: "reading", role: "status" });
  const cost = make("small");
  const toggle = Object.assign(make("input"), {
    type: "checkbox",
    role: "switch",
    ariaLabel: "Winnable light",
  });
  panel.append(make("label", { className: "switch" }, make("i"), reading, cost, toggle));
  /** The position that the light is showing. */
  let judged = "";
  let isLooking = false;

  /** @param {keyof typeof READINGS} state */
  function shine(state) {
    panel.dataset.state = state;
    setText(reading, READINGS[state]);
  }

  function refresh() {
    const { session, playable } = table;
    panel.hidden = !session || !offersLight(session);
    if (!session || panel.hidden) return;
    toggle.checked = loadOwn("lit-game", "") === session.game.id;
    setText(cost, toggle.checked ? "" : costOf(session));
    if (!toggle.checked || !playable) {
      judged = "";
      shine("off");
    } else if (judged !== positionOf(session)) {
      // The last answer stays up, dimmed, so that the light does not flicker at every move.
      if (!judged) shine("looking");
      if (!isLooking) look(session);
    }
    panel.classList.toggle("stale", Boolean(judged) && judged !== positionOf(session));
  }

  /** @param {Session} session */
  async function look(session) {
    isLooking = true;
    let restMs = LEAST_GAP_MS;
    const asked = positionOf(session);
    try {
      await session.settled();
      const { verdict } = await post(`/games/${session.game.id}/light`);
      if (table.session === session && asked === positionOf(session)) {
        judged = asked;
        shine(verdict);
        refresh();
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      restMs = RETRY_MS;
      if (toggle.checked) shine("away");
    }
    setTimeout(() => {
      isLooking = false;
      refresh();
    }, restMs);
  }

  toggle.addEventListener("change", () => {
    saveOwn("lit-game", toggle.checked ? table.session?.game.id : "");
    refresh();
  });
  table.addEventListener("open", refresh);
  table.addEventListener("change", afterNextFrame(refresh));
}

/** @param {Session} session */
const offersLight = ({ game, mine, isOver, connection }) =>
  mine && game.terms.light && !isOver && connection !== "local";

/** Changes with every action but a hint, which the server may slip in. @param {Session} session */
const positionOf = ({ game, log }) =>
  `${game.id} ${log.filter((action) => action !== "hint").length}`;

/** @param {Session} session */
function costOf({ state }) {
  if (!state || state.hints) return "";
  return starsFor(state.assists + 1) < starsFor(state.assists) ? "a hint, −1★" : "a hint";
}
