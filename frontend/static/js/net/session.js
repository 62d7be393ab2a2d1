/** A game on the table: its log, what that adds up to, and its clock. */

/** @import { GameState } from "../engine/state.js" */
/** @import { Game, Ghosts, Hint, Standings as Snapshot, StandingRow } from "api" */
import { EngineError } from "../engine/errors.js";
import { after, isOver, replay } from "../engine/state.js";

/** As a socket sends them. @typedef {Snapshot & {me: StandingRow | null}} Standings */
/** @typedef {Pick<Hint, "move" | "verdict"> & Partial<Hint>} Advice */

/**
 * A phone may end a hidden page with no further event, so being hidden counts as leaving.
 * @type {(listener: () => void, signal: AbortSignal) => void}
 */
export function onLeaving(listener, signal) {
  addEventListener("pagehide", listener, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && listener(), { signal });
}

/**
 * Subclasses decide where the log is kept. Events: `change` when the game or its state has,
 * `standings`, `connection`, and `corrected` when moves were taken back by the server.
 */
export class Session extends EventTarget {
  /** @type {string[]} */
  log = [];
  /** Null for a watcher whom the guard keeps from the board. @type {GameState | null} */
  state = null;
  /** @type {Standings | null} */
  standings = null;
  /** @type {Ghosts} */
  haunting = { cards: 0, raceable: false, ghosts: [] };
  /** The latest frame of each type that a way to play adds. @type {Record<string, any>} */
  frames = {};
  /** @type {"connecting" | "live" | "dropped" | "local"} */
  connection = "connecting";
  /** Why the server did not take the player's latest moves, until they make another. */
  setback = "";
  /** What the player's next action should wait for, and until when. */
  awaited = { what: "", until: 0 };
  #clock = { elapsedMs: 0, readAt: 0, wallAt: 0, running: false };

  /**
   * @param {Game} game
   * @param {boolean} mine Whether the viewer is the player.
   */
  constructor(game, mine) {
    super();
    this.game = game;
    this.mine = mine;
  }

  get isOver() {
    const hasEnded = this.state !== null && isOver(this.state);
    return this.game.status !== "playing" || hasEnded || this.isOutOfTime;
  }

  /** The reading of the clock at which the game is lost, for any reason. */
  get deadlineMs() {
    const { time_limit_ms, elapsed_ms, remaining_ms } = this.game;
    return remaining_ms === null ? time_limit_ms : elapsed_ms + remaining_ms;
  }

  /** The server will say so too, as soon as it can be heard. */
  get isOutOfTime() {
    return this.#clock.running && this.elapsedMs >= (this.deadlineMs ?? Infinity);
  }

  /** A win is not one until the server has it, and its clock runs until then. */
  get isUnconfirmed() {
    const hasWon = this.state !== null && isOver(this.state) && !this.state.lost;
    return hasWon && this.game.status === "playing" && this.connection !== "local";
  }

  /** Whether the server took the win, and gave it no time. */
  get isUntimed() {
    return this.game.status === "won" && this.game.time_ms === null;
  }

  get elapsedMs() {
    const { elapsedMs, readAt, wallAt, running } = this.#clock;
    // Timers stop while a device sleeps. With no server to ask, its calendar is the better guess.
    const sleptMs = this.connection === "dropped" ? Date.now() - wallAt : 0;
    const passedMs = running ? Math.max(performance.now() - readAt, sleptMs) : 0;
    return this.game.time_ms ?? Math.min(elapsedMs + passedMs, this.deadlineMs ?? Infinity);
  }

  /** The deadline, if it is one to count down to. */
  get limitMs() {
    return this.game.terms.live ? this.deadlineMs : this.game.time_limit_ms;
  }

  /**
   * Adds to the log at once. Throws an EngineError, and changes nothing, if the rules forbid it.
   * @param {string} action
   */
  act(action) {
    if (!this.state) return;
    if (performance.now() < this.awaited.until && action !== "timeout") {
      throw new EngineError("waiting", `One moment: ${this.awaited.what} is on its way.`);
    }
    this.state = after(this.state, action);
    this.setback = "";
    this.log = [...this.log, action];
    this.setClock(this.elapsedMs);
    this.keep();
    this.emit("change");
  }

  /** Stores or sends the log. */
  keep() {}

  /** @returns {Promise<Advice>} */
  async hint() {
    return { move: null, verdict: "unknown" };
  }

  /** @param {boolean} paused */
  async setPaused(paused) {
    this.act(paused ? "pause" : "resume");
  }

  /** Called while the clock stands at its limit. */
  expire() {}

  /** Resolves once the whole log is safely stored. */
  async settled() {}

  close() {}

  /**
   * @param {Game} game
   * @param {string[]} log
   */
  adopt(game, log) {
    const known = this.log.every((action, index) => action === log[index]) ? this.state : null;
    const added = log.slice(this.log.length);
    this.game = game;
    this.log = log;
    this.state = known
      ? added.reduce(after, known)
      : game.start && replay(game.start, game.rules, log);
    this.setClock(game.elapsed_ms);
  }

  /** @param {number} elapsedMs */
  setClock(elapsedMs) {
    const { game, state } = this;
    const isOpen = game.status === "playing" && (!state || !isOver(state) || this.isUnconfirmed);
    const running = isOpen && !game.starts_in_ms && !(state ?? game).paused;
    this.#clock = { elapsedMs, readAt: performance.now(), wallAt: Date.now(), running };
  }

  /** @param {"change" | "standings" | "connection" | "corrected"} type */
  emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
