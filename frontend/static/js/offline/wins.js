/** Offline wins, held until the server has them. The game's id is the Idempotency-Key. */

import { ApiError, post } from "../net/api.js";
import { load, saveEntry } from "../storage.js";

/** @returns {Record<string, object>} */
export const waitingWins = () => load("wins", {});

/**
 * @param {string} key
 * @param {object} submission
 */
export function queueWin(key, submission) {
  saveEntry("wins", key, submission);
  dispatchEvent(new Event("winqueued"));
}

export async function submitWins() {
  for (const [key, submission] of Object.entries(waitingWins())) {
    try {
      await post("/auth/session");
      await post("/submissions", submission, { key });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isPassing) return;
    }
    saveEntry("wins", key, undefined);
    dispatchEvent(new Event("winsubmitted"));
  }
}
