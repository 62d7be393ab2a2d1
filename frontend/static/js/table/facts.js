/** Small facts about a game, which several parts of the table show. */

/** @import { Game, Rules } from "api" */
/** @import { Session } from "../net/session.js" */
import { MAX_HINTS } from "../engine/state.js";
import { capitalised } from "../format.js";

/** @param {Session} session */
export const hintsLeft = ({ game, state }) =>
  Math.min(game.hints_left, MAX_HINTS - (state?.hints ?? 0));

/** @param {Rules} rules */
export const rulesName = ({ name, difficulty }) =>
  difficulty ? `${capitalised(difficulty)} ${name}` : name;

/** The way of playing, and the deal if it may be told. @param {Game} game */
export function dealName({ terms, deal, day }) {
  const date = new Date(day).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
  const detail = terms.counts === "daily" ? date : deal && `#${deal}`;
  return detail ? `${capitalised(terms.name)} · ${detail}` : capitalised(terms.name);
}

/** Empty while it is unknown or withheld. @param {Game} game */
export const gradeName = ({ grade }) => (grade ? `Grade ${grade}` : "");
