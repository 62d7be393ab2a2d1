/** A practice game that lives in this browser alone. */

/** @import { Board } from "../engine/board.js" */
/** @import { Game, Rules } from "api" */
/** @import { Advice } from "../net/session.js" */
import { isWon } from "../engine/board.js";
import { formatMove } from "../engine/moves.js";
import { onLeaving, Session } from "../net/session.js";
import { withDefaults } from "../net/stored-game.js";
import { queueWin } from "../net/wins.js";
import { loadOwn, saveOwn } from "../player/own.js";
import { newKey, rulesQuery } from "../rest.js";
import { suggestLine } from "./hint.js";

export class LocalGame extends Session {
  #listening = new AbortController();

  /** @param {Game} game */
  constructor(game) {
    super(game, true);
    /** @type {Session["connection"]} */
    this.connection = "local";
    this.adopt(game, game.actions ?? []);
    this.#save();
    onLeaving(() => this.#save(), this.#listening.signal);
  }

  /**
   * @param {{rules: Rules, deal: number | null, start: Board, actions: string[]}} opening
   * @param {number | null} timeLimitMs
   */
  static begin(opening, timeLimitMs) {
    const origin = opening.actions.length ? "carried" : "played";
    const day = new Date().toISOString().slice(0, 10);
    return new LocalGame(
      withDefaults({ ...opening, id: newKey(), origin, day, time_limit_ms: timeLimitMs }),
    );
  }

  /** The unfinished game, if there is one. */
  static resume() {
    const game = loadOwn("local-game", /** @type {Game | null} */ (null));
    return game && new LocalGame(withDefaults(game));
  }

  keep() {
    const { id, rules, deal, start } = this.game;
    if (this.state && isWon(this.state.board)) {
      queueWin(id, {
        ...rulesQuery(rules),
        ...(deal ? { deal } : { board: start }),
        actions: this.log,
      });
    }
    this.#save();
  }

  /** @returns {Promise<Advice>} */
  async hint() {
    const { state } = this;
    const line = state ? suggestLine(state) : [];
    if (!state || !line.length) return { move: null, verdict: "unknown" };
    this.act("hint");
    // A browser that has not stored the offline table cannot load this, and hints all the same.
    const reasons = await import("./reasons.js").catch(() => null);
    const reason = reasons?.reasonFor(line, state.board, state.rules);
    return { move: formatMove(line[0]), reason, verdict: "unknown" };
  }

  expire() {
    if (!this.state?.lost) this.act("timeout");
  }

  close() {
    this.#listening.abort();
    this.#save();
  }

  #save() {
    const game = { ...this.game, actions: this.log, elapsed_ms: this.elapsedMs };
    saveOwn("local-game", this.isOver ? null : game);
  }
}
