/** The map: all 32,000 deals as dots, a thousand to a tile, and one hundred as links. */

/** @import { Rules } from "api" */
/** @import { Progress } from "./progress.js" */
import { byId, make, setText } from "../dom.js";
import { LAST_TOUR_DEAL } from "../engine/deals.js";
import { drawn } from "../svg.js";
import { countOf, MARKS, markOf, wonIn } from "./marks.js";
import { dealAddress } from "./progress.js";

export const PAGE = 100;
const TILE = 1000;
const TILE_WIDTH = 50;

/** The first deal of the group of that size which holds this one. @type {(deal: number, size: number) => number} */
export const firstOf = (deal, size) => deal - ((deal - 1) % size);

/** @type {(first: number, size: number) => string} */
const span = (first, size) =>
  `${first.toLocaleString("en")} to ${(first + size - 1).toLocaleString("en")}`;

/** @type {(first: number, count: number, step: number) => number[]} */
const numbers = (first, count, step) => Array.from({ length: count }, (_, at) => first + at * step);

export class TourMap {
  #rules;
  #tiles;
  #hundreds = byId("hundred", HTMLSelectElement);
  #deals = byId("deals");
  /** The first deal of the hundred that is on show. */
  #first = 0;

  /**
   * @param {Rules} rules
   * @param {(first: number) => void} turnTo
   */
  constructor(rules, turnTo) {
    this.#rules = rules;
    this.#tiles = numbers(1, LAST_TOUR_DEAL / TILE, TILE).map((first) => {
      const tile = make("button", { type: "button" });
      tile.onclick = () => {
        turnTo(first);
        byId("close-up").scrollIntoView({ block: "nearest" });
      };
      return { first, tile, shown: { marks: "" } };
    });
    byId("thousands").append(...this.#tiles.map(({ tile }) => tile));
    const firsts = numbers(1, LAST_TOUR_DEAL / PAGE, PAGE);
    this.#hundreds.append(...firsts.map((first) => new Option(span(first, PAGE), String(first))));
    this.#hundreds.onchange = () => turnTo(Number(this.#hundreds.value));
    byId("earlier").onclick = () => turnTo(Math.max(this.#first - PAGE, 1));
    byId("later").onclick = () => turnTo(Math.min(this.#first + PAGE, LAST_TOUR_DEAL));
    this.#deals.append(...numbers(0, PAGE, 1).map(() => make("li", {}, make("a"))));
    this.#deals.onkeydown = (event) => this.#moveFocus(event);
  }

  /** @type {(tour: Progress, first: number) => void} */
  show(tour, first) {
    this.#first = first;
    this.#hundreds.value = String(first);
    byId("earlier").ariaDisabled = String(first === 1);
    byId("later").ariaDisabled = String(first + PAGE > LAST_TOUR_DEAL);
    this.#showTiles(tour.map);
    this.#showDeals(tour);
  }

  /** @param {string} map */
  #showTiles(map) {
    for (const { first, tile, shown } of this.#tiles) {
      tile.ariaPressed = String(first === firstOf(this.#first, TILE));
      const marks = map.slice(first - 1, first - 1 + TILE);
      if (marks === shown.marks) continue;
      shown.marks = marks;
      tile.title = `Deals ${span(first, TILE)}: ${wonIn(marks)} won, ${countOf(marks, "l")} lost`;
      tile.ariaLabel = tile.title;
      tile.replaceChildren(dots(marks), first.toLocaleString("en"));
    }
  }

  /** The links are kept, and so is the focus. @param {Progress} tour */
  #showDeals({ map, bookmark }) {
    const links = [...this.#deals.querySelectorAll("a")];
    const stop =
      links.find((link) => link === document.activeElement) ??
      links[(bookmark ?? 0) - this.#first] ??
      links[0];
    for (const [at, link] of links.entries()) {
      const deal = this.#first + at;
      const mark = markOf(map, deal);
      setText(link, deal);
      link.href = dealAddress(this.#rules, deal);
      link.title = `Deal ${deal}: ${MARKS[mark].toLowerCase()}${deal === bookmark ? ", your bookmark" : ""}`;
      link.ariaLabel = link.title;
      link.ariaCurrent = deal === bookmark ? "true" : null;
      link.tabIndex = link === stop ? 0 : -1;
      link.dataset.mark = mark;
    }
  }

  /** The hundred are one tab stop. @param {KeyboardEvent} event */
  #moveFocus(event) {
    const links = [...this.#deals.querySelectorAll("a")];
    const across = getComputedStyle(this.#deals).gridTemplateColumns.split(" ").length;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    const from = links.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
    const to = links[from + steps[event.key]];
    if (!to || event.altKey) return;
    event.preventDefault();
    links[from].tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  }
}

/** A path for each mark, with a stroke for each stretch of it. @param {string} marks */
function dots(marks) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (let row = 0; row * TILE_WIDTH < marks.length; row++) {
    const line = marks.slice(row * TILE_WIDTH, (row + 1) * TILE_WIDTH);
    for (const { 0: stretch, 1: mark, index } of line.matchAll(/([^.])\1*/g)) {
      paths[mark] = `${paths[mark] ?? ""}M${index} ${row + 0.5}h${stretch.length}`;
    }
  }
  const picture = drawn("svg", {
    viewBox: `0 0 ${TILE_WIDTH} ${TILE / TILE_WIDTH}`,
    "aria-hidden": "true",
  });
  picture.append(
    ...Object.entries(paths).map(([mark, d]) => drawn("path", { d, "data-mark": mark })),
  );
  return picture;
}
