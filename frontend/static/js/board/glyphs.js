/** Ranks and suits as outlines, so that cards look the same whatever fonts a device has. */

/** Filled shapes in a box from -50 to 50. @type {Record<string, string>} */
const SUIT_SHAPES = {
  C: "M0-49a23 23 0 0 1 17 38.5a23 23 0 1 1-11.5 35C7 37 11 44 19 49h-38C-11 44-7 37-5.5 24.5a23 23 0 1 1-11.5-35A23 23 0 0 1 0-49z",
  D: "M0-51Q18-22 41 0Q18 22 0 51Q-18 22-41 0Q-18-22 0-51z",
  H: "M0 49C-13 26-47 7-47-20c0-16 11-26 24-26C-12-46-3-39 0-27C3-39 12-46 23-46c13 0 24 10 24 26C47 7 13 26 0 49z",
  S: "M0-51C13-28 45-13 45 11c0 14-10 22-21 22C16 33 9 29 5 23C6 36 10 44 18 49h-36C-10 44-6 36-5 23C-9 29-16 33-24 33c-11 0-21-8-21-22C-45-13-13-28 0-51z",
};

/** Pen strokes 20 high, and 13 wide but for the ten. @type {Record<string, string>} */
const RANK_STROKES = {
  A: "M-.5 20L6.5 0l7 20M2 14h9",
  2: "M.7 5C1-1.8 12.3-1.8 12.3 5.4C12.3 10.5 3 14 .5 20H13",
  3: "M1 0h11L5.5 8C15.5 7.5 14.5 20.2 6.2 20.2Q2 20.2.3 17",
  4: "M10 20V0L-.5 14.5H14",
  5: "M11.8 0H2.3L1.3 9.2C6 5.5 12.8 7.5 12.8 13.6C12.8 21 3.5 22 .5 17.3",
  6: "M10.5.3C4-1 .3 4.5.3 13.5a6.2 6.6 0 1 0 0-.1",
  7: "M.3 0h12.4Q6 9 4.5 20",
  8: "M6.5 9a5.2 4.6 0 1 1 .01 0a6.2 5.6 0 1 1-.01 0",
  9: "M2.5 19.7C9 21 12.7 15.5 12.7 6.5a6.2 6.6 0 1 0 0 .1",
  T: "M-.5 2.5L2.5 0v20M9.5 6a5 6.2 0 0 1 10 0v8a5 6.2 0 0 1-10 0z",
  J: "M5.5 0H11v14.5c0 7.5-10.5 7.5-10.5.5",
  Q: "M0 7a7 7.2 0 0 1 14 0v6a7 7.2 0 0 1-14 0zM8 14.5l7.5 6.5",
  K: "M1 0v20M12.5 0L1.3 12.5M5.5 8.3L13.3 20",
};

const PEN = 3.7;
const BOLD_PEN = 4;

/**
 * A suit's symbol, centred on a point. A negative size turns it upside down.
 * @type {(suit: string, x: number, y: number, size: number, fill?: string) => string}
 */
export const pip = (suit, x, y, size, fill = "currentColor") =>
  `<path d="${SUIT_SHAPES[suit]}" ${placed(x, y, size / 100)} fill="${fill}"/>`;

/**
 * A rank's letter or number, from its top left corner.
 * @type {(rank: string, x: number, y: number, height: number) => string}
 */
export const rankGlyph = (rank, x, y, height) => stroked(rank, placed(x, y, height / 20), PEN);

/**
 * A rank in heavy type, whose ink fills a box.
 * @type {(rank: string, x: number, y: number, height: number, width: number) => string}
 */
export function boldRank(rank, x, y, height, width) {
  const down = height / (20 + BOLD_PEN);
  const across = width / ((rank === "T" ? 20 : 16) + BOLD_PEN);
  const corner = `${x + (across * (BOLD_PEN + 1)) / 2} ${y + (down * BOLD_PEN) / 2}`;
  return stroked(rank, `transform="translate(${corner}) scale(${across} ${down})"`, BOLD_PEN);
}

/** @type {(rank: string, transform: string, pen: number) => string} */
const stroked = (rank, transform, pen) =>
  `<path d="${RANK_STROKES[rank]}" ${transform} fill="none" stroke="currentColor"
     stroke-width="${pen}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** @type {(x: number, y: number, scale: number) => string} */
const placed = (x, y, scale) => `transform="translate(${x} ${y}) scale(${scale})"`;
