/** Keeps a game in step with the server. Moves show at once, and are resent until acknowledged. */

/** @import { Game } from "./types.js" */
import { afterNextFrame } from "../dom.js";
import { load, save } from "../storage.js";
import { get, post, unreachable } from "./api.js";
import { deliver, keepUnsent, unsent } from "./outbox.js";
import { onLeaving, Session } from "./session.js";
import { LiveSocket } from "./socket.js";

// Refusals that a second try would meet again.
const FINAL_REFUSALS = ["illegal_action", "malformed_action", "game_over", "not_your_game"];
const RESYNC_AFTER_MS = 500;

export class SyncedGame extends Session {
  /** How much of the log the server has committed, and how much has gone down this connection. */
  #acknowledged = 0;
  #sent = 0;
  /** Nothing is sent until the server has said where it stands, nor while a hint takes a number. */
  #inStep = false;
  #hinting = false;
  #refused = false;
  #isUnflushed = false;
  /** @type {PromiseWithResolvers<void> | null} */
  #settling = null;
  #listening = new AbortController();
  #flushSoon = afterNextFrame(() => this.#isUnflushed && this.#flush());
  #socket;

  /**
   * @param {Game} game
   * @param {boolean} mine
   */
  constructor(game, mine) {
    super(game, mine);
    const logged = game.actions ?? [];
    const batch = mine ? unsent()[game.id] : undefined;
    const follows = batch && batch.seq <= logged.length + 1;
    this.log = follows ? [...logged.slice(0, batch.seq - 1), ...batch.actions] : logged;
    this.#reconcile(game);
    this.#socket = new LiveSocket(`/ws/games/${game.id}`, {
      onMessage: (message) => this.#receive(message),
      onDrop: () => this.#dropped(),
      // The line is up, so if the state has not come, the server could not give it. Ask again.
      onPong: () => this.#inStep || this.#resync(),
    });
    onLeaving(() => this.#leave(), this.#listening.signal);
  }

  /** @param {string} id */
  static async open(id) {
    const [game, me] = await Promise.all([get(`/games/${id}`), get("/me")]);
    return new SyncedGame(game, game.username === me.username);
  }

  /**
   * The player's latest game as this browser last saw it, for a reload with no network.
   * @param {string} id
   */
  static recall(id) {
    const last = load("last-game", /** @type {{game: Game, savedAt: number} | null} */ (null));
    if (last?.game.id !== id) return null;
    const awayMs = last.game.paused ? 0 : Math.max(0, Date.now() - last.savedAt);
    return new SyncedGame({ ...last.game, elapsed_ms: last.game.elapsed_ms + awayMs }, true);
  }

  /** A move is drawn first. But the last one stops a ranked clock, and waits for nothing. */
  keep() {
    this.#isUnflushed = true;
    if (this.isOver) this.#flush();
    else this.#flushSoon();
  }

  #flush() {
    this.#isUnflushed = false;
    while (this.#inStep && !this.#hinting && this.#sent < this.log.length) {
      const action = this.log[this.#sent++];
      this.#socket.send({ type: "action", seq: this.#sent, action });
    }
    if (!this.mine) return;
    const actions = this.log.slice(this.#acknowledged);
    keepUnsent(this.game.id, { seq: this.#acknowledged + 1, actions });
    if (!actions.length) {
      this.#settling?.resolve();
      this.#settling = null;
    }
  }

  async settled() {
    if (this.#acknowledged === this.log.length) return;
    if (this.connection === "dropped") throw unreachable();
    this.#settling ??= Promise.withResolvers();
    await this.#settling.promise;
  }

  async hint() {
    await this.settled();
    const before = this.#acknowledged;
    this.#hinting = true;
    try {
      const hint = await post(`/games/${this.game.id}/hint`, { seq: before + 1 });
      if (hint.move && this.#acknowledged === before) {
        const actions = [...this.log.slice(0, before), "hint"];
        this.#reconcile({ ...this.#snapshot(), actions, hints_left: this.game.hints_left - 1 });
      }
      return hint;
    } finally {
      this.#hinting = false;
      this.#flush();
    }
  }

  expire() {
    this.#resync();
  }

  close() {
    this.#listening.abort();
    this.#leave();
    this.#socket.close();
  }

  #leave() {
    if (!this.mine) return;
    // A tab with nothing new must leave the outbox alone: it may hold another tab's moves.
    if (this.#isUnflushed) this.#flush();
    save("last-game", { game: this.#snapshot(), savedAt: Date.now() });
    deliver(this.game.id);
  }

  /** @returns {Game} */
  #snapshot() {
    return {
      ...this.game,
      actions: this.log.slice(0, this.#acknowledged),
      paused: Boolean(this.state?.paused),
      elapsed_ms: this.elapsedMs,
      remaining_ms: this.limitMs && this.limitMs - this.elapsedMs,
    };
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "state":
        this.#reconcile(message.game);
        if (!this.#inStep) this.#sent = this.#acknowledged;
        this.#inStep = true;
        this.#setConnection("live");
        this.#flush();
        break;
      case "ack":
        this.#acknowledged = Math.max(this.#acknowledged, message.seq);
        this.#flush();
        break;
      case "error":
        // Only the first of a run of refusals says why.
        if (!this.#inStep || message.code === "bad_frame") break;
        this.#inStep = false;
        this.#refused = FINAL_REFUSALS.includes(message.code);
        setTimeout(() => this.#resync(), this.#refused ? 0 : RESYNC_AFTER_MS);
        break;
      case "standings":
        this.standings = message;
        this.emit("standings");
    }
  }

  #resync() {
    this.#socket.send({ type: "resync" });
  }

  /**
   * Takes the server's word, and keeps those of our actions that still follow from it.
   * @param {Game} game
   */
  #reconcile(game) {
    const logged = game.actions ?? [];
    let shared = 0;
    while (shared < logged.length && logged[shared] === this.log[shared]) shared++;
    // A push can be overtaken by the acknowledgement of a later action.
    const overtaken = this.#inStep && shared === logged.length && shared < this.#acknowledged;
    const ours = this.log.slice(shared);
    const sameBoard = logged.slice(shared).every((action) => action === "hint");
    const follows = sameBoard && game.status === "playing" && !this.#refused && this.mine;
    this.#refused = false;

    if (!overtaken) this.#acknowledged = logged.length;
    this.#sent = Math.max(this.#sent, this.#acknowledged);
    this.adopt(game, follows ? [...logged, ...ours] : logged);
    this.emit("change");
    if (ours.length && !follows && this.mine) this.emit("corrected");
  }

  #dropped() {
    this.#inStep = false;
    this.#settling?.reject(unreachable());
    this.#settling = null;
    this.#setConnection("dropped");
  }

  /** @param {Session["connection"]} connection */
  #setConnection(connection) {
    if (this.connection === connection) return;
    this.connection = connection;
    this.emit("connection");
  }
}
