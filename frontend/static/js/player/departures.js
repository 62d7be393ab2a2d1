/** What became of players who left, as frontend/departures.py tells it in cookies. */

import { load, saveEntry } from "../storage.js";
import { clear, handOver, shelfOf } from "./shelves.js";

const NOTE = /(?:^|; )(freecell_left_(\d+))=(\w+)/g;

/** Kept, since a tab that was left open may still write. @returns {Record<string, number | "deleted">} */
const fates = () => load("departed", {});

/**
 * Whose a player's values now are: a merged guest's are the account's.
 * @template {number | null} Id
 * @param {Id} id
 * @returns {Id | number | "deleted"}
 */
export function heirOf(id) {
  const fate = fates()[String(id)];
  return typeof fate === "number" ? heirOf(fate) : (fate ?? id);
}

/** @returns {number[]} Who has signed out, been merged or been deleted since the last call. */
export function takeDepartures() {
  const left = [...document.cookie.matchAll(NOTE)].map(([, cookie, id, fate]) => {
    if (fate !== "out") saveEntry("departed", id, fate === "deleted" ? fate : Number(fate));
    // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP pages have no Cookie Store.
    document.cookie = `${cookie}=; path=/; max-age=0`;
    return Number(id);
  });
  for (const id of Object.keys(fates()).map(Number)) {
    const heir = heirOf(id);
    if (heir === "deleted") clear(shelfOf(id));
    else handOver(shelfOf(id), shelfOf(heir));
  }
  return left;
}
