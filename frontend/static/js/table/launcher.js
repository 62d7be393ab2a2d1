/** Opens games: from the page's address, or on request. With no server, they are played locally. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Table } from "./table.js" */
import { byId, pageData, setText } from "../dom.js";
import { dealBoard } from "../engine/deals.js";
import { isUnreachable, newKey, post, unreachable } from "../net/api.js";
import { SyncedGame } from "../net/sync.js";
import { nextDeal } from "../offline/deals.js";
import { LocalGame } from "../offline/local-game.js";
import { settings } from "../settings.js";

/**
 * @typedef {object} Order
 * @property {string} mode
 * @property {string} [difficulty]
 * @property {string} [variant]
 * @property {string} [deal]
 * @property {string} [board]
 * @property {{session: Session, actions: number}} [from] Its deal again, after that many actions.
 */

const TIME_LIMIT_MS = 10 * 60 * 1000;
const OFFLINE_PATH = "/play/offline";

/** Every rule set, by each name that it answers to. @type {Record<string, Rules>} */
export const RULE_SETS = pageData("rule-sets");

export class Launcher {
  #table;
  /** Orders run one after another, so that the last one given is the game left on the table. */
  #queue = Promise.resolve();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Opens whatever the address names. */
  async follow() {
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
      return this.#show(session);
    }
    const deal = section === "deal" ? name : given("deal");
    // With no network, the service worker answers every other address with this page.
    const isOffline = location.pathname !== "/play" && !deal;
    const unfinished = isOffline && LocalGame.resume();
    if (unfinished) return this.#show(unfinished);
    const mode = given("mode") ?? (deal || isOffline ? "practice" : "solo");
    // A reload before the answer must not start a second game.
    history.replaceState({ key: history.state?.key ?? newKey() }, "");
    const order = { mode, difficulty: given("difficulty"), variant: given("variant"), deal };
    return this.start(order, history.state.key);
  }

  /**
   * @param {Order} order
   * @param {string} [key]
   */
  start(order, key = newKey()) {
    const started = this.#queue.then(async () => {
      this.#table.container.ariaBusy = "true";
      try {
        this.#show(await create(order, key));
      } finally {
        this.#table.container.ariaBusy = null;
      }
    });
    this.#queue = started.catch(() => {});
    return started;
  }

  /** @param {Session} session */
  #show(session) {
    const path = session.connection === "local" ? OFFLINE_PATH : `/games/${session.game.id}`;
    history.replaceState(null, "", path);
    this.#table.open(session);
  }
}

/** @type {(order: Order, key: string) => Promise<Session>} */
async function create(order, key) {
  const timed = settings.timeLimit && order.mode !== "daily" && !order.from?.actions;
  const timeLimitMs = timed ? TIME_LIMIT_MS : null;
  if (order.from?.session.connection === "local") return createLocal(order, timeLimitMs);
  try {
    return await createOnServer(order, timeLimitMs, key);
  } catch (error) {
    if (!isUnreachable(error) || order.mode === "daily" || order.board) throw error;
    return createLocal(order, timeLimitMs);
  }
}

/** @type {(order: Order, timeLimitMs: number | null, key: string) => Promise<Session>} */
async function createOnServer({ from, ...fields }, timeLimitMs, key) {
  await from?.session.settled();
  const { username } = await post("/auth/session");
  setText(byId("account-name"), username);
  byId("account", HTMLAnchorElement).href = "/account";
  const body = {
    ...fields,
    ...(from && { from_game: from.session.game.id, from_seq: from.actions }),
    ...(timeLimitMs && { time_limit_ms: timeLimitMs }),
  };
  return new SyncedGame(await post("/games", body, { key }), true);
}

/** @type {(order: Order, timeLimitMs: number | null) => Promise<Session>} */
async function createLocal({ from, difficulty, variant, deal }, timeLimitMs) {
  if (from?.session.state) {
    const { state, game, log } = from.session;
    const actions = log.slice(0, from.actions);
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
