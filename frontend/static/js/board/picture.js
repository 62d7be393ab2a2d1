/** A small, still drawing of a position. */

/** @import { Board, Rules } from "api" */
import { make } from "../dom.js";
import { cardFace } from "./faces.js";
import { LARGE } from "./shapes.js";
import { foundationLabel, pileLabel } from "./words.js";

/**
 * @param {Board} board
 * @param {Rules} rules
 */
export function boardPicture({ columns, cells, foundations }, rules) {
  const held = cells.map((card, slot) => pile(`c${slot + 1}`, card ? [card] : []));
  const home = foundations.map((cards, slot) => {
    const suit = rules.suits[Math.floor((slot * rules.suits.length) / foundations.length)];
    return drawn(cards.slice(-1), foundationLabel(suit, cards));
  });
  const picture = make(
    "div",
    { className: "board-picture felt" },
    make("div", { className: "above" }, make("div", {}, ...held), make("div", {}, ...home)),
    make("div", {}, ...columns.map((cards, slot) => pile(`t${slot + 1}`, cards))),
  );
  picture.style.setProperty("--across", String(Math.max(columns.length, cells.length, 8)));
  return picture;
}

/** @type {(name: string, cards: string[]) => HTMLElement} */
const pile = (name, cards) => drawn(cards, pileLabel(name, cards));

/** @type {(cards: string[], label: string) => HTMLElement} */
function drawn(cards, label) {
  const faces = cards.map((card) => {
    const face = make("i");
    face.style.backgroundImage = cardFace(card, LARGE);
    return face;
  });
  const element = make("span", {}, ...faces);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}
