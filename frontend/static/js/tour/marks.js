/** Reads a tour's map, which has a character for each deal. */

import { counted } from "../format.js";

/** The words for each mark. A later one takes the place of an earlier, never the reverse. */
export const MARKS = {
  ".": "Unplayed",
  l: "Lost",
  x: "Impossible",
  s: "Won offline, sent in or carried on",
  w: "Won",
};
/** @typedef {keyof typeof MARKS} Mark */

const PRECEDENCE = Object.keys(MARKS);

/** @type {(map: string, deal: number) => Mark} */
export const markOf = (map, deal) => /** @type {Mark} */ (map[deal - 1]);

/** @type {(map: string, deal: number, mark: Mark) => string} */
export function withMark(map, deal, mark) {
  const isNews = PRECEDENCE.indexOf(mark) > PRECEDENCE.indexOf(markOf(map, deal));
  return isNews && deal <= map.length ? map.slice(0, deal - 1) + mark + map.slice(deal) : map;
}

/** @type {(map: string, ...marks: Mark[]) => number} */
export const countOf = (map, ...marks) =>
  marks.reduce((count, mark) => count + map.split(mark).length - 1, 0);

/** @param {string} map */
export const wonIn = (map) => countOf(map, "w", "s");

/** The first deal from this one on that is still to win. @type {(map: string, deal: number) => number | null} */
export function firstToWin(map, deal) {
  const further = map.slice(deal - 1).search(/[.l]/);
  return further < 0 ? null : deal + further;
}

/** The nearest that is not impossible. @type {(map: string, deal: number, step: 1 | -1) => number | null} */
export function neighbour(map, deal, step) {
  let found = deal + step;
  while (markOf(map, found) === "x") found += step;
  return markOf(map, found) ? found : null;
}

/** @param {string} map */
export const progressInWords = (map) => `${counted(wonIn(map), "deal")} won`;

/** @param {number} deal */
export const dealLabel = (deal) => `deal ${deal.toLocaleString("en")}`;
