/** The proportions that a card can have. */

/**
 * @typedef {object} Shape In card widths.
 * @property {number} height
 * @property {number} strip The top of the face, which holds the rank and suit and is never covered.
 * @property {number} spread The most that a buried card shows, in a column with room to spare.
 */

/** A card from a real pack: a small index, and a pip for each of its rank. @type {Shape} */
export const CLASSIC = { height: 1.4, strip: 0.27, spread: 0.33 };

/** Large print in a real card's proportions. @type {Shape} */
export const LARGE = { height: 1.4, strip: 0.48, spread: 0.62 };

/** Large print, from a phone held upright to a wide, low window. @type {Shape[]} */
export const TALL_TO_SQUAT = [
  { height: 1.9, strip: 0.68, spread: 1 },
  { height: 1.7, strip: 0.66, spread: 0.88 },
  { height: 1.55, strip: 0.6, spread: 0.78 },
  { height: 1.45, strip: 0.54, spread: 0.7 },
  LARGE,
  { height: 1.25, strip: 0.46, spread: 0.55 },
  { height: 1.2, strip: 0.42, spread: 0.51 },
  { height: 1.2, strip: 0.38, spread: 0.48 },
];
