/** A practice game that lives in this browser alone. */

/** @import { Board } from "../engine/board.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "../net/types.js" */
import { isWon } from "../engine/board.js";
import { formatMove } from "../engine/moves.js";
import { MAX_HINTS } from "../engine/state.js";
import { newKey, rulesQuery } from "../net/api.js";
import { onLeaving, Session } from "../net/session.js";
import { load, save } from "../storage.js";
import { suggestMove } from "./hint.js";
import { queueWin } from "./wins.js";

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
    return new LocalGame({
      ...opening,
      id: newKey(),
      username: null,
      mode: "practice",
      deal_verdict: null,
      par: null,
      race: null,
      day: new Date().toISOString().slice(0, 10),
      status: "playing",
      moves: 0,
      hints_left: MAX_HINTS,
      paused: false,
      elapsed_ms: 0,
      time_limit_ms: timeLimitMs,
      remaining_ms: null,
      stars: null,
      time_ms: null,
      flagged: false,
      flag_reason: null,
      rejection: null,
    });
  }

  /** The unfinished game, if there is one. */
  static resume() {
    const game = load("local-game", /** @type {Game | null} */ (null));
    return game && new LocalGame(game);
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

  async hint() {
    const move = this.state && suggestMove(this.state);
    if (move) this.act("hint");
    return { move: move && formatMove(move), verdict: "unknown" };
  }

  expire() {
    this.act("timeout");
  }

  close() {
    this.#listening.abort();
    this.#save();
  }

  #save() {
    const game = { ...this.game, actions: this.log, elapsed_ms: this.elapsedMs };
    save("local-game", this.isOver ? null : game);
  }
}
