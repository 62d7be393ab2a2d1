/** Play by keyboard and screen reader. Each pile is a button, and the board is one tab stop. */

/** @import { BoardView } from "../board/view.js" */
/** @import { Grip, Position } from "./choices.js" */
/** @import { Tabletop } from "./table.js" */
import { pileAt } from "../engine/board.js";
import { EngineError } from "../engine/errors.js";
import { cell, column, HOME, isColumn, moveOf } from "../engine/moves.js";
import { topRun } from "../engine/options.js";
import { keyOf } from "../keys.js";
import { bestMove, widestGrip } from "./choices.js";
import { narrate } from "./messages.js";
import { placeOf } from "./targets.js";

/** The number row, by position, so that Shift and other layouts make no difference. */
const NUMBER_ROW = [..."1234567890"]
  .map((digit) => `Digit${digit}`)
  .concat("Minus", "Equal", "Backspace");

/** The command for each key. @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  r: "redo",
  h: "hint",
  a: "auto",
  p: "pause",
  n: "abandon",
  f2: "abandon",
  s: "report",
  "?": "keys",
};

export class KeyboardInput {
  #table;
  #commands;
  #shortcuts;
  /** The pile that has the focus, or will get it. */
  #cursor = column(0);
  /** Whether the last move was by keyboard, so that a new board should take the focus. */
  #inUse = false;

  /**
   * @param {Tabletop} table
   * @param {Record<string, () => unknown>} commands A key does nothing if its command is missing.
   * @param {Record<string, string>} [shortcuts] The table's by default.
   */
  constructor(table, commands, shortcuts = SHORTCUTS) {
    this.#table = table;
    this.#commands = commands;
    this.#shortcuts = shortcuts;
    document.addEventListener("keydown", (event) => {
      if (!document.querySelector("dialog[open]") && this.#press(event)) event.preventDefault();
    });
    // Piles ignore the pointer, so only Enter and assistive technology click them.
    table.container.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#choose(target.dataset.pile ?? "");
    });
    table.container.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#point(target.dataset.pile ?? "");
    });
    table.container.addEventListener("pointerdown", () => {
      this.#inUse = false;
    });
    table.addEventListener("open", () => {
      this.#point(column(0));
      if (this.#inUse) this.#focus(column(0));
    });
    table.addEventListener("change", () => this.#point(this.#cursor));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was ours.
   */
  #press(event) {
    const key = keyOf(event);
    if (event.altKey) return false;
    let command = this.#shortcuts[key];
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      command = key === "y" || event.shiftKey ? "redo" : "undo";
    }
    if (!command) return this.#play(event, key);
    if (!this.#commands[command]) return false;
    if (!event.repeat || command === "undo" || command === "redo") this.#commands[command]();
    return true;
  }

  /** @type {(event: KeyboardEvent, key: string) => boolean} */
  #play(event, key) {
    const { view, playable: state, container } = this.#table;
    if (!view || !state) return false;
    const onBoard = container.contains(document.activeElement);
    const slot = NUMBER_ROW.indexOf(event.code);
    if (slot >= 0) this.#choose(event.shiftKey ? cell(slot) : column(slot));
    else if (key === "c") this.#putIn(cell(Math.max(0, state.board.cells.indexOf(null))));
    else if (key === "f") this.#putIn(HOME);
    else if (key === "escape") this.#cancel();
    else if (key === " " && onBoard) this.#send(state);
    else if (key.startsWith("arrow") && !onBoard) this.#focus(this.#cursor);
    else if (key.startsWith("arrow")) this.#arrow(key.slice("arrow".length), view, state);
    else return false;
    return true;
  }

  /** Picks up from a pile, or puts down on it. @param {string} pile */
  #choose(pile) {
    const table = this.#table;
    const state = table.playable;
    if (!state || !table.view?.slots.has(pile)) return;
    this.#focus(pile);
    const place = placeOf(pile);
    if (table.held?.source === place) this.#cancel();
    else if (table.held) table.place(place);
    else table.hold(table.hasCards(place) ? widestGrip(place, state) : { source: place, size: 1 });
  }

  /** @param {string} target */
  #putIn(target) {
    const table = this.#table;
    if (table.held) table.place(target);
    else table.play(moveOf(placeOf(this.#cursor), target));
  }

  /** Sends the held cards, or else the longest run here that has a place. @param {Position} state */
  #send(state) {
    const table = this.#table;
    const source = placeOf(this.#cursor);
    if (table.held && table.held.source !== source) return table.place(source);
    if (table.held || !table.hasCards(source)) return table.send(table.held ?? { source, size: 1 });
    const { size } = widestGrip(source, state);
    const grips = Array.from({ length: size }, (_, fewer) => ({ source, size: size - fewer }));
    const single = { source, size: 1 };
    const goesHome = targetOf(single, state) === HOME;
    return table.send((!goesHome && grips.find((grip) => targetOf(grip, state))) || single);
  }

  #cancel() {
    if (this.#table.held) narrate("Put back.");
    this.#table.release();
  }

  /** @type {(direction: string, view: BoardView, state: Position) => void} */
  #arrow(direction, view, { board, rules }) {
    const { held } = this.#table;
    if (held?.source === this.#cursor && isColumn(held.source) && /up|down/.test(direction)) {
      const size = held.size + (direction === "up" ? 1 : -1);
      if (size < 1) return;
      if (size <= topRun(pileAt(board, held.source), rules).length) {
        this.#table.hold({ ...held, size });
        return;
      }
    }
    this.#focus(neighbour(view, this.#cursor, direction));
  }

  /** @param {string} pile */
  #focus(pile) {
    this.#inUse = true;
    this.#table.view?.slots.get(pile)?.focus();
  }

  /** Moves the tab stop to a pile, and the focus ring to its top card. @param {string} pile */
  #point(pile) {
    const { view } = this.#table;
    // A board that is only watched has no buttons.
    if (!(view?.slots.get(pile) instanceof HTMLButtonElement)) return;
    this.#cursor = pile;
    for (const [name, slot] of view.slots) {
      const tabIndex = name === pile ? 0 : -1;
      if (slot.tabIndex !== tabIndex) slot.tabIndex = tabIndex;
    }
    const top = view.piles.get(pile)?.at(-1)?.element ?? view.slots.get(pile);
    const ringed = view.element.querySelector(".cursor");
    if (ringed === top) return;
    ringed?.classList.remove("cursor");
    top?.classList.add("cursor");
  }
}

/** @type {(grip: Grip, state: Position) => string | null} */
function targetOf(grip, state) {
  try {
    return bestMove(grip, state, false).target;
  } catch (error) {
    if (error instanceof EngineError) return null;
    throw error;
  }
}

/**
 * Left and right go round the columns, or round the cells and foundations. Up and down cross over.
 * @type {(view: BoardView, pile: string, direction: string) => string}
 */
function neighbour(view, pile, direction) {
  const piles = [...view.slots.keys()];
  const x = (/** @type {string} */ name) => view.spotOf(name, 0).x;
  if (/up|down/.test(direction)) {
    const distance = (/** @type {string} */ name) => Math.abs(x(name) - x(pile));
    const across = piles.filter((name) => isColumn(name) !== isColumn(pile));
    return across.sort((a, b) => distance(a) - distance(b))[0];
  }
  const row = piles.filter((name) => isColumn(name) === isColumn(pile));
  const step = direction === "right" ? 1 : row.length - 1;
  return row[(row.indexOf(pile) + step) % row.length];
}
