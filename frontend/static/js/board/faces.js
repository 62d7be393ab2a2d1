/** Card faces, 100 wide. Rank and suit stand side by side in the top strip. */

/** @import { Card } from "../engine/cards.js" */
/** @import { Shape } from "./shapes.js" */
import { rankOf } from "../engine/cards.js";
import { settings } from "../settings.js";
import { isCourt, portrait } from "./courts.js";
import { boldRank, pip, rankGlyph } from "./glyphs.js";
import { CLASSIC } from "./shapes.js";

/** For each rank from two, the rows of its side pips and of its middle ones, from 0 to 1. */
const PIP_ROWS = [
  { sides: [], middle: [0, 1] },
  { sides: [], middle: [0, 0.5, 1] },
  { sides: [0, 1], middle: [] },
  { sides: [0, 1], middle: [0.5] },
  { sides: [0, 0.5, 1], middle: [] },
  { sides: [0, 0.5, 1], middle: [0.25] },
  { sides: [0, 0.5, 1], middle: [0.25, 0.75] },
  { sides: [0, 1 / 3, 2 / 3, 1], middle: [0.5] },
  { sides: [0, 1 / 3, 2 / 3, 1], middle: [1 / 6, 5 / 6] },
];

/** @type {Record<string, string>} */
const INKS = { C: "#1b1c26", D: "#cc1f2d", H: "#cc1f2d", S: "#1b1c26" };
/**
 * Four colours are two warm and two dark, so that the colour rule can still be seen.
 * @type {Record<string, string>}
 */
const OWN_INKS = { C: "#0a5c3c", D: "#dd6400" };

/** @param {Card} card */
export const inkOf = ([, suit]) => (settings.fourColours && OWN_INKS[suit]) || INKS[suit];

/**
 * A face as a CSS image. That is one thing to the browser, not dozens to go through at every move.
 * @param {Card} card
 * @param {Shape} shape
 */
export function cardFace(card, shape) {
  const drawing = shape === CLASSIC ? classicFace(card) : largeFace(card, shape);
  const face = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 ${heightOf(shape)}"
    color="${inkOf(card)}">${drawing}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(face)}")`;
}

/** @param {Shape} shape */
const heightOf = ({ height }) => Math.round(100 * height);

/**
 * The rank and suit fill the strip, above a portrait or one large pip.
 * @type {(card: Card, shape: Shape) => string}
 */
function largeFace([rank, suit], shape) {
  const [strip, top, bottom] = [100 * shape.strip, 100 * shape.spread, heightOf(shape) - 7];
  const ink = 0.84 * strip;
  const middle = 0.51 * strip;
  const suitSize = Math.min(ink, 42);
  // The suit stays close to its rank, so that it is not read with the next column's.
  const rankWidth = Math.min((rank === "T" ? 1.15 : 0.9) * ink, 89 - suitSize);
  const index =
    boldRank(rank, 5, middle - ink / 2, ink, rankWidth) +
    pip(suit, 7 + rankWidth + suitSize / 2, middle, suitSize);
  if (isCourt(rank)) return index + portrait(rank, suit, top + 1, bottom);
  return index + pip(suit, 50, (top + bottom) / 2, Math.min(70, 0.85 * (bottom - top)));
}

/** @param {Card} card */
function classicFace(card) {
  const [rank, suit] = card;
  const index = rankGlyph(rank, 9.5, 6.5, 16) + pip(suit, rank === "T" ? 39 : 34.5, 14.5, 19);
  if (isCourt(rank)) return index + portrait(rank, suit, 29, 133);
  return index + (rank === "A" ? medallion(suit) : pips(rankOf(card), suit));
}

/**
 * What an empty foundation shows: its suit, under the rank that starts it if that is known.
 * @param {string} suit
 * @param {string | undefined} rank
 */
export const foundationFace = (suit, rank) =>
  `<svg viewBox="0 0 100 140" aria-hidden="true">
     ${rank ? rankGlyph(rank, 37, 20, 40) + pip(suit, 50, 97, 50) : pip(suit, 50, 70, 46)}
   </svg>`;

/** @param {string} suit */
const medallion = (suit) =>
  `<g fill="none" stroke="#c9973a" stroke-linecap="round">
     <circle cx="50" cy="78" r="34" stroke-width=".9"/>
     <circle cx="50" cy="78" r="38" stroke-width="2" pathLength="48" stroke-dasharray="0 1"/>
   </g>${pip(suit, 50, suit === "H" ? 80 : 77, 46)}`;

/** @type {(rank: number, suit: string) => string} */
function pips(rank, suit) {
  const { sides, middle } = PIP_ROWS[rank - 2];
  const size = rank > 8 ? 22 : 25;
  /** @type {(x: number, row: number) => string} */
  const at = (x, row) => pip(suit, x, 46 + 72 * row, row > 0.5 ? -size : size);
  return [
    ...sides.map((row) => at(26, row) + at(74, row)),
    ...middle.map((row) => at(50, row)),
  ].join("");
}
