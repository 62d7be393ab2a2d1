/** Races at the table: the countdown, the standings with their ghosts, and what comes after. */

/** @import { Session } from "../net/session.js" */
/** @import { Standing } from "./standings.js" */
/** @import { Table } from "../table/table.js" */
import { afterNextFrame, byId, make, setText } from "../dom.js";
import { narrate } from "../table/messages.js";
import { Aftermath } from "./aftermath.js";
import { withGhosts } from "./ghosts.js";
import { StandingsPanel } from "./standings.js";

const TICK_MS = 200;

/** @param {Table} table */
export function connectRaces(table) {
  /** @type {Racer | undefined} */
  let racer;
  table.addEventListener("open", () => {
    racer?.close();
    racer = table.session ? new Racer(table.session) : undefined;
    racer?.show();
  });
  const show = afterNextFrame(() => racer?.show());
  for (const type of ["change", "standings"]) table.addEventListener(type, show);
}

class Racer {
  #panel = new StandingsPanel(byId("standings"));
  #count = make("p");
  #curtain = make("div", { id: "start-signal", className: "curtain" });
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #session;
  #aftermath;
  #signalAt;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#aftermath = new Aftermath(session);
    this.#signalAt = performance.now() + session.game.starts_in_ms;
    byId("standings").hidden = !session.game.race;
    const { race, terms, day } = session.game;
    const wayOut = terms.live
      ? { href: `/races/${race}`, textContent: "Follow the race" }
      : { href: `/daily/${day}`, textContent: "Go to this daily" };
    Object.assign(byId("guarded-link"), wayOut, { hidden: !race });
    if (session.mine && session.game.starts_in_ms) {
      this.#curtain.append(make("h2", {}, "Get ready"), this.#count);
      byId("stage").append(this.#curtain);
      narrate("The race starts in a few seconds.");
    }
  }

  show() {
    this.#showCountdown();
    this.#showTrack();
    this.#aftermath.show(this.#session.haunting);
  }

  close() {
    clearInterval(this.#ticker);
    this.#curtain.remove();
    this.#aftermath.close();
  }

  #tick() {
    this.#showCountdown();
    if (this.#session.haunting.ghosts.length && !this.#session.isOver) this.#showTrack();
  }

  #showCountdown() {
    if (!this.#curtain.isConnected) return;
    if (this.#session.game.starts_in_ms) {
      setText(this.#count, Math.max(1, Math.ceil((this.#signalAt - performance.now()) / 1000)));
    } else {
      this.#curtain.remove();
      narrate("Go!");
    }
  }

  #showTrack() {
    const { standings, mine, game, elapsedMs } = this.#session;
    const { cards, ghosts } = this.#session.haunting;
    const own = game.race ? standings?.me : this.#ownRow();
    if (ghosts.length && own) {
      byId("standings").hidden = false;
      const rows = withGhosts(standings?.rows ?? [], own, ghosts, elapsedMs);
      if (standings) this.#panel.show({ ...standings, rows }, game.id);
      else this.#panel.showGhostRace(rows, cards, game.id);
    } else if (standings) this.#panel.show(standings, mine ? game.id : undefined);
  }

  /** @returns {Standing} */
  #ownRow() {
    const { game, state } = this.#session;
    const { id, status, stars, time_ms, flagged } = game;
    const home = state?.board.foundations.flat().length ?? 0;
    return { rank: 0, game: id, username: "", status, home, stars, time_ms, flagged };
  }
}
