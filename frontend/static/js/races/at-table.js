/** Races at the table: the countdown, the standings with their ghosts, and what comes after. */

/** @import { Session } from "../net/session.js" */
/** @import { Standing } from "./standings.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Ghost } from "api" */
import { afterNextFrame, byId, make, setText } from "../dom.js";
import { get, orNull } from "../rest.js";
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
  /** @type {{cards: number, raceable: boolean, ghosts: Ghost[]}} */
  #haunting = { cards: 0, raceable: false, ghosts: [] };
  /** Ghosts are fetched once, and again when a finish lets them link to their replays. */
  #fetchedWhen = "";
  #closed = false;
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
    this.#fetchGhosts();
    this.#showCountdown();
    this.#showTrack();
    this.#aftermath.show(this.#haunting);
  }

  close() {
    this.#closed = true;
    clearInterval(this.#ticker);
    this.#curtain.remove();
    this.#aftermath.close();
  }

  #tick() {
    this.#showCountdown();
    if (this.#haunting.ghosts.length && !this.#session.isOver) this.#showTrack();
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
    const { cards, ghosts } = this.#haunting;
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

  async #fetchGhosts() {
    const { game, mine, connection } = this.#session;
    const isWanted = game.status === "won" || game.terms.ghosts;
    const when = ["won", "lost"].includes(game.status) ? "over" : "playing";
    if (!mine || connection === "local" || !isWanted || when === this.#fetchedWhen) return;
    this.#fetchedWhen = when;
    const haunting = await get(`/games/${game.id}/ghosts`).catch(orNull);
    if (!haunting || this.#closed) return;
    this.#haunting = haunting;
    this.show();
  }
}
