/** Keeps a game in step with the server. Moves show at once, and are resent until acknowledged. */

/** @import { Game } from "api" */
import { afterNextFrame } from "../dom.js";
import { confirmPlayer, whoAmI } from "../player/identity.js";
import { loadOwn, saveOwn } from "../player/own.js";
import { ApiError, get, orNull, post } from "../rest.js";
import { Tray } from "./outbox.js";
import { giveUpOn, rebase } from "./rebase.js";
import { onLeaving, Session } from "./session.js";
import { LiveSocket } from "./socket.js";
import { withDefaults } from "./stored-game.js";

// Refusals that a second try would meet again.
const FINAL_REFUSALS = ["illegal_action", "malformed_action", "game_over"];
const RESYNC_AFTER_MS = 500;
// How long moves wait for a hint or a pause. A ranked clock is running.
const PATIENCE_MS = 4000;
// A smaller difference from the server's clock is the network's delay.
const CLOCK_SLACK_MS = 1000;

export class SyncedGame extends Session {
  /** How much of the log the server has committed, and how much has gone down this connection. */
  #acknowledged = 0;
  #sent = 0;
  /** Nothing goes down the socket until the server has said where it stands. */
  #inStep = false;
  #refused = false;
  #isUnflushed = false;
  /** A new connection has the browser's session of the moment, which may be someone else's. */
  #isInDoubt = false;
  /** The log as the socket's states have told it. @type {string[]} */
  #told = [];
  /** Ghosts are asked for once, and again when a finish lets them link to their replays. */
  #ghostsAsked = "";
  #ghostsHeard = "";
  #listening = new AbortController();
  #flushSoon = afterNextFrame(() => this.#isUnflushed && this.#flush());
  #tray;
  #socket;

  /**
   * @param {Game} game
   * @param {boolean} mine
   */
  constructor(game, mine) {
    super(game, mine);
    const logged = game.actions ?? [];
    this.#tray = mine ? new Tray(game.id, logged.length) : null;
    const batch = this.#tray?.inherited;
    this.log = batch ? [...logged.slice(0, batch.seq - 1), ...batch.actions] : logged;
    this.#reconcile(game);
    this.#socket = new LiveSocket(`/ws/games/${game.id}?actions=new`, {
      onMessage: (message) => this.#receive(message),
      onDrop: (isRevoked) => this.#dropped(isRevoked),
      // The line is up, so if the state has not come, the server could not give it. Ask again.
      onPong: ({ elapsed_ms }) => (this.#inStep ? this.#checkClock(elapsed_ms) : this.#resync()),
    });
    this.#flush();
    onLeaving(() => this.#leave(), this.#listening.signal);
  }

  /** @param {string} id */
  static async open(id) {
    const [game, me] = await Promise.all([get(`/games/${id}`), whoAmI()]);
    return new SyncedGame(game, game.username === me.username);
  }

  /**
   * The player's latest game as this browser last saw it, for a reload with no network.
   * @param {string} id
   */
  static recall(id) {
    const last = loadOwn("last-game", /** @type {{game: Game, savedAt: number} | null} */ (null));
    if (last?.game.id !== id) return null;
    const game = withDefaults(last.game);
    const awayMs = game.paused ? 0 : Math.max(0, Date.now() - last.savedAt);
    const session = new SyncedGame(game, true);
    session.setClock(game.elapsed_ms + awayMs);
    return session;
  }

  /** A move is drawn first. But the last one stops a ranked clock, and waits for nothing. */
  keep() {
    this.#isUnflushed = true;
    if (!this.isOver) return this.#flushSoon();
    this.#flush();
    if (!this.#inStep) this.settled().catch(orNull);
  }

  #flush() {
    this.#isUnflushed = false;
    while (this.#inStep && this.#sent < this.log.length) {
      const action = this.log[this.#sent++];
      this.#socket.send({ type: "action", seq: this.#sent, action });
    }
    this.#tray?.keep(this.#batch);
  }

  get #batch() {
    return { seq: this.#acknowledged + 1, actions: this.log.slice(this.#acknowledged) };
  }

  /** By a request of its own, since the socket may be dead without yet knowing. */
  async settled() {
    const wanted = this.log.length;
    while (this.#acknowledged < Math.min(wanted, this.log.length)) {
      await this.#post(this.#batch).catch(async (error) => {
        if (!(error instanceof ApiError) || error.isPassing) throw error;
        const game = await get(`/games/${this.game.id}`);
        this.#refused = error.code !== "conflict" || game.seq === this.#acknowledged;
        this.#reconcile(game);
        this.#flush();
      });
    }
  }

  /** @param {{seq: number, actions: string[]}} batch */
  async #post(batch) {
    const game = await post(`/games/${this.game.id}/actions`, batch).catch(async (error) => {
      // The refusal may be of whoever is at the browser now.
      if (error instanceof ApiError && [401, 403].includes(error.status)) await whoAmI();
      throw error;
    });
    // The socket may have brought later news meanwhile.
    if (this.game.status === "playing" && game.seq >= this.#acknowledged) this.#reconcile(game);
    this.#flush();
  }

  /** The server keeps the clock, so neither happens until it has agreed. @param {boolean} paused */
  setPaused(paused) {
    const actions = [paused ? "pause" : "resume"];
    return this.#awaiting("the server’s answer", () =>
      this.#post({ seq: this.#acknowledged + 1, actions }),
    );
  }

  /** One that is already paid for, as before a reload, is given again for nothing. */
  hint() {
    const path = `/games/${this.game.id}/hint`;
    return this.#awaiting("your hint", async () => {
      const seq = this.#acknowledged;
      const again = this.log.at(-1) === "hint" && (await post(path, { seq }));
      const hint = again?.move ? again : await post(path, { seq: seq + 1 });
      if (hint.seq > seq && this.#acknowledged === seq) {
        const actions = [...this.log.slice(0, seq), "hint"];
        this.#reconcile({ ...this.#snapshot(), actions, hints_left: this.game.hints_left - 1 });
        this.#flush();
      }
      return hint;
    });
  }

  /**
   * Asks the server for something that only fits the present position.
   * @template T
   * @param {string} what
   * @param {() => Promise<T>} ask
   */
  async #awaiting(what, ask) {
    this.awaited = { what, until: performance.now() + PATIENCE_MS };
    try {
      await this.settled();
      return await ask();
    } finally {
      this.awaited = { what: "", until: 0 };
    }
  }

  expire() {
    this.#resync();
    this.emit("change");
  }

  close() {
    this.#listening.abort();
    this.#leave();
    this.#tray?.release();
    this.#socket.close();
  }

  #leave() {
    if (!this.mine) return;
    if (this.#isUnflushed) this.#flush();
    saveOwn("last-game", { game: this.#snapshot(), savedAt: Date.now() });
    this.#tray?.dispatch();
  }

  /** @returns {Game} */
  #snapshot() {
    const { elapsedMs, deadlineMs } = this;
    return {
      ...this.game,
      actions: this.log.slice(0, this.#acknowledged),
      elapsed_ms: elapsedMs,
      remaining_ms: deadlineMs === null ? null : deadlineMs - elapsedMs,
    };
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "state":
        this.#takeState(message.game);
        break;
      case "ack":
        this.#acknowledged = Math.max(this.#acknowledged, Math.min(message.seq, this.log.length));
        this.#flush();
        break;
      case "error":
        // Only the first of a run of refusals says why.
        if (!this.#inStep || message.code === "bad_frame") break;
        this.#inStep = false;
        this.#isInDoubt = message.code === "not_your_game";
        this.#refused = FINAL_REFUSALS.includes(message.code);
        setTimeout(() => this.#resync(), this.#refused ? 0 : RESYNC_AFTER_MS);
        break;
      case "standings":
        this.standings = message;
        this.emit("standings");
        break;
      case "ghosts":
        this.haunting = message;
        this.#ghostsHeard = this.#ghostsAsked;
        this.emit("standings");
        break;
      default:
        this.frames[message.type] = message;
        this.emit("standings");
    }
  }

  /** @param {Game} news Its `actions` end the log, and earlier states had the rest. */
  #takeState(news) {
    const leftOut = news.actions ? news.seq - news.actions.length : 0;
    if (leftOut > this.#told.length) return this.#resync();
    this.#told = this.#told.slice(0, leftOut).concat(news.actions ?? []);
    if (this.#isInDoubt) return void this.#settleDoubt();
    const game = { ...news, actions: news.actions && this.#told };
    // A push can be overtaken by the answer to a later action.
    this.#reconcile(game, this.#inStep ? this.#acknowledged : 0);
    if (!this.#inStep) this.#sent = this.#acknowledged;
    this.#inStep = true;
    this.#setConnection("live");
    this.#flush();
    this.#askForGhosts(game);
  }

  /** @param {Game} game */
  #askForGhosts({ status, terms }) {
    const when = ["won", "lost"].includes(status) ? "over" : "playing";
    if (!this.mine || !(status === "won" || terms.ghosts) || when === this.#ghostsAsked) return;
    this.#ghostsAsked = when;
    this.#socket.send({ type: "ghosts" });
  }

  async #settleDoubt() {
    if (!(await confirmPlayer())) return;
    this.#isInDoubt = false;
    this.#resync();
  }

  /** After the device has slept, the socket may be well and the clock behind. @param {number} ms */
  #checkClock(ms) {
    if (!this.isOver && Math.abs(ms - this.elapsedMs) > CLOCK_SLACK_MS) this.#resync();
  }

  #resync() {
    this.#socket.send({ type: "resync" });
  }

  /**
   * Takes the server's word, and keeps those of our actions that still follow from it.
   * @param {Game} game
   * @param {number} [acknowledged] What is known to be logged, even if `game` is older.
   */
  #reconcile(game, acknowledged = 0) {
    const logged = game.actions ?? [];
    const { missing, follows } = rebase(game, this.log);
    const isLost = this.mine && missing.length > 0 && (!follows || this.#refused);
    // Giving up a game that is already over loses nothing.
    const isNews = isLost && (follows || String(missing) !== "resign");
    if (isNews) this.setback = giveUpOn(game, this.log);
    this.#refused = false;
    this.adopt(game, isLost || !this.mine ? logged : [...logged, ...missing]);
    this.#acknowledged = Math.min(Math.max(logged.length, acknowledged), this.log.length);
    this.#sent = Math.min(Math.max(this.#sent, this.#acknowledged), this.log.length);
    this.emit("change");
    if (isNews) this.emit("corrected");
  }

  /** @param {boolean} isRevoked The line is sound, and the player is about to be told. */
  #dropped(isRevoked) {
    this.#isInDoubt = this.mine;
    this.#ghostsAsked = this.#ghostsHeard;
    this.#inStep = false;
    this.#setConnection(isRevoked ? "connecting" : "dropped");
  }

  /** @param {Session["connection"]} connection */
  #setConnection(connection) {
    if (this.connection === connection) return;
    this.connection = connection;
    this.emit("connection");
  }
}
