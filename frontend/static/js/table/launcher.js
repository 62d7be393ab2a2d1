/** Opens games: from the page's address, or on request. With no server, they are played locally. */

import { showBanner } from "../banner.js";
import { confirmed } from "../confirm.js";
import { pageData } from "../dom.js";
import { dealBoard } from "../engine/deals.js";
import { deliverAll } from "../net/outbox.js";
import { TERMS } from "../net/stored-game.js";
import { SyncedGame } from "../net/sync.js";
import { nextDeal } from "../offline/deals.js";
import { LocalGame } from "../offline/local-game.js";
/** @import { Game, Rules } from "api" */
/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
/** @import { Way } from "./way.js" */
import { ensurePlayer, pageCameWithPlayer, shelfIsReady } from "../player/identity.js";
import { ApiError, isUnreachable, newKey, post, unreachable } from "../rest.js";
import { settings } from "../settings.js";

/**
 * @typedef {object} GameRequest
 * @property {string} mode
 * @property {string} [difficulty]
 * @property {string} [variant]
 * @property {string} [deal]
 * @property {string} [grade]
 * @property {string} [board]
 * @property {string} [lines] Whether that board's lines are its rows or its columns.
 * @property {{session: Session, actions: number}} [from] Its deal again, after that many actions.
 */

/** @typedef {{fits: (game: Game) => unknown, load: () => Promise<{default: typeof Way}>}} WayOffer */

const TIME_LIMIT_MS = 10 * 60 * 1000;
const OFFLINE_PATH = "/play/offline";
const WALK_OFF = {
  title: "Leave the race?",
  text: "Its clock runs on without you, and your game is lost when the race ends.",
  verb: "New deal",
};
const FORFEIT = {
  title: "Give up your solo game?",
  text: "You have one open, with moves made. A new solo game makes it a loss.",
  verb: "Give up and deal",
};
const GO_OFFLINE = {
  title: "Leave this game for practice?",
  text: "The server cannot be reached, so a new deal is not ranked. This game stays open, and its clock runs on.",
  verb: "Practise",
};
// What says nothing about where the cards are.
const STOPS = ["pause", "resume", "resign", "timeout"];

/** Every rule set, by each name that it answers to. @type {Record<string, Rules>} */
export const RULE_SETS = pageData("rule-sets");

export class Launcher {
  /** What the way of playing adds to the game on the table, if anything. @type {Way | undefined} */
  way;
  #table;
  #offers;
  /** Requests run one after another, so that the last is the game left on the table. */
  #queue = Promise.resolve(true);
  /** The mode that was asked for, if offline practice came in its place. */
  #stoodInFor = "";
  /** For the game that the page opens with, there is no need to ask again who is there. */
  #knowsPlayer = false;

  /**
   * @param {Table} table
   * @param {WayOffer[]} offers
   */
  constructor(table, offers) {
    this.#table = table;
    this.#offers = offers;
  }

  /** What New deal asks for: practice after practice, and a solo after any ranked game. */
  get nextMode() {
    const game = this.#table.session?.game;
    return this.#stoodInFor || (!game || game.terms.ranked ? "solo" : "practice");
  }

  /** The grade being practised, if any. The tab's history keeps it over a reload. @returns {string | undefined} */
  get nextGrade() {
    return history.state?.grade;
  }

  /** Opens whatever the address names. */
  async follow() {
    await shelfIsReady();
    const [, section, name] = location.pathname.split("/");
    const query = new URLSearchParams(location.search);
    /** @param {string} field */
    const given = (field) => query.get(field) || undefined;
    if (section === "games") {
      const session = await SyncedGame.open(name).catch((error) => {
        const recalled = isUnreachable(error) && SyncedGame.recall(name);
        if (!recalled) throw error;
        return recalled;
      });
      return this.#show(session, this.nextGrade);
    }
    const deal = section === "deal" ? name : given("deal");
    const grade = given("grade");
    // With no server, the service worker answers the home page's address with this page.
    const isOffline = location.pathname !== "/play" && !deal;
    const unfinished = isOffline && LocalGame.resume();
    if (unfinished) return this.#show(unfinished);
    const mode = given("mode") ?? (deal || grade || isOffline ? "practice" : "solo");
    // A reload before the answer must not start a second game.
    history.replaceState({ key: history.state?.key ?? newKey() }, "");
    const asked = { mode, difficulty: given("difficulty"), variant: given("variant"), deal, grade };
    this.#knowsPlayer = pageCameWithPlayer();
    return this.start(asked, history.state.key);
  }

  /**
   * @param {GameRequest} asked
   * @param {string} [key]
   * @returns {Promise<boolean>} False if the player would rather keep the game that they have.
   */
  start(asked, key = newKey()) {
    const grade = asked.from ? this.nextGrade : asked.grade;
    return this.#replace(() => this.#create(asked, key), grade);
  }

  /**
   * Opens a game of the player's that some other route gives.
   * @param {() => Promise<Game>} ask
   */
  open(ask) {
    return this.#replace(async () => {
      await this.#table.session?.settled();
      return new SyncedGame(await ask(), true);
    });
  }

  /** @type {(create: () => Promise<Session | null>, grade?: string) => Promise<boolean>} */
  #replace(create, grade) {
    const started = this.#queue.then(async () => {
      const { session, playable, container } = this.#table;
      if (playable && session?.game.terms.live && !(await confirmed(WALK_OFF))) return false;
      container.ariaBusy = "true";
      // A move made now might be forfeited unasked.
      if (session) session.awaited = { what: "the new deal", until: Infinity };
      try {
        const created = await create();
        if (created) await this.#show(created, grade);
        return created !== null;
      } finally {
        container.ariaBusy = null;
        if (session) session.awaited = { what: "", until: 0 };
      }
    });
    this.#queue = started.catch(() => false);
    return started;
  }

  /** @type {(asked: GameRequest, key: string) => Promise<Session | null>} */
  async #create(asked, key) {
    const terms = TERMS[asked.mode];
    const timed = settings.timeLimit && terms?.own_time_limit && !asked.from?.actions;
    const timeLimitMs = timed ? TIME_LIMIT_MS : null;
    if (asked.from?.session.connection === "local") return createLocal(asked, timeLimitMs);
    try {
      const session = await this.#createOnServer(asked, timeLimitMs, key);
      this.#stoodInFor = "";
      return session;
    } catch (error) {
      // Practice can stand in for a fresh deal, but not for the daily's, or the next of a ladder.
      const isIrreplaceable = ["daily", "ladder"].includes(terms?.counts) || asked.board;
      if (!isUnreachable(error) || isIrreplaceable) throw error;
      const { session, playable } = this.#table;
      const isMidGame = playable?.moves && session?.game.terms.ranked;
      if (isMidGame && !(await confirmed(GO_OFFLINE))) return null;
      this.#stoodInFor = asked.mode;
      if (asked.grade) showBanner("Only the server knows grades, so this deal may be of any.");
      return createLocal(asked, timeLimitMs);
    }
  }

  /** @type {(asked: GameRequest, timeLimitMs: number | null, key: string) => Promise<Session | null>} */
  async #createOnServer({ from, ...fields }, timeLimitMs, key) {
    const { session } = this.#table;
    if (!this.#knowsPlayer) await ensurePlayer();
    this.#knowsPlayer = false;
    // Whatever is waiting goes first, since a new game may end an old one.
    const told = session?.setback;
    await session?.settled();
    if (session?.setback && session.setback !== told) showBanner(session.setback);
    await deliverAll();
    const body = {
      ...fields,
      ...(from && { from_game: from.session.game.id, from_seq: from.actions }),
      ...(timeLimitMs && { time_limit_ms: timeLimitMs }),
    };
    try {
      return new SyncedGame(await post("/games", { ...body, forfeit: false }, { key }), true);
    } catch (error) {
      if (!(error instanceof ApiError && error.game)) throw error;
      if (await confirmed(FORFEIT))
        return new SyncedGame(await post("/games", body, { key }), true);
      return error.game === session?.game.id ? null : SyncedGame.open(error.game);
    }
  }

  /** @type {(session: Session, grade?: string) => Promise<void>} */
  async #show(session, grade) {
    const offer = session.mine && this.#offers.find(({ fits }) => fits(session.game));
    // First, so that the cards do not shift. With no network, the game goes on without it.
    const loaded = offer && (await offer.load().catch(() => null));
    this.way?.close();
    this.way = loaded ? new loaded.default(session, this.#table, this) : undefined;
    const path = session.connection === "local" ? OFFLINE_PATH : `/games/${session.game.id}`;
    history.replaceState({ grade }, "", path);
    this.#table.open(session);
  }
}

/** @type {(asked: GameRequest, timeLimitMs: number | null) => Promise<Session>} */
async function createLocal({ from, difficulty, variant, deal }, timeLimitMs) {
  if (from?.session.state) {
    const { state, game, log } = from.session;
    const actions = log.slice(0, from.actions).filter((action) => !STOPS.includes(action));
    return LocalGame.begin(
      { rules: game.rules, deal: game.deal, start: state.start, actions },
      timeLimitMs,
    );
  }
  const rules = RULE_SETS[difficulty ?? variant ?? "medium"];
  if (!rules) throw unreachable();
  const number = deal ? Number(deal) : await nextDeal(rules);
  return LocalGame.begin(
    { rules, deal: number, start: dealBoard(number, rules), actions: [] },
    timeLimitMs,
  );
}
