/** What the pages of races share: acting as a player, and saying why that failed. */

import { byId, setText } from "../dom.js";
import { deliverAll } from "../net/outbox.js";
import { ensurePlayer } from "../player/identity.js";
import { ApiError, newKey, post } from "../rest.js";

/** One after another, so that a double click by nobody makes one guest. */
let latest = Promise.resolve();

/**
 * Runs an action with the visitor made a guest if need be. A refusal goes in the page's #problem.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<boolean>} Whether it was done.
 */
export function asPlayer(action) {
  const done = latest.then(async () => {
    setText(byId("problem"), "");
    try {
      await ensurePlayer();
      // Leaving a room resigns its race.
      await deliverAll();
      await action();
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setText(byId("problem"), error.message);
      return false;
    }
  });
  latest = done.then(
    () => {},
    () => {},
  );
  return done;
}

// One for the page, so that a double click makes one game or room.
let key = newKey();
addEventListener("pageshow", () => {
  key = newKey();
});

/** @param {{difficulty?: string, game?: string}} wanted */
export async function raceGhosts(wanted) {
  const game = await post("/ghost-races", wanted, { key });
  location.assign(`/games/${game.id}`);
}

/** @param {object} settings */
export async function openRoom(settings) {
  const room = await post("/rooms", settings, { key });
  location.assign(`/rooms/${room.code}`);
}
