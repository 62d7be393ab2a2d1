/** @typedef {string} Card Rank then suit: `AC`, `TD`, `KS`. */

export const RANKS = "A23456789TJQK";
export const ACE = 1;
export const KING = 13;

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Card} card */
export const suitOf = (card) => card[1];

/** @param {Card} card */
export const isRed = (card) => "DH".includes(suitOf(card));

/** @type {(rank: number, suit: string) => Card} */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;
