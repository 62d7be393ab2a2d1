/** Numbered deals, the same as those of Microsoft FreeCell and FreeCell Pro. */

/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Rules } from "api" */
import { ACE, cardOf } from "./cards.js";
import { EngineError } from "./errors.js";
import { foundationSuits, pack } from "./rules.js";

export const LAST_DEAL = 2 ** 33 - 1;

/**
 * @param {number} number
 * @param {Rules} rules
 * @returns {Board}
 */
export function dealBoard(number, rules) {
  if (!Number.isInteger(number) || number < 1 || number > LAST_DEAL) {
    throw new EngineError(
      "deal_out_of_range",
      `Deal numbers run from 1 to ${LAST_DEAL.toLocaleString("en")}.`,
    );
  }
  const foundations = foundationSuits(rules).map((suit) =>
    rules.laps > 1 ? [cardOf(ACE, suit)] : [],
  );
  const undealt = pack(rules);
  for (const card of foundations.flat()) undealt.splice(undealt.indexOf(card), 1);

  const cards = shuffled(undealt, number);
  const inCells = cards.splice(cards.length - rules.filled_cells.length);
  return {
    columns: Array.from({ length: rules.columns }, (_, slot) =>
      cards.filter((_, index) => index % rules.columns === slot),
    ),
    cells: Array.from(
      { length: rules.cells },
      (_, slot) => inCells[rules.filled_cells.indexOf(slot)] ?? null,
    ),
    foundations,
  };
}

/**
 * Microsoft's generator, with FreeCell Pro's two extensions past 2^31.
 * @param {Card[]} undealt
 * @param {number} number
 */
function shuffled(undealt, number) {
  const dealt = [];
  let state = number % 2 ** 32;
  for (let left = undealt.length; left > 0; left--) {
    state = (214013 * state + 2531011) % 2 ** 32;
    const high = state >>> 16;
    let draw = high + 1;
    if (number < 2 ** 31) draw = high & 0x7fff;
    else if (number < 2 ** 32) draw = high | 0x8000;
    dealt.push(undealt[draw % left]);
    undealt[draw % left] = undealt[left - 1];
  }
  return dealt;
}

/** The tour has the deals of the first Microsoft FreeCell. */
export const LAST_TOUR_DEAL = 32_000;
