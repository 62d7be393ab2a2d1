/** A race's part of the result dialog: the place, the rating, and ways to go again. */

/** @import { Session } from "../net/session.js" */
/** @import { Standings } from "../net/types.js" */
/** @import { Ghost, Room } from "./types.js" */
import { byId, make, setText } from "../dom.js";
import { counted, formatClock } from "../format.js";
import { get, orNull } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { ghostName } from "./ghosts.js";
import { copyFor } from "./sharing.js";
import { ratingChange, readiness } from "./words.js";

/** @type {(words: string, className?: string) => HTMLAnchorElement} */
const link = (words, className = "button") => make("a", { className }, words);
/** @type {(words: string, className?: string) => HTMLButtonElement} */
const button = (words, className = "button") =>
  make("button", { type: "button", className }, words);

export class Aftermath {
  #verdict = make("p", { role: "status" });
  #rematch = button("Rematch", "button primary");
  #again = link("Race again", "button primary");
  #toRoom = link("Back to the room");
  #watch = link("Watch the race");
  #results = link("Results and sharing");
  #challenge = button("Challenge a friend");
  /** @type {Room | null} */
  #room = null;
  /** It also keeps the racer present in the room. @type {LiveSocket | undefined} */
  #socket;
  #hasAskedForRoom = false;
  #closed = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const ways = [this.#rematch, this.#again, this.#toRoom, this.#watch, this.#results];
    byId("outcome-race").replaceChildren(this.#verdict, make("div", {}, ...ways, this.#challenge));
    this.#rematch.autofocus = this.#again.autofocus = true;
    this.#rematch.onclick = () =>
      this.#socket?.send({ type: "ready", ready: !this.#room?.me?.ready });
    this.#challenge.onclick = () =>
      copyFor(this.#challenge, `${location.origin}/beat/${session.game.id}`);
  }

  /** @param {Ghost[]} ghosts */
  show(ghosts) {
    const { game, standings, mine, connection } = this.#session;
    const kind = standings?.kind;
    if (mine && standings && kind === "room") this.#enterRoom(standings.race);
    const isLive = standings && kind !== "daily";
    setText(this.#verdict, isLive ? raceVerdict(standings) : ghostVerdict(ghosts, game.time_ms));
    offer(this.#again, kind === "quick" && `/races/quick?difficulty=${game.rules.difficulty}`);
    offer(this.#watch, Boolean(isLive) && `/races/${standings?.race}`);
    offer(this.#results, game.mode === "daily" && `/daily/${game.day}`);
    this.#challenge.hidden = !game.time_ms || game.flagged || connection === "local";
    this.#showRoom();
    const hasNews = this.#verdict.textContent || game.race || !this.#challenge.hidden;
    byId("outcome-race").hidden = !(mine && hasNews);
  }

  close() {
    this.#closed = true;
    this.#socket?.close();
  }

  #showRoom() {
    const room = this.#room;
    offer(this.#toRoom, room !== null && `/rooms/${room.code}`);
    this.#rematch.hidden = !room?.me?.eligible;
    if (!room?.me) return;
    this.#rematch.ariaPressed = String(room.me.ready);
    const isWanted = room.members.some(({ ready }) => ready);
    const words = room.me.ready ? "Waiting" : "Rematch";
    setText(this.#rematch, isWanted ? `${words} · ${readiness(room)}` : words);
  }

  /** @param {string} raceId */
  async #enterRoom(raceId) {
    if (this.#hasAskedForRoom) return;
    this.#hasAskedForRoom = true;
    const race = await get(`/races/${raceId}`).catch(orNull);
    this.#hasAskedForRoom = race !== null;
    if (!race?.room || this.#closed) return;
    this.#socket = new LiveSocket(`/ws/rooms/${race.room}`, {
      onMessage: (news) => {
        if (news.type !== "room") return;
        const { racing, game } = news.me ?? {};
        if (racing && this.#room && game !== this.#room.me?.game) location.assign(`/games/${game}`);
        this.#room = news;
        this.#showRoom();
      },
    });
  }
}

/** @type {(anchor: HTMLAnchorElement, href: string | false) => void} */
function offer(anchor, href) {
  Object.assign(anchor, { href: href || "/", hidden: !href });
}

/** @param {Standings} standings */
function raceVerdict({ me, players, playing, phase, ratings }) {
  const change = ratings.find(({ username }) => username === me?.username);
  const parts = [
    me?.status === "won" && !me.flagged && `Place ${me.rank} of ${players}`,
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
  const gapMs = Math.abs(timeMs - ghosts[0].time_ms);
  const gap = gapMs < 60_000 ? `${(gapMs / 1000).toFixed(1)} s` : formatClock(gapMs);
  return `${ghostName(ghosts[0])} was ${gap} ${beaten ? "slower" : "faster"}`;
}
