/** Wins that were played offline or came too late, held until the server has them. */

import { showBanner } from "../banner.js";
import { ensurePlayer } from "../player/identity.js";
import { loadOwn, saveOwnEntry } from "../player/own.js";
import { ApiError, post } from "../rest.js";

/** @returns {Record<string, object>} */
export const waitingWins = () => loadOwn("wins", {});

/**
 * @param {string} key The game's id, which is the Idempotency-Key.
 * @param {object} submission
 */
export function queueWin(key, submission) {
  saveOwnEntry("wins", key, submission);
  dispatchEvent(new Event("winqueued"));
}

/** Those whose deal is still being raced. The next page tries them again. @type {Set<string>} */
const guarded = new Set();

export async function submitWins() {
  for (const key of Object.keys(waitingWins())) {
    if (guarded.has(key)) continue;
    try {
      await ensurePlayer();
      const submission = waitingWins()[key];
      if (!submission) continue;
      await post("/submissions", submission, { key });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "guarded") {
        guarded.add(key);
        continue;
      }
      if (error.isPassing) return;
      showBanner(`The server refused a win that was waiting here. ${error.message}`);
    }
    saveOwnEntry("wins", key, undefined);
    dispatchEvent(new Event("winsubmitted"));
  }
}
