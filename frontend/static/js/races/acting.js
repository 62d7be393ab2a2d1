/** What the pages of races share: acting as a player, and saying why that failed. */

import { byId, setText } from "../dom.js";
import { ApiError, newKey, post } from "../net/api.js";

/**
 * Runs an action with the visitor made a guest if need be. A refusal goes in the page's #problem.
 * @param {() => Promise<unknown>} action
 */
export async function asPlayer(action) {
  setText(byId("problem"), "");
  try {
    const { username } = await post("/auth/session");
    setText(byId("account-name"), username);
    byId("account", HTMLAnchorElement).href = "/account";
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(byId("problem"), error.message);
  }
}

// One for the page, so that a double click starts one game.
let key = newKey();
addEventListener("pageshow", () => {
  key = newKey();
});

/** @param {{difficulty?: string, game?: string}} wanted */
export async function raceGhosts(wanted) {
  const game = await post("/ghost-races", wanted, { key });
  location.assign(`/games/${game.id}`);
}
