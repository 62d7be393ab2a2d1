/** Storage for the page's player. */

import { load, save, saveEntry } from "../storage.js";
import { heirOf } from "./departures.js";
import { ownerIsHere, pageOwner } from "./identity.js";
import { COPIES, shelfOf } from "./shelves.js";
import { UNOWNED } from "./unowned.js";

/**
 * Null where nothing may be kept: a page saves as it closes, which may be after its player has gone.
 * @param {string} name
 */
function keyOf(name) {
  const owner = pageOwner();
  if (owner === undefined) return UNOWNED + name;
  if (COPIES.includes(name) && !(owner && ownerIsHere())) return null;
  const heir = heirOf(owner);
  return heir === "deleted" ? null : shelfOf(heir) + name;
}

/** @type {typeof load} */
export function loadOwn(name, fallback) {
  const key = keyOf(name);
  return key ? load(key, fallback) : fallback;
}

/** @type {(name: string, value: unknown) => void} */
export function saveOwn(name, value) {
  const key = keyOf(name);
  if (key) save(key, value);
}

/** @type {typeof saveEntry} */
export function saveOwnEntry(name, entry, value) {
  const key = keyOf(name);
  if (key) saveEntry(key, entry, value);
}
