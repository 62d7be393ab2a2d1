/** Small facts about a game, which several parts of the table show. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Game } from "../net/types.js" */
import { MAX_HINTS } from "../engine/state.js";

const MODE_NAMES = { daily: "Daily race", race: "Race", solo: "Solo", practice: "Practice" };

/** Whether others play the same deal against the same clock. @param {Game} game */
export const isRace = ({ mode }) => mode === "daily" || mode === "race";

/** @param {Session} session */
export const hintsLeft = ({ game, state }) =>
  Math.min(game.hints_left, MAX_HINTS - (state?.hints ?? 0));

/** @param {Rules} rules */
export const rulesName = ({ name, difficulty }) =>
  difficulty ? `${difficulty[0].toUpperCase()}${difficulty.slice(1)} ${name}` : name;

/** The mode, and the deal if it may be told. @param {Game} game */
export function dealName({ mode, deal, day }) {
  const date = new Date(day).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
  const detail = mode === "daily" ? date : deal && `#${deal}`;
  return detail ? `${MODE_NAMES[mode]} · ${detail}` : MODE_NAMES[mode];
}
