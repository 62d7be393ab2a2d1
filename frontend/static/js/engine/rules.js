/** @import { Rules } from "api" */
/** @import { Card } from "./cards.js" */
import { isRed, KING, RANKS, rankOf, suitOf } from "./cards.js";

/** @param {number} steps */
const aroundSuit = (steps) => ((steps % KING) + KING) % KING;

/**
 * Every card in the game, as ordered decks.
 * @param {Rules} rules
 * @returns {Card[]}
 */
export function pack(rules) {
  const deck = [...RANKS].flatMap((rank) => [...rules.suits].map((suit) => rank + suit));
  return Array(rules.decks).fill(deck).flat();
}

/** @param {Rules} rules */
export const packSize = (rules) => KING * rules.suits.length * rules.decks;

/**
 * The suit of each foundation, in board order.
 * @param {Rules} rules
 */
export function foundationSuits(rules) {
  return [...rules.suits].flatMap((suit) => [...suit.repeat(rules.decks / rules.laps)]);
}

/**
 * How many cards of one lap lie under `rank` on a foundation that starts at `base`.
 * @type {(rank: number, base: number, rules: Rules) => number}
 */
export const heightOf = (rank, base, rules) =>
  aroundSuit(rules.inverted ? base - rank : rank - base);

/**
 * The rank that a foundation of `height` cards takes next.
 * @type {(height: number, base: number, rules: Rules) => number}
 */
export const rankAt = (height, base, rules) =>
  aroundSuit(base - 1 + (rules.inverted ? -height : height)) + 1;

/** @type {(card: Card, under: Card, rules: Rules) => boolean} */
export const ranksFollow = (card, under, rules) => {
  const gap = (rankOf(under) - rankOf(card)) * (rules.inverted ? -1 : 1);
  return (rules.chosen_base ? aroundSuit(gap) : gap) === 1;
};

/** @type {(card: Card, under: Card, rules: Rules) => boolean} */
export const suitsFollow = (card, under, rules) => {
  switch (rules.build) {
    case "alternate_colours":
      return isRed(card) !== isRed(under);
    case "same_suit":
      return suitOf(card) === suitOf(under);
    case "other_suit":
      return suitOf(card) !== suitOf(under);
    case "any_suit":
      return true;
  }
};

/**
 * Whether `card` may be placed on `under` in a column.
 * @type {(card: Card, under: Card, rules: Rules) => boolean}
 */
export const stacks = (card, under, rules) =>
  ranksFollow(card, under, rules) && suitsFollow(card, under, rules);
