/** Deals proven winnable ahead of time, for games with no server. */

import { loadOwn, saveOwnEntry } from "../player/own.js";
/** @import { Rules } from "api" */
import { unreachable } from "../rest.js";

/**
 * The next deal of the batch. None comes round again until all have been dealt.
 * @param {Rules} rules
 */
export async function nextDeal({ key }) {
  const response = await fetch(new URL("deals.json", import.meta.url)).catch(() => null);
  if (!response?.ok) throw unreachable();
  /** @type {number[]} */
  const batch = (await response.json())[key];
  const turns = loadOwn("offline-turns", /** @type {Record<string, number>} */ ({}));
  const turn = turns[key] ?? Math.floor(Math.random() * batch.length);
  saveOwnEntry("offline-turns", key, turn + 1);
  return batch[turn % batch.length];
}
