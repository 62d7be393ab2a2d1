/** Moves of a tour's bookmark, held until the server has them. */

import { ensurePlayer } from "../player/identity.js";
import { loadOwn, saveOwnEntry } from "../player/own.js";
import { ApiError, post } from "../rest.js";

/** As `POST /tour/bookmark` takes it. @typedef {{deal: number, won_before?: boolean, only_forward?: boolean}} BookmarkMove */

/** By rule set, in the order that they were made. @returns {Record<string, BookmarkMove[] | undefined>} */
export const waitingBookmarks = () => loadOwn("bookmarks", {});

/** @type {(rulesKey: string, move: BookmarkMove) => void} */
export function queueBookmark(rulesKey, move) {
  saveOwnEntry("bookmarks", rulesKey, [...(waitingBookmarks()[rulesKey] ?? []), move]);
}

/** One round at a time, so that they arrive in order. */
let rounds = Promise.resolve();

/** Those that do not get through go on waiting. */
export function sendBookmarks() {
  rounds = rounds.then(async () => {
    for (const key of Object.keys(waitingBookmarks())) while (await sendFirst(key));
  });
  return rounds;
}

/** False if there was none, or the server could not take it yet. @param {string} key */
async function sendFirst(key) {
  const [move] = waitingBookmarks()[key] ?? [];
  if (!move) return false;
  try {
    await ensurePlayer();
    saveOwnEntry("tours", key, await post("/tour/bookmark", move));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isPassing) return false;
  }
  const rest = waitingBookmarks()[key] ?? [];
  // Another tab may have sent it too.
  if (JSON.stringify(rest[0]) === JSON.stringify(move)) rest.shift();
  saveOwnEntry("bookmarks", key, rest.length ? rest : undefined);
  return true;
}
