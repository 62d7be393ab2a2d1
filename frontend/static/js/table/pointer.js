/** Clicking and dragging, by mouse, touch or pen. A press becomes a drag once it has travelled. */

/** @import { Board } from "../engine/board.js" */
/** @import { Layout } from "../board/layout.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Grip } from "./choices.js" */
/** @import { Tabletop } from "./table.js" */
/** @import { Point } from "./targets.js" */
import { putAt } from "../board/view.js";
import { pileAt } from "../engine/board.js";
import { wantedCards } from "../engine/foundations.js";
import { cell, HOME, isColumn, moveOf } from "../engine/moves.js";
import { topRun } from "../engine/options.js";
import { settings } from "../settings.js";
import { dropAt, gripAt } from "./targets.js";

const DRAG_AFTER_PX = 5;
// A hurried click that slid less than this part of a card is still a click.
const SLIP = { cardWidths: 0.3, ms: 250 };
// Systems allow half a second, and a finger lands less exactly than a mouse.
const DOUBLE_CLICK = { mousePx: 10, fingerPx: 16, ms: 500 };

/**
 * @typedef {object} Press
 * @property {BoardView} view
 * @property {Board} board The position in which it began.
 * @property {Layout} layout
 * @property {number} reachPx How near another press must be to make a double click.
 * @property {Grip | null} grip
 * @property {Point} onScreen
 * @property {number} at
 * @property {boolean} dragging
 */

export class PointerInput {
  /** By pointer: two thumbs may overlap. @type {Map<number, Press>} */
  #presses = new Map();
  #lastClick = { x: 0, y: 0, at: -Infinity, moved: false };
  #table;

  /**
   * @param {Tabletop} table
   * @param {() => void} onRightClick
   */
  constructor(table, onRightClick) {
    this.#table = table;
    const { container } = table;
    container.addEventListener("pointerdown", (event) => {
      if (event.button === 2 && !this.#presses.size) onRightClick();
      else this.#down(event);
    });
    // A double click on a dialog's button closes it, and then lands on the card beneath.
    document.addEventListener(
      "pointerdown",
      ({ target, clientX: x, clientY: y, timeStamp: at }) => {
        if (target instanceof Node && !container.contains(target))
          this.#lastClick = { x, y, at, moved: true };
      },
    );
    // A drag may leave the board. Capturing the pointer would cost each move two more hit tests.
    document.addEventListener("pointermove", (event) => this.#move(event));
    document.addEventListener("pointerup", (event) => this.#up(event));
    document.addEventListener("pointercancel", ({ pointerId }) =>
      this.#cancel((_, id) => id === pointerId),
    );
    // The piles are no longer where the drag was aimed.
    addEventListener("resize", () => this.#cancel(() => true));
    // A tap would be followed by five mouse events, all before its move could be drawn.
    container.addEventListener("touchend", (event) => {
      // Only a screen reader touches a pile's button, and it needs the click.
      if (event.cancelable && !(event.target instanceof HTMLButtonElement)) event.preventDefault();
    });
    // Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    container.addEventListener("touchmove", (event) => {
      if (event.cancelable && this.#presses.size) event.preventDefault();
    });
    container.addEventListener("contextmenu", (event) => table.playable && event.preventDefault());
    // An undo, or a correction from the server, may take the cards from under a pointer.
    table.addEventListener("change", () => this.#cancel((press) => !stillHolds(press, table.view)));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { view, playable } = this.#table;
    if (!view || !playable || event.button !== 0) return;
    // The first finger down ends any press whose release was missed. A later one shows that a
    // finger on the bare felt is only resting.
    this.#cancel(({ grip }) => event.isPrimary || !grip?.size);
    if ([...this.#presses.values()].some(({ dragging }) => dragging)) return;
    const { left, top } = view.element.getBoundingClientRect();
    const from = { x: event.clientX - left, y: event.clientY - top };
    this.#presses.set(event.pointerId, {
      view,
      board: view.board,
      layout: view.layout,
      reachPx: event.pointerType === "mouse" ? DOUBLE_CLICK.mousePx : DOUBLE_CLICK.fingerPx,
      grip: gripAt(view, from),
      onScreen: { x: event.clientX, y: event.clientY },
      at: event.timeStamp,
      dragging: false,
    });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press?.grip?.size) return;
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
    this.#cancel(({ dragging, layout, view }) => dragging && layout !== view.layout);
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#letGo(event.pointerId, press);
    const { view, grip } = press;
    const shift = shiftOf(press, event);
    const isNear = Math.hypot(shift.x, shift.y) < SLIP.cardWidths * view.layout.cardWidth;
    const slipped = isNear && event.timeStamp - press.at < SLIP.ms;
    if (grip?.source === HOME && !isNear) {
      this.#table.hold({ source: HOME, size: 1 }); // Which is refused, with the reason.
    } else if (press.dragging && grip && !slipped) {
      const drop = dropAt(view, grip, carried(view, grip, shift)[0].spot);
      if (drop) this.#table.play(drop.move);
    } else {
      this.#click(press);
    }
    if (press.dragging && grip) view.settle([grip.source]);
  }

  /** @param {Press} press */
  #click({ grip, onScreen, at, reachPx }) {
    const table = this.#table;
    const last = this.#lastClick;
    const isDouble =
      at - last.at < DOUBLE_CLICK.ms &&
      Math.hypot(onScreen.x - last.x, onScreen.y - last.y) < reachPx;
    // The second half of a habitual double click must not move the card that the first uncovered.
    const isEcho = isDouble && last.moved && grip?.size;
    let moved = false;
    if (isEcho) this.#lastClick.at = -Infinity;
    else if (!grip) table.release();
    else if (table.held) moved = this.#putDown(table.held, grip, isDouble);
    else if (grip.size && settings.clicks === "select") table.hold(grip);
    else if (grip.size) moved = table.send(grip);
    if (!isEcho) this.#lastClick = { ...onScreen, at, moved };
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

  /** @param {(press: Press, pointerId: number) => boolean} isStale */
  #cancel(isStale) {
    for (const [pointerId, press] of this.#presses) {
      if (!isStale(press, pointerId)) continue;
      this.#letGo(pointerId, press);
      if (press.dragging) press.view.settle();
    }
  }

  /** @type {(pointerId: number, press: Press) => void} */
  #letGo(pointerId, { dragging, view }) {
    this.#presses.delete(pointerId);
    if (!dragging) return;
    for (const card of view.element.querySelectorAll(".dragged")) card.classList.remove("dragged");
    view.clearMarks("held-target");
  }
}

/** A tap outlasts another finger's move elsewhere. @type {(press: Press, now: BoardView | null) => boolean} */
function stillHolds({ view, board, grip, dragging }, now) {
  if (view !== now) return false;
  if (board === view.board) return true;
  if (dragging || !grip?.size) return false;
  return String(pileAt(board, grip.source)) === String(pileAt(view.board, grip.source));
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
