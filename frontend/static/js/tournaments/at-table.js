/** A tournament at the table: which deal this is, the place, the time left, and the next deal. */

/** @import { Session } from "../net/session.js" */
/** @import { Launcher } from "../table/launcher.js" */
/** @import { Table } from "../table/table.js" */
/** @import { EntrantScore } from "./words.js" */
import { confirmed } from "../confirm.js";
import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { serverNow } from "../net/server-clock.js";
import { ensurePlayer, pageCameWithPlayer, shelfIsReady } from "../player/identity.js";
import { ApiError, post } from "../rest.js";
import { Way } from "../table/way.js";
import { placeOf, timeLeft } from "./words.js";

/** @typedef {{tournament: string, number: number}} Round */
/** @typedef {{name: string, deals: number, ends_at: string, results: EntrantScore[], me: EntrantScore | null, total: number}} Place */

const TICK_MS = 250;
const URGENT_MS = 60_000;
const GIVE_UP = {
  title: "Give up this deal?",
  text: "You have one attempt at it, and it counts as lost. Leaving the page keeps it open.",
  verb: "Give up",
};
// On a smaller screen, the cards need the room.
const roomForLeaders = matchMedia("(orientation: landscape) and (min-height: 37rem)");

/**
 * Opens the player's next deal. If there is none for them, the tournament's page says why.
 * @type {(launcher: Launcher, id: string) => Promise<unknown>}
 */
async function openNext(launcher, id) {
  const path = `/tournaments/${encodeURIComponent(id)}`;
  try {
    return await launcher.open(() => post(`${path}/next`));
  } catch (error) {
    const isRefusal = error instanceof ApiError && [403, 404, 409].includes(error.status);
    if (!isRefusal || error.code === "tournament_full") throw error;
    return location.replace(path);
  }
}

/** For a table that was opened from a tournament's page. @type {typeof openNext} */
export async function enter(launcher, id) {
  await shelfIsReady();
  if (!pageCameWithPlayer()) await ensurePlayer();
  return openNext(launcher, id);
}

export default class TournamentWay extends Way {
  #deal = make("b", {}, "Tournament");
  #timeLeft = make("span");
  #place = make("small", {}, "\u00a0");
  #verdict = make("p", { role: "status" });
  #links = [0, 1].map(() => make("a", { className: "button", href: "/tournaments" }, "Standings"));
  #leaders = "";

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {Launcher} launcher
   */
  constructor(session, table, launcher) {
    super(session, table, launcher);
    this.panel.append(make("p", {}, this.#deal, this.#timeLeft, this.#place), this.#links[0]);
    this.result.append(this.#verdict, this.#links[1]);
    table.addEventListener("standings", () => this.show(), { signal: this.signal });
    roomForLeaders.addEventListener("change", () => this.show(), { signal: this.signal });
    const ticker = setInterval(() => this.#showTime(), TICK_MS);
    // The organiser chose the rules, and a win here has no rank on a leaderboard.
    const beside = [document.querySelector(".dealer"), byId("outcome-rank").parentElement];
    for (const part of beside) part?.toggleAttribute("hidden", true);
    this.signal.addEventListener("abort", () => {
      clearInterval(ticker);
      for (const part of beside) part?.toggleAttribute("hidden", false);
    });
  }

  /** @returns {{round?: Round, place?: Place}} */
  get #news() {
    return this.session.frames;
  }

  get #isLast() {
    const { round, place } = this.#news;
    if (!round || !place) return false;
    return round.number >= place.deals || serverNow() >= Date.parse(place.ends_at);
  }

  get givingUp() {
    return GIVE_UP;
  }

  show() {
    const { round, place } = this.#news;
    if (!this.#isLast) this.labelNext("Next deal");
    else this.labelNext("Finish", "See the standings");
    this.#links[1].hidden = this.#isLast;
    if (!round) return;
    for (const link of this.#links) link.href = `/tournaments/${round.tournament}`;
    if (!place) return;
    const deal = `Deal ${round.number} of ${place.deals}`;
    const standing = place.me ? placeOf(place.me, place.total) : "You are not in the standings";
    setText(this.#deal, deal);
    setText(this.#place, standing);
    this.#verdict.replaceChildren(
      make("b", {}, standing),
      make("small", {}, `${deal} · ${place.name}`),
    );
    this.#showTime();
    this.#showLeaders(place);
  }

  async next() {
    const { session } = this;
    if (!session.isOver) {
      if (!(await confirmed(GIVE_UP))) return;
      if (!session.isOver) session.act("resign");
    }
    await session.settled();
    const { round } = this.#news;
    if (!round) return location.assign("/tournaments");
    if (this.#isLast) return location.assign(`/tournaments/${round.tournament}`);
    // A second press may have waited while the first opened the next deal, which it is given too.
    return openNext(this.launcher, round.tournament);
  }

  #showTime() {
    const endsAt = this.#news.place?.ends_at;
    if (!endsAt) return;
    const leftMs = Date.parse(endsAt) - serverNow();
    setText(this.#timeLeft, leftMs > 0 ? ` · ${timeLeft(endsAt)} left` : " · ended");
    this.#timeLeft.classList.toggle("error", leftMs > 0 && leftMs < URGENT_MS);
  }

  /** @param {Place} place */
  #showLeaders({ name, results, me, deals }) {
    const isListed = !me || results.some(({ player }) => player === me.player);
    const rows = isListed ? results : [...results, me];
    const panel = byId("standings");
    panel.hidden = !roomForLeaders.matches;
    if (this.#leaders === JSON.stringify(rows)) return;
    this.#leaders = JSON.stringify(rows);
    const items = rows.map(({ rank, player, username, wins }) => {
      const isOwn = player === me?.player;
      const item = make(
        "li",
        { className: isOwn ? "me" : "" },
        make("span", { className: "rank" }, String(rank)),
        make("span", { className: "name" }, isOwn ? "You" : username),
        make("span", { className: "result" }, counted(wins, "win")),
      );
      item.style.setProperty("--progress", String(wins / deals));
      return item;
    });
    const heading = make("header", {}, make("h2", { className: "name" }, name));
    panel.replaceChildren(heading, make("ol", {}, ...items));
  }
}
