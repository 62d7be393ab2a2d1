/** Actions that the server has yet to acknowledge, kept through a reload or a closed tab. */

import { load, saveEntry } from "../storage.js";
import { ApiError, post } from "./api.js";

/** @typedef {{seq: number, actions: string[]}} Batch `seq` numbers the first action. */

/** @returns {Record<string, Batch | undefined>} By game. */
export const unsent = () => load("outbox", {});

/**
 * @param {string} id
 * @param {Batch} batch
 */
export function keepUnsent(id, batch) {
  saveEntry("outbox", id, batch.actions.length ? batch : undefined);
}

/**
 * Posts a game's batch, even from a page that is closing. Resending is harmless.
 * @param {string} id
 */
export async function deliver(id) {
  const batch = unsent()[id];
  if (!batch) return;
  try {
    await post(`/games/${id}/actions`, batch, { keepalive: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isPassing && error.code !== "not_your_game") return;
  }
  if (JSON.stringify(unsent()[id]) === JSON.stringify(batch)) saveEntry("outbox", id, undefined);
}
