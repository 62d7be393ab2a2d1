/** In solo, the splits at each quarter of the pack, against those of the player's fastest win. */

/** @import { Pace } from "api" */
/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { afterNextFrame, byId, make } from "../dom.js";
import { cardsHome } from "../engine/board.js";
import { formatGap, formatTenths } from "../format.js";
import { get, orNull } from "../rest.js";
import { onSettingsChange, settings } from "../settings.js";

/** @param {Table} table */
export function showPace(table) {
  const panel = byId("pace");
  /** @type {Pace | null} */
  let pace = null;
  /** The game and the status that `pace` was asked for in. A win brings the server's own splits. */
  let askedFor = "";

  /** @type {(session: Session, asking: string) => Promise<void>} */
  async function ask({ game }, asking) {
    if (!askedFor.startsWith(game.id)) pace = null;
    askedFor = asking;
    const answer = await get(`/games/${game.id}/pace`).catch(orNull);
    if (askedFor !== asking || !answer) return;
    pace = answer;
    refresh();
  }

  function refresh() {
    const { session } = table;
    panel.hidden = !(settings.pace && session?.mine && session.game.terms.averaged);
    if (panel.hidden || !session?.state) return;
    const asking = `${session.game.id} ${session.game.status === "won"}`;
    if (asking !== askedFor) ask(session, asking);
    if (!pace) return panel.replaceChildren();
    const { cards, own_ms, best_ms } = pace;
    const home = cardsHome(session.state.board);
    while (home >= cards[own_ms.length]) own_ms.push(session.elapsedMs);
    panel.replaceChildren(...cards.map((count, at) => split(count, own_ms[at], best_ms[at])));
  }

  for (const type of ["open", "change"]) table.addEventListener(type, afterNextFrame(refresh));
  onSettingsChange(refresh);
}

/** @type {(cards: number, ownMs?: number, bestMs?: number) => HTMLElement} */
function split(cards, ownMs, bestMs) {
  let [reading, className] = [bestMs === undefined ? "–" : formatTenths(bestMs), "to-come"];
  if (ownMs !== undefined && bestMs === undefined) [reading, className] = [formatTenths(ownMs), ""];
  else if (ownMs !== undefined && bestMs !== undefined) {
    className = ownMs <= bestMs ? "ahead" : "behind";
    reading = `${ownMs <= bestMs ? "−" : "+"}${formatGap(Math.round(ownMs - bestMs))}`;
  }
  return make("div", {}, make("dt", {}, `${cards} home`), make("dd", { className }, reading));
}
