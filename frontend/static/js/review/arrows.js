/** Draws moves on the board: their cards tinted, and an arrow to where they land. */

/** @import { BoardView } from "../board/view.js" */
/** @import { Move } from "../engine/moves.js" */
import { foundation } from "../board/layout.js";
import { pileAt } from "../engine/board.js";
import { foundationFor } from "../engine/foundations.js";
import { HOME } from "../engine/moves.js";
import { onSettingsChange } from "../settings.js";
import { drawn } from "../svg.js";

/** @typedef {{move: Move, kind: "good" | "bad"}} Arrow */

// How far an arrow bows, as a share of its length. The two kinds bow apart.
const BOW = { good: 0.16, bad: -0.16 };

export class Arrows {
  /** @type {Arrow[]} */
  #arrows = [];
  #layer = drawn("svg", { class: "arrows", "aria-hidden": "true" });
  #view;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
    view.element.append(this.#layer);
    new ResizeObserver(() => this.#draw()).observe(view.element);
    onSettingsChange(() => this.#draw());
  }

  /** @param {Arrow[]} arrows Each legal in the position on show. */
  show(arrows) {
    this.#arrows = arrows;
    this.#view.clearMarks();
    for (const { move, kind } of arrows) this.#view.markMove(move, kind);
    this.#draw();
  }

  #draw() {
    this.#layer.replaceChildren(...this.#arrows.map((arrow) => this.#shape(arrow)));
  }

  /** @param {Arrow} arrow */
  #shape({ move: { source, target, size }, kind }) {
    const { board, rules, layout } = this.#view;
    const lifted = pileAt(board, source);
    const from = this.#middle(source, lifted.length - size);
    const to =
      target === HOME
        ? this.#middle(foundation(foundationFor(lifted[lifted.length - 1], board, rules)), 0)
        : this.#middle(target, Math.max(0, pileAt(board, target).length - 1));
    const bend = {
      x: (from.x + to.x) / 2 + (to.y - from.y) * BOW[kind],
      y: (from.y + to.y) / 2 - (to.x - from.x) * BOW[kind],
    };
    const width = Math.max(4, layout.cardWidth * 0.08);
    const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
    // Stopping short keeps apart the heads of two arrows that aim at one pile.
    const gap = layout.cardWidth * 0.36;
    const end = `${to.x - gap * Math.cos(heading)} ${to.y - gap * Math.sin(heading)}`;
    return drawn(
      "g",
      { class: kind },
      drawn("path", {
        class: "shaft",
        d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end}`,
        "stroke-width": width,
      }),
      drawn("path", {
        d: "M-1.2 -1.9L2.2 0L-1.2 1.9z",
        transform: `translate(${end}) rotate(${(heading * 180) / Math.PI}) scale(${width})`,
      }),
    );
  }

  /** @type {(pile: string, index: number) => {x: number, y: number}} */
  #middle(pile, index) {
    const { x, y, scale } = this.#view.spotOf(pile, index);
    const { cardWidth, cardHeight } = this.#view.layout;
    return { x: x + (cardWidth * scale) / 2, y: y + (cardHeight * scale) / 2 };
  }
}
