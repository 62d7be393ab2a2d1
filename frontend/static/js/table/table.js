/** Turns the player's gestures into steps, and joins a session to the board. */

/** @import { Move, Place } from "../engine/moves.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Grip, Position } from "./choices.js" */
import { BoardView } from "../board/view.js";
import { moveInWords, runName, spelledOut } from "../board/words.js";
import { eagerMoves, finishingMoves, safeMoves } from "../engine/autoplay.js";
import { pileAt } from "../engine/board.js";
import { EngineError } from "../engine/errors.js";
import { formatStep, HOME } from "../engine/moves.js";
import { applyMove, movingCards } from "../engine/referee.js";
import { counted } from "../format.js";
import { motionIsReduced, settings } from "../settings.js";
import { bestMove, placingMove } from "./choices.js";
import { hush, narrate, tell } from "./messages.js";
import { sound } from "./sound.js";

const SHAKE = { translate: ["0", "-4%", "4%", "-3%", "2%", "0"] };

/**
 * What the pointer and the keyboard work on: a board, and the cards in hand. It knows no game. A
 * subclass says which position may be played and takes each step, and sends the events `open`, for
 * a new view, and `change`.
 */
export class Tabletop extends EventTarget {
  /** @type {BoardView | null} */
  view = null;
  /** The selected cards. @type {Grip | null} */
  held = null;

  /** @param {HTMLElement} container */
  constructor(container) {
    super();
    this.container = container;
  }

  /** The position, if the player may move now. @returns {Position | null} */
  get playable() {
    return null;
  }

  /**
   * The foundation moves that are made for the player. An EngineError refuses the move.
   * @type {(move: Move, after: Position) => Move[]}
   */
  following(_move, _after) {
    return [];
  }

  /** Takes a legal move and those that follow it. @param {Move[]} _step */
  take(_step) {}

  /**
   * Makes a move and the auto-play that follows it, or says why not.
   * @param {Move} move
   */
  play(move) {
    return this.#attempt(move, () => move);
  }

  /** Sends cards to their best place. @param {Grip} grip */
  send(grip) {
    return this.#attempt(grip, (state) => bestMove(grip, state, settings.clicksUseCells));
  }

  /** Puts the selected cards down. @param {Place} target */
  place(target) {
    const { held } = this;
    return held !== null && this.#attempt(held, (state) => placingMove(held, target, state));
  }

  /** Selects cards, if they are a run. @param {Grip} grip */
  hold(grip) {
    const state = this.playable;
    if (!state) return;
    this.release();
    try {
      narrate(`Holding the ${runName(movingCards(state.board, grip, state.rules))}.`);
      this.held = grip;
      this.view?.mark(grip.source, grip.size, "held");
    } catch (error) {
      this.#refuse(error, grip);
    }
  }

  release() {
    this.held = null;
    this.view?.clearMarks("held");
  }

  /**
   * Logs foundation moves as one step.
   * @param {Move[]} moves
   */
  sweep(moves) {
    if (this.playable) this.#step(moves, `${counted(moves.length, "card")} sent home.`);
  }

  /** @type {(grip: Grip, choose: (state: Position) => Move) => boolean} */
  #attempt(grip, choose) {
    const state = this.playable;
    if (!state) return false;
    try {
      const move = choose(state);
      const following = this.following(move, {
        ...state,
        board: applyMove(state.board, move, state.rules),
      });
      const also = following.length ? ` ${counted(following.length, "card")} went home.` : "";
      this.#step([move, ...following], `${moveInWords(move, state.board)}.${also}`);
      return true;
    } catch (error) {
      this.#refuse(error, grip);
      return false;
    }
  }

  /** @type {(moves: Move[], words: string) => void} */
  #step(moves, words) {
    this.take(moves);
    narrate(words);
    sound(moves.some(({ target }) => target === HOME) ? "home" : "move");
  }

  /** @type {(error: unknown, grip: Grip) => void} */
  #refuse(error, { source, size }) {
    if (!(error instanceof EngineError)) throw error;
    this.release();
    tell(spelledOut(error.message));
    sound("refusal");
    if (motionIsReduced()) return;
    for (const { element } of this.view?.piles.get(source)?.slice(-size) ?? []) {
      element.animate(SHAKE, 260);
    }
  }

  /** @param {Place} place */
  hasCards(place) {
    return place !== HOME && this.view !== null && pileAt(this.view.board, place).length > 0;
  }
}

/**
 * One for the life of the page, while games come and go. Events: `open` for a new session, and the
 * current session's `change`, `standings`, `connection` and `corrected`.
 */
export class Table extends Tabletop {
  /** @type {Session | null} */
  session = null;
  /** When the last card in flight lands, by `performance.now()`. */
  landsAt = 0;
  #listening = new AbortController();

  /** The game's state, if the player may move now. */
  get playable() {
    const { session } = this;
    return session?.mine && !session.isOver && !session.state?.paused ? session.state : null;
  }

  /** @param {Session} session */
  open(session) {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.session?.close();
    this.view?.destroy();
    this.view = null;
    this.held = null;
    this.session = session;
    hush();
    for (const type of ["change", "standings", "connection", "corrected"]) {
      session.addEventListener(type, () => this.#relay(type), { signal: this.#listening.signal });
    }
    this.#draw();
    this.dispatchEvent(new Event("open"));
    this.#relay("change");
  }

  /** @type {Tabletop["following"]} */
  following(_move, { board, rules }) {
    if (settings.autoplay === "off") return [];
    if (settings.autoplay === "eager") return eagerMoves(board, rules);
    return finishingMoves(board, rules) ?? safeMoves(board, rules);
  }

  /** @param {Move[]} step */
  take(step) {
    // A winning step is whole, and on its way, before the first card of the finish has moved.
    this.session?.act(formatStep(step));
  }

  /** @param {string} type */
  #relay(type) {
    if (type === "change") this.#draw();
    this.dispatchEvent(new Event(type));
  }

  #draw() {
    const { state, mine, log } = /** @type {Session} */ (this.session);
    if (!state) return;
    if (!this.view) {
      const options = { interactive: mine, deal: !log.length };
      this.view = new BoardView(this.container, state.rules, state.board, options);
    } else if (JSON.stringify(state.board) !== JSON.stringify(this.view.board)) {
      this.held = null;
      hush();
      this.landsAt = performance.now() + this.view.show(state.board);
    }
  }
}
