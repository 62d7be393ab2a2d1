/** The one board that play, replay, review and spectating share. It draws, and takes no input. */

/** @import { Board } from "../engine/board.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { Move } from "../engine/moves.js" */
/** @import { Rules } from "api" */
/** @import { Flight, Piece } from "./difference.js" */
/** @import { Layout, Spot } from "./layout.js" */
import { afterNextFrame } from "../dom.js";
import { pileAt } from "../engine/board.js";
import { foundationFor, wantedCards } from "../engine/foundations.js";
import { HOME, isColumn, slotOf } from "../engine/moves.js";
import { foundationSuits } from "../engine/rules.js";
import { motionIsReduced, onSettingsChange, settings } from "../settings.js";
import { inPlayingOrder, isFoundation, pilesOf, rearrange } from "./difference.js";
import { cardFace, foundationFace } from "./faces.js";
import { expectedColumn, foundation, layOut, stepFor } from "./layout.js";
import { foundationLabel, pileLabel } from "./words.js";

const FLIGHT_MS = 200;
const HOME_STAGGER_MS = 70;
const LONGEST_SWEEP_MS = 1800;
const DEAL_MS = 450;

export class BoardView {
  /** The cards' elements, by pile: `t1`, `c1`, and `f1` for the first foundation. */
  piles = /** @type {Map<string, Piece[]>} */ (new Map());
  /** The element that marks each pile's place, and speaks for it. */
  slots = /** @type {Map<string, HTMLElement>} */ (new Map());
  /** Cards that wait their turn to fly. */
  #waiting = /** @type {Map<Piece, {timer: number, launch: () => void}>} */ (new Map());
  #marked = /** @type {Set<HTMLElement>} */ (new Set());
  #topLayer = 0;
  #fittedColumn = 0;
  #labelled = /** @type {Map<string, Card[]>} */ (new Map());
  #observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
  #stopListening = onSettingsChange(() => {
    this.#resize(this.#box);
    this.#drawFaces();
  });
  #labelSlotsSoon = afterNextFrame(() => this.#labelSlots());
  #box;

  /**
   * Fills `container`, which must get its size from outside.
   * @param {HTMLElement} container
   * @param {Rules} rules
   * @param {Board} board
   * @param {{interactive?: boolean, deal?: boolean}} [options] With `interactive`, piles are
   *   buttons. With `deal`, the cards fly in.
   */
  constructor(container, rules, board, { interactive = false, deal = false } = {}) {
    this.rules = rules;
    this.board = board;
    this.element = Object.assign(document.createElement("div"), { className: "board" });
    this.element.role = "group";
    this.element.ariaLabel = `${rules.name} board`;
    for (const pile of pilesOf(board).keys()) this.#addSlot(pile, interactive);
    container.replaceChildren(this.element);

    this.#box = { width: this.element.clientWidth, height: this.element.clientHeight };
    /** @type {Layout} */
    this.layout = this.#measure();
    const flights = rearrange(this.piles, board, (card) => this.#addCard(card));
    this.#placeSlots();
    if (deal && !motionIsReduced()) this.#deal(flights);
    else this.#lay();
    this.#labelSlots();
    this.#observer.observe(this.element);
  }

  /**
   * Moves the cards to a position, and clears every mark.
   * @param {Board} board
   * @param {{animate?: boolean}} [options]
   * @returns {number} The milliseconds until the last card lands.
   */
  show(board, { animate = true } = {}) {
    const moving = animate && !motionIsReduced();
    this.#launchWaiting();
    this.clearMarks();
    this.board = board;
    this.element.classList.toggle("still", !moving);
    const flights = rearrange(this.piles, board, (card) => this.#addCard(card));
    const refits = this.#longestColumn() !== this.#fittedColumn;
    if (refits) this.#refit();

    const homeward = inPlayingOrder(flights.filter(({ to }) => isFoundation(to)));
    const others = flights.filter(({ to }) => !isFoundation(to));
    for (const { piece } of others) this.raise(piece);
    const stagger = moving ? Math.min(HOME_STAGGER_MS, LONGEST_SWEEP_MS / homeward.length) : 0;
    for (const [turn, flight] of homeward.entries()) {
      this.#launchAfter(flight, (turn + (others.length ? 1 : 0)) * stagger);
    }
    this.settle(refits ? undefined : new Set(flights.flatMap(({ from, to }) => [from ?? to, to])));
    // A screen reader is about to read out the pile that has the focus.
    if (this.element.contains(document.activeElement)) this.#labelSlots();
    else this.#labelSlotsSoon();
    return moving ? FLIGHT_MS + homeward.length * stagger : 0;
  }

  /**
   * Puts cards where they belong, as after a drag that led nowhere.
   * @param {Iterable<string>} [piles] All of them by default.
   */
  settle(piles = this.piles.keys()) {
    for (const pile of piles) {
      for (const [index, piece] of (this.piles.get(pile) ?? []).entries()) {
        const elsewhere = this.#waiting.has(piece) || piece.element.classList.contains("dragged");
        if (!elsewhere) this.#place(piece, pile, index);
      }
    }
  }

  /**
   * Tints the cards that a move would lift, and outlines where they would land.
   * @param {Move} move Legal in the position on show.
   * @param {"hint" | "good" | "bad"} [kind]
   */
  markMove(move, kind = "hint") {
    this.mark(move.source, move.size, kind);
    this.markTarget(move, kind);
  }

  /** @type {(move: Move, kind: string) => void} */
  markTarget({ source, target, size }, kind) {
    const [card] = pileAt(this.board, source).slice(-size);
    const home = foundation(foundationFor(card, this.board, this.rules));
    this.mark(target === HOME ? home : target, 1, `${kind}-target`);
  }

  /**
   * Marks the top cards of a pile, or its place if it is empty.
   * @param {string} pile
   * @param {number} size
   * @param {string} kind
   */
  mark(pile, size, kind) {
    const cards = (this.piles.get(pile) ?? []).slice(-size).map(({ element }) => element);
    for (const element of cards.length ? cards : [this.slots.get(pile)]) {
      if (!element) continue;
      element.dataset.mark = kind;
      this.#marked.add(element);
    }
  }

  /** @param {string} [kind] All of them by default. */
  clearMarks(kind) {
    for (const element of this.#marked) {
      if (kind && element.dataset.mark !== kind) continue;
      element.removeAttribute("data-mark");
      this.#marked.delete(element);
    }
  }

  /**
   * Where a pile's card lies, in pixels from the board's top left corner.
   * @param {string} pile
   * @param {number} index From the buried card.
   * @returns {Spot}
   */
  spotOf(pile, index) {
    const spot = /** @type {Spot} */ (this.layout.spots.get(pile));
    if (!isColumn(pile)) return spot;
    const step = stepFor(this.layout, this.board.columns[slotOf(pile)].length);
    return { ...spot, y: spot.y + Math.floor(index * step) };
  }

  /** Brings a card above all others. @param {Piece} piece */
  raise(piece) {
    piece.element.style.zIndex = String(++this.#topLayer);
  }

  destroy() {
    this.#launchWaiting();
    this.#observer.disconnect();
    this.#stopListening();
    this.element.remove();
  }

  /** @type {(pile: string, interactive: boolean) => void} */
  #addSlot(pile, interactive) {
    const slot = document.createElement(interactive ? "button" : "div");
    slot.className = "slot";
    slot.dataset.pile = pile;
    if (!interactive) slot.role = "img";
    this.slots.set(pile, slot);
    this.element.append(slot);
  }

  /** @param {Card} card */
  #addCard(card) {
    const element = Object.assign(document.createElement("div"), { className: "card" });
    element.dataset.card = card;
    element.style.backgroundImage = cardFace(card, this.layout.shape);
    this.element.append(element);
    return { card, element };
  }

  #longestColumn() {
    return Math.max(expectedColumn(this.rules), ...this.board.columns.map((pile) => pile.length));
  }

  #measure() {
    this.#fittedColumn = this.#longestColumn();
    return layOut(this.#box, this.rules, this.#fittedColumn, settings);
  }

  /** @param {{width: number, height: number}} box */
  #resize({ width, height }) {
    const grew = Math.abs(width - this.#box.width) + Math.abs(height - this.#box.height) >= 2;
    this.#box = { width, height };
    if (grew) this.element.classList.add("still");
    this.#refit();
    this.settle();
  }

  #refit() {
    const { shape } = this.layout;
    this.layout = this.#measure();
    if (this.layout.shape !== shape) this.#drawFaces();
    this.#placeSlots();
  }

  #drawFaces() {
    for (const { card, element } of [...this.piles.values()].flat()) {
      element.style.backgroundImage = cardFace(card, this.layout.shape);
    }
  }

  #placeSlots() {
    this.element.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.element.style.setProperty("--card-height", `${this.layout.cardHeight}px`);
    for (const [pile, slot] of this.slots) putAt(slot, this.spotOf(pile, 0));
  }

  #labelSlots() {
    const suits = foundationSuits(this.rules);
    const wanted = wantedCards(this.board, this.rules);
    for (const [pile, cards] of pilesOf(this.board)) {
      const slot = /** @type {HTMLElement} */ (this.slots.get(pile));
      const suit = suits[slotOf(pile)];
      if (this.#labelled.get(pile) === cards && cards.length) continue;
      this.#labelled.set(pile, cards);
      const label = isFoundation(pile) ? foundationLabel(suit, cards) : pileLabel(pile, cards);
      if (slot.ariaLabel !== label) slot.ariaLabel = label;
      const base = wanted[slotOf(pile)]?.[0];
      if (isFoundation(pile) && !cards.length && slot.dataset.base !== String(base)) {
        slot.dataset.base = String(base);
        slot.innerHTML = foundationFace(suit, base);
      }
    }
  }

  /** @type {(piece: Piece, pile: string, index: number) => void} */
  #place({ element }, pile, index) {
    putAt(element, this.spotOf(pile, index));
    if (element.dataset.pile !== pile) element.dataset.pile = pile;
    // Thirteen shadows on one spot would add up to a black rim.
    element.classList.toggle("stacked", isFoundation(pile) && index > 0);
  }

  /** @type {(flight: Flight, delayMs: number) => void} */
  #launchAfter({ piece, to, index }, delayMs) {
    const launch = () => {
      this.#waiting.delete(piece);
      this.raise(piece);
      this.#place(piece, to, index);
    };
    if (delayMs) this.#waiting.set(piece, { timer: setTimeout(launch, delayMs), launch });
    else launch();
  }

  #launchWaiting() {
    for (const { timer, launch } of this.#waiting.values()) {
      clearTimeout(timer);
      launch();
    }
  }

  /** @param {Flight[]} flights */
  #deal(flights) {
    const x = (this.#box.width - this.layout.cardWidth) / 2;
    const dealer = { x, y: this.#box.height - this.layout.cardHeight, scale: 1 };
    for (const { piece } of flights) putAt(piece.element, dealer);
    // Reading a style makes the dealer's hand the start of each card's transition.
    getComputedStyle(flights[0].piece.element).transform;
    for (const [turn, flight] of flights.toSorted((a, b) => a.index - b.index).entries()) {
      this.#launchAfter(flight, 1 + (turn * DEAL_MS) / flights.length);
    }
  }

  #lay() {
    this.element.classList.add("still");
    this.settle();
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const transforms = new WeakMap();

/**
 * Sets a transform only if it is new, since most cards stay where they are.
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
export function putAt(element, { x, y, scale }) {
  const transform = `translate(${x}px, ${y}px) scale(${scale})`;
  if (transforms.get(element) === transform) return;
  transforms.set(element, transform);
  element.style.transform = transform;
}
