/** Shows one thing after another: a live race's standings, or a replay. */

/** @import { RaceReplays } from "api" */
/** @import { Replay } from "../replay/timeline.js" */
/** @import { Show } from "./programme.js" */
import { byId, setText, siteName } from "../dom.js";
import { LiveSocket } from "../net/socket.js";
import { StandingsPanel } from "../races/standings.js";
import { ReplayPlayer } from "../replay/player.js";
import { ApiError, get } from "../rest.js";
import { motionIsReduced } from "../settings.js";
import { markOnShow, nextShow } from "./programme.js";

// Time to take in how it ended.
const INTERVAL_MS = 4000;

export class Channel {
  /** @type {Show | undefined} */
  #show;
  /** @type {ReplayPlayer | undefined} */
  #player;
  /** @type {LiveSocket | undefined} */
  #socket;
  #seen = /** @type {Set<string>} */ (new Set());
  #timer = 0;
  /** The viewer's choices last from one replay to the next. */
  #pace = { speed: 1, skipsWaits: true };
  #startsByItself = !motionIsReduced();

  next() {
    this.choose(nextShow(this.#seen, this.#show?.id));
  }

  /** @param {Show} [show] */
  choose(show) {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#player?.playback.pause();
    this.#show = show;
    markOnShow(show?.id);
    if (!show) return this.#present("nothing");
    this.#seen.add(show.id);
    if (show.type === "live") this.#follow(show);
    else this.#replay(show);
  }

  /** The lists have changed. A new race waits for the replay on show to end. */
  followProgramme() {
    if (this.#show) markOnShow(this.#show.id);
    else this.next();
  }

  /** @param {Show} show */
  #follow(show) {
    const panel = new StandingsPanel(byId("standings"));
    this.#present("live");
    this.#socket = new LiveSocket(`/ws/races/${show.id}`, {
      onDrop: () => say("Reconnecting…"),
      onMessage: (news) => {
        if (news.type !== "standings") return;
        panel.show({ ...news, me: null });
        say(news.phase === "countdown" ? "About to start." : "");
        if (news.phase !== "finished") return;
        this.#socket?.close();
        const replay = { type: "race", kind: "Just finished", href: `${show.href}/replay` };
        // A room's go at the daily ends while its deal is still guarded.
        this.#soon(() => (show.isDaily ? this.next() : this.choose({ ...show, ...replay })));
      },
    });
  }

  /** @param {Show} show */
  async #replay(show) {
    let replays;
    try {
      replays = await replaysOf(show);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (this.#show !== show) return;
      say(`${error.message} Trying the next…`);
      return this.#soon(() => this.next());
    }
    if (this.#show !== show) return;
    if (!replays.length) return this.#soon(() => this.next(), "Nobody made a move.");
    this.#present("replay");
    this.#player = new ReplayPlayer(replays);
    const { playback } = this.#player;
    playback.setPace(this.#pace);
    let wasPlaying = false;
    playback.addEventListener("change", () => {
      const { playing, position, last, speed, skipsWaits } = playback;
      this.#pace = { speed, skipsWaits };
      this.#startsByItself ||= playing;
      if (this.#show !== show) return;
      if (position < last) this.#stay();
      else if (wasPlaying) this.#soon(() => this.next(), "The next starts in a moment.");
      wasPlaying = playing;
    });
    if (this.#startsByItself) playback.play();
  }

  /** @param {"nothing" | "live" | "replay"} what */
  #present(what) {
    this.#player?.destroy();
    this.#player = undefined;
    byId("replay").dataset.showing = what;
    setText(byId("on-show"), this.#show?.title ?? "Watch");
    setText(byId("on-show-kind"), this.#show?.kind ?? siteName());
    byId("watch-open", HTMLAnchorElement).href = this.#show?.href ?? "/watch";
    say("");
  }

  /** @type {(then: () => void, words?: string) => void} */
  #soon(then, words) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, INTERVAL_MS);
    if (words) say(words);
  }

  /** The viewer has gone back for another look. */
  #stay() {
    clearTimeout(this.#timer);
    say("");
  }
}

/** @param {string} words */
const say = (words) => setText(byId("watch-status"), words);

/** @type {(show: Show) => Promise<Replay[]>} */
async function replaysOf({ type, id }) {
  if (type === "game") return [await get(`/games/${id}/replay`)];
  /** @type {RaceReplays} */
  const { runs } = await get(`/races/${id}/replays`);
  return runs.map(({ rank, nickname, replay }) => ({
    ...replay,
    rank,
    username: nickname ?? replay.username,
  }));
}
