/** Clicking and dragging, by mouse, touch or pen. A press becomes a drag once it has travelled. */

/** @import { Board } from "../engine/board.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Grip } from "./choices.js" */
/** @import { Table } from "./table.js" */
/** @import { Point } from "./targets.js" */
import { putAt } from "../board/view.js";
import { pileAt } from "../engine/board.js";
import { wantedCards } from "../engine/foundations.js";
import { cell, isColumn, moveOf } from "../engine/moves.js";
import { topRun } from "../engine/options.js";
import { settings } from "../settings.js";
import { dropAt, gripAt } from "./targets.js";

const DRAG_AFTER_PX = 5;
// A hurried click that slid less than this part of a card is still a click.
const SLIP = { cardWidths: 0.3, ms: 250 };
const DOUBLE_CLICK = { px: 4, ms: 300 };

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {BoardView} view
 * @property {Board} board The position in which it began.
 * @property {Grip | null} grip
 * @property {Point} from On the board.
 * @property {Point} onScreen
 * @property {number} at
 * @property {boolean} dragging
 */

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  #lastClick = { x: 0, y: 0, at: -Infinity, moved: false };
  #table;

  /**
   * @param {Table} table
   * @param {() => void} onRightClick
   */
  constructor(table, onRightClick) {
    this.#table = table;
    const { container } = table;
    container.addEventListener("pointerdown", (event) => {
      if (event.button === 2 && !this.#press) onRightClick();
      else this.#down(event);
    });
    // A drag may leave the board. Capturing the pointer would cost each move two more hit tests.
    document.addEventListener("pointermove", (event) => this.#move(event));
    document.addEventListener("pointerup", (event) => this.#up(event));
    document.addEventListener("pointercancel", ({ pointerId }) => {
      if (pointerId === this.#press?.pointerId) this.#letGo()?.view.settle();
    });
    // A tap would be followed by five mouse events, all before its move could be drawn.
    container.addEventListener("touchend", (event) => {
      // Only a screen reader touches a pile's button, and it needs the click.
      if (event.cancelable && !(event.target instanceof HTMLButtonElement)) event.preventDefault();
    });
    container.addEventListener("contextmenu", (event) => table.playable && event.preventDefault());
    table.addEventListener("change", () => {
      // An undo, or a correction from the server, took the cards from under the pointer.
      if (this.#press && this.#press.board !== table.view?.board) this.#letGo()?.view.settle();
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { view, playable } = this.#table;
    if (!view || !playable || event.button !== 0 || !event.isPrimary) return;
    this.#letGo()?.view.settle();
    const { left, top } = view.element.getBoundingClientRect();
    const from = { x: event.clientX - left, y: event.clientY - top };
    this.#press = {
      pointerId: event.pointerId,
      view,
      board: view.board,
      grip: gripAt(view, from),
      from,
      onScreen: { x: event.clientX, y: event.clientY },
      at: event.timeStamp,
      dragging: false,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId || !press.grip?.size) return;
    const { view, grip } = press;
    const shift = shiftOf(press, event);
    if (!press.dragging) {
      const isRun = grip.size <= topRun(pileAt(view.board, grip.source), view.rules).length;
      if (!isRun || Math.hypot(shift.x, shift.y) < DRAG_AFTER_PX) return;
      press.dragging = true;
      for (const { piece } of carried(view, grip, shift)) view.raise(piece);
    }
    const cards = carried(view, grip, shift);
    for (const { piece, spot } of cards) {
      piece.element.classList.add("dragged");
      putAt(piece.element, spot);
    }
    view.clearMarks("held-target");
    const drop = dropAt(view, grip, cards[0].spot);
    if (drop?.legal) view.markTarget(drop.move, "held");
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#letGo();
    const { view, grip } = press;
    const shift = shiftOf(press, event);
    const slipped =
      Math.hypot(shift.x, shift.y) < SLIP.cardWidths * view.layout.cardWidth &&
      event.timeStamp - press.at < SLIP.ms;
    if (press.dragging && grip && !slipped) {
      const drop = dropAt(view, grip, carried(view, grip, shift)[0].spot);
      if (drop) this.#table.play(drop.move);
    } else {
      this.#click(press);
    }
    if (press.dragging && grip) view.settle([grip.source]);
  }

  /** @param {Press} press */
  #click({ grip, from, at }) {
    const table = this.#table;
    const last = this.#lastClick;
    const isDouble =
      at - last.at < DOUBLE_CLICK.ms &&
      Math.hypot(from.x - last.x, from.y - last.y) < DOUBLE_CLICK.px;
    // The second half of a habitual double click must not move the card that the first uncovered.
    const isEcho = isDouble && last.moved && grip?.size;
    let moved = false;
    if (isEcho) this.#lastClick.at = -Infinity;
    else if (!grip) table.release();
    else if (table.held) moved = this.#putDown(table.held, grip, isDouble);
    else if (grip.size && settings.clicks === "select") table.hold(grip);
    else if (grip.size) moved = table.send(grip);
    if (!isEcho) this.#lastClick = { ...from, at, moved };
  }

  /** @type {(held: Grip, clicked: Grip, isDouble: boolean) => boolean} */
  #putDown(held, clicked, isDouble) {
    const table = this.#table;
    if (clicked.source !== held.source) return table.place(clicked.source);
    if (isDouble) return this.#putAway(held);
    if (clicked.size && clicked.size !== held.size) table.hold(clicked);
    else table.release();
    return false;
  }

  /** A double click, as in Microsoft's game: home if it can go, else to a cell. @param {Grip} grip */
  #putAway(grip) {
    const { board, rules } = /** @type {BoardView} */ (this.#table.view);
    const [card] = pileAt(board, grip.source).slice(-1);
    const free = board.cells.indexOf(null);
    const goesHome = wantedCards(board, rules).includes(card);
    const toCell = grip.size === 1 && isColumn(grip.source) && free >= 0 && !goesHome;
    return toCell ? this.#table.play(moveOf(grip.source, cell(free))) : this.#table.send(grip);
  }

  #letGo() {
    const press = this.#press;
    this.#press = null;
    if (!press?.dragging) return null;
    for (const card of press.view.element.querySelectorAll(".dragged"))
      card.classList.remove("dragged");
    press.view.clearMarks("held-target");
    return press;
  }
}

/** @type {(press: Press, event: PointerEvent) => Point} */
const shiftOf = ({ onScreen }, event) => ({
  x: event.clientX - onScreen.x,
  y: event.clientY - onScreen.y,
});

/**
 * The gripped cards, each with where the pointer has taken it.
 * @param {BoardView} view
 * @param {Grip} grip
 * @param {Point} shift
 */
function carried(view, { source, size }, shift) {
  return (view.piles.get(source) ?? [])
    .map((piece, index) => {
      const { x, y } = view.spotOf(source, index);
      return { piece, spot: { x: x + shift.x, y: y + shift.y, scale: 1 } };
    })
    .slice(-size);
}
