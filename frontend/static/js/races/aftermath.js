/** A race's part of the result dialog: the place, the rating, and ways to go again. */

/** @import { Session } from "../net/session.js" */
/** @import { Standings } from "../net/session.js" */
/** @import { Rematch } from "./rematch.js" */
/** @import { Game, Ghost, Ghosts } from "api" */
import { byId, make, setText } from "../dom.js";
import { counted, formatGap } from "../format.js";
import { TERMS } from "../net/stored-game.js";
import { ApiError, get, newKey, orNull, post } from "../rest.js";
import { copyFor } from "../sharing.js";
import { ghostName } from "./ghosts.js";
import { nameOf, ratingChange } from "./words.js";

/** @type {(words: string, className?: string) => HTMLAnchorElement} */
const link = (words, className = "button") => make("a", { className }, words);

export class Aftermath {
  #verdict = make("p", { role: "status" });
  #again = link("Race again", "button primary");
  #watch = link("Watch the race");
  #results = link("Results and sharing");
  #compare = link("Compare");
  #duel = link("Challenge");
  #retry = make("button", { type: "button", className: "button", id: "ghost-retry" }, "Retry");
  #challenge = make("button", { type: "button", className: "button" }, "Challenge a friend");
  /** @type {Rematch | undefined} */
  #rematch;
  #hasAskedForRoom = false;
  #closed = false;
  #session;
  /** One for the dialog, so that a double click makes one game. */
  #retryKey = newKey();
  #refusal = "";

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const ways = [this.#again, this.#retry, this.#compare, this.#watch, this.#results, this.#duel];
    byId("outcome-race").replaceChildren(this.#verdict, make("div", {}, ...ways, this.#challenge));
    this.#retry.onclick = () => this.#raceGhostsAgain();
    this.#again.autofocus = true;
    this.#challenge.onclick = () =>
      copyFor(this.#challenge, `${location.origin}/beat/${session.game.id}`);
  }

  /** @param {Pick<Ghosts, "raceable" | "ghosts">} haunting */
  show({ raceable, ghosts }) {
    const { game, standings, mine } = this.#session;
    // A daily that a room set out on together has the room's standings.
    const live = standings && TERMS[standings.kind].live ? standings : null;
    if (live) this.#enterRoom(live.race);
    const verdict = live ? raceVerdict(live) : ghostVerdict(ghosts, game.time_ms);
    setText(this.#verdict, this.#refusal || (mine ? verdict : ""));
    offer(
      this.#again,
      mine && game.terms.rated && `/races/quick?difficulty=${game.rules.difficulty}`,
    );
    const isReplayed =
      live?.phase === "finished" && !game.guarded && live.rows.some(({ moves }) => moves);
    offer(this.#watch, live !== null && `/races/${live.race}${isReplayed ? "/replay" : ""}`);
    setText(this.#watch, isReplayed ? "Replay the race" : "Watch the race");
    // Both would show the deal, which a lost daily may not.
    const winner = mine && !game.guarded ? nextToBeat(ghosts, game) : undefined;
    const rival = winner?.kind === "pacer" ? "pacer" : winner?.game;
    offer(
      this.#compare,
      Boolean(rival && game.moves) && `/games/${game.id}/replay?against=${rival}`,
    );
    this.#retry.hidden = !winner;
    offer(this.#results, mine && game.terms.counts === "daily" && `/daily/${game.day}`);
    this.#challenge.hidden = !raceable;
    // Whoever played this game, or else the best of the other racers.
    const other = mine ? live?.rows.find((row) => row.game !== game.id) : game;
    offer(this.#duel, other !== undefined && `/challenges/new?player=${other.player}`);
    if (other) setText(this.#duel, `Challenge ${nameOf(other)}`);
    byId("outcome-race").hidden = !(live || other || verdict || winner || game.race || raceable);
  }

  close() {
    this.#closed = true;
    this.#rematch?.close();
  }

  async #raceGhostsAgain() {
    try {
      const wanted = { retry: this.#session.game.id };
      const game = await post("/ghost-races", wanted, { key: this.#retryKey });
      // The back button may bring this page back, for a further try.
      addEventListener("pageshow", () => {
        this.#retryKey = newKey();
      });
      location.assign(`/games/${game.id}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#refusal = error.message;
      setText(this.#verdict, this.#refusal);
    }
  }

  /** Only a room's members are told its code. @param {string} raceId */
  async #enterRoom(raceId) {
    if (this.#hasAskedForRoom) return;
    this.#hasAskedForRoom = true;
    const race = await get(`/races/${raceId}`).catch(orNull);
    this.#hasAskedForRoom = race !== null;
    if (!race?.room) return;
    // Most games have no room, and are spared the module.
    const rooms = await import("./rematch.js").catch(() => null);
    this.#hasAskedForRoom = rooms !== null;
    if (!rooms || this.#closed) return;
    this.#rematch = new rooms.Rematch(race.room, race.rules.key, this.#session.mine);
    this.#verdict.after(this.#rematch.element);
  }
}

/** @type {(anchor: HTMLAnchorElement, href: string | false) => void} */
function offer(anchor, href) {
  Object.assign(anchor, { href: href || "/", hidden: !href });
}

/** @param {Standings} standings */
function raceVerdict({ me, rows, players, playing, phase, ratings }) {
  const isShared = rows.some(({ rank, game }) => rank === me?.rank && game !== me.game);
  const change = ratings.find(({ username }) => username === me?.username);
  const parts = [
    me &&
      !me.flagged &&
      (me.status === "won" || phase === "finished") &&
      `${isShared ? "Joint place" : "Place"} ${me.rank} of ${players}`,
    phase !== "finished" && playing > 0 && `${playing} still racing`,
    change && `Rating ${ratingChange(change)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(ghosts: Ghost[], timeMs: number | null) => string} */
function ghostVerdict(ghosts, timeMs) {
  if (!ghosts.length || timeMs === null) return "";
  const beaten = ghosts.filter((ghost) => timeMs < ghost.time_ms).length;
  if (ghosts.length > 1) return `You beat ${beaten} of ${counted(ghosts.length, "ghost")}`;
  if (timeMs === ghosts[0].time_ms) return `${ghostName(ghosts[0])} took exactly as long`;
  const gap = formatGap(timeMs - ghosts[0].time_ms);
  return `${ghostName(ghosts[0])} was ${gap} ${beaten ? "slower" : "faster"}`;
}

/**
 * The next ghost to beat: the slowest of those that won. Ghosts come fastest first.
 * @type {(ghosts: Ghost[], game: Game) => Ghost | undefined}
 */
function nextToBeat(ghosts, { status, time_ms }) {
  if (status === "lost") return ghosts.at(-1);
  return ghosts.findLast((ghost) => time_ms !== null && ghost.time_ms <= time_ms);
}
