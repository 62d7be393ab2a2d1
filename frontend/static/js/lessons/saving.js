/** Tells the server that a lesson is finished, which makes the learner a guest if need be. */

import { ensurePlayer } from "../player/identity.js";
import { ApiError, post } from "../rest.js";
import { hush, tell } from "../table/messages.js";

const RETRY_MS = 10_000;

/**
 * Settles after the first try. If that failed, it goes on trying while the page is open.
 * @param {string} slug
 */
export async function saveFinished(slug, isRetry = false) {
  try {
    await ensurePlayer();
    await post(`/lessons/${slug}/finish`);
    if (isRetry) hush();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!isRetry) tell(`This lesson is not saved yet. ${error.message}`, { stay: true });
    if (error.isPassing) anotherChance().then(() => saveFinished(slug, true));
  }
}

const anotherChance = () =>
  new Promise((resolve) => {
    setTimeout(resolve, RETRY_MS);
    addEventListener("online", resolve, { once: true });
  });
