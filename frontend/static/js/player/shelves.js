/** Each player's values lie on a shelf of their own: a prefix to their keys in storage. */

import { keys, load, remove, save } from "../storage.js";

/** @typedef {{time_ms: number | null, moves: number}} Best */

/** Copies of what the server has. They go as soon as their player does. */
export const COPIES = ["last-game", "lit-game", "tours", "puzzle-line"];

/** @type {(own: object, given: object) => object} */
const joined = (own, given) => ({ ...given, ...own });

/** How records add up when two shelves become one. @type {Record<string, (own: any, given: any) => object>} */
const JOINS = {
  outbox: (own, given) => ({ ...own, ...given }),
  wins: joined,
  bookmarks: joined,
  "offline-turns": joined,
  bests(own, given) {
    const both = Object.keys(given).map((key) => [key, bestOf(given[key], own[key])]);
    return { ...own, ...Object.fromEntries(both) };
  },
};

export const NAMES = [...COPIES, ...Object.keys(JOINS), "local-game"];

/** @param {number | null} id Null for a visitor who is nobody yet. */
export const shelfOf = (id) => `player:${id ?? "nobody"}:`;

/** @type {(one: Best, other: Best | undefined) => Best} */
export function bestOf(one, other = one) {
  const times = [one.time_ms, other.time_ms].filter((time) => time !== null);
  return {
    time_ms: times.length ? Math.min(...times) : null,
    moves: Math.min(one.moves, other.moves),
  };
}

/**
 * Moves one shelf's values to another. An unfinished game displaces none: it waits its turn.
 * @param {string} from
 * @param {string} to
 */
export function handOver(from, to) {
  for (const name of NAMES) {
    const given = load(from + name, null);
    const own = load(to + name, null);
    if (given && own && name === "local-game") continue;
    const value = own && given && name in JOINS ? JOINS[name](own, given) : given;
    if (!value || save(to + name, value)) remove(from + name);
  }
}

/** @param {string} shelf */
export function clear(shelf) {
  for (const name of NAMES) remove(shelf + name);
}

/** @param {string} shelf */
export function dropCopiesExceptOn(shelf) {
  for (const key of keys()) {
    const isCopy = COPIES.some((name) => key.endsWith(`:${name}`));
    if (isCopy && !key.startsWith(shelf)) remove(key);
  }
}
