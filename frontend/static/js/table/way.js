/**
 * What a way to play adds to the table: a panel, a part of the result, and its own "next".
 * Each has a subclass, which pages/table.js loads only when such a game is opened.
 */

/** @import { Session } from "../net/session.js" */
/** @import { Launcher } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { afterNextFrame, byId, setText } from "../dom.js";

/** @typedef {{title: string, text: string, verb: string}} Question */

/** One for each game, made just before the table shows it. */
export class Way {
  /** Beside the board, or on a phone above it. It shows while it has children. */
  panel = byId("way");
  /** In the result dialog, above its buttons. */
  result = byId("outcome-way");
  #closing = new AbortController();
  /** The words of the buttons that were relabelled. @type {Map<HTMLElement, string>} */
  #labels = new Map();

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {Launcher} launcher
   */
  constructor(session, table, launcher) {
    this.session = session;
    this.table = table;
    this.launcher = launcher;
    const show = () => this.signal.aborted || this.show();
    table.addEventListener("open", show, { signal: this.signal });
    table.addEventListener("change", afterNextFrame(show), { signal: this.signal });
  }

  /** Aborted when another game takes the table. */
  get signal() {
    return this.#closing.signal;
  }

  /** Called as the game opens, and after each change. */
  show() {}

  /**
   * What New deal does, by any button or key. It asks first if that would forfeit anything.
   * @param {string} [_difficulty] If the button names one.
   * @returns {Promise<any>}
   */
  async next(_difficulty) {
    return undefined;
  }

  /** What Give up asks, if not the usual. @returns {Question | undefined} */
  get givingUp() {
    return undefined;
  }

  /** Renames New deal. @type {(onTable: string, inResult?: string) => void} */
  labelNext(onTable, inResult = onTable) {
    const tool = document.querySelector(".tool[data-command='deal'] > span");
    if (tool instanceof HTMLElement) this.#relabel(tool, onTable);
    this.#relabel(byId("deal-again"), inResult);
  }

  close() {
    this.#closing.abort();
    this.panel.replaceChildren();
    this.result.replaceChildren();
    for (const [element, words] of this.#labels) setText(element, words);
  }

  /** @type {(element: HTMLElement, words: string) => void} */
  #relabel(element, words) {
    if (!this.#labels.has(element)) this.#labels.set(element, element.textContent ?? "");
    setText(element, words);
  }
}
