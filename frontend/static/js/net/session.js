/** A game on the table: its log, what that adds up to, and its clock. */

/** @import { GameState } from "../engine/state.js" */
/** @import { Game, Hint, Standings } from "./types.js" */
import { after, isOver, replay } from "../engine/state.js";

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
  /** @type {"connecting" | "live" | "dropped" | "local"} */
  connection = "connecting";
  #clock = { elapsedMs: 0, readAt: 0, running: false };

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
    return this.game.status !== "playing" || (this.state !== null && isOver(this.state));
  }

  get elapsedMs() {
    const { elapsedMs, readAt, running } = this.#clock;
    return this.game.time_ms ?? elapsedMs + (running ? performance.now() - readAt : 0);
  }

  /** The reading of the clock at which the game is lost, if it is one to count down to. */
  get limitMs() {
    const { mode, time_limit_ms, elapsed_ms, remaining_ms } = this.game;
    return mode === "race" && remaining_ms !== null ? elapsed_ms + remaining_ms : time_limit_ms;
  }

  /**
   * Adds to the log at once. Throws an EngineError, and changes nothing, if the rules forbid it.
   * @param {string} action
   */
  act(action) {
    if (!this.state) return;
    this.state = after(this.state, action);
    this.log = [...this.log, action];
    this.setClock(this.elapsedMs);
    this.keep();
    this.emit("change");
  }

  /** Stores or sends the log. */
  keep() {}

  /** @returns {Promise<Hint>} */
  async hint() {
    return { move: null, verdict: "unknown" };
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
    const unchanged = this.state && String(log) === String(this.log);
    this.game = game;
    this.log = log;
    if (!unchanged) this.state = game.start && replay(game.start, game.rules, log);
    this.setClock(game.elapsed_ms);
  }

  /** @param {number} elapsedMs */
  setClock(elapsedMs) {
    const running = !this.isOver && !this.game.starts_in_ms && !(this.state ?? this.game).paused;
    this.#clock = { elapsedMs, readAt: performance.now(), running };
  }

  /** @param {"change" | "standings" | "connection" | "corrected"} type */
  emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
