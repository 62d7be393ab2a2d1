/**
 * Values that release 0.1 stored under no player. They are taken to be from whoever played the last
 * game, and each unsent batch from whoever plays its game.
 */

import { ApiError, get } from "../rest.js";
import { load, remove, save, saveEntry } from "../storage.js";
import { handOver, shelfOf } from "./shelves.js";

export const UNOWNED = "";

/** @param {string} game */
const shelfOfGame = (game) => `game:${game}:`;

/** By game, the players who turned out not to own it. @returns {Record<string, number[]>} */
const unclaimed = () => load("unclaimed", {});

/** @param {string} game */
function setAside(game) {
  saveEntry("unclaimed", game, []);
  return shelfOfGame(game);
}

/**
 * Gives the visitor what is plainly theirs, and sets the rest aside to be claimed.
 * @param {{id: number | null, username: string | null}} visitor
 */
export function sortUnowned({ id, username }) {
  const last = load(
    "last-game",
    /** @type {{game: {id: string, username: string}} | null} */ (null),
  );
  const isOwn = !last || last.game.username === username;
  for (const [game, batch] of Object.entries(load("outbox", {}))) {
    if (isOwn && game === last?.game.id) continue;
    if (save(`${setAside(game)}outbox`, { [game]: batch })) saveEntry("outbox", game, undefined);
  }
  if (!isOwn) remove("last-game");
  handOver(UNOWNED, isOwn ? shelfOf(id) : setAside(last.game.id));
}

/**
 * Asks the server, once for each player, whether what was set aside is theirs.
 * @param {{id: number | null, username: string | null}} visitor
 */
export async function claimUnowned({ id, username }) {
  if (id === null) return;
  for (const [game, others] of Object.entries(unclaimed())) {
    if (others.includes(id)) continue;
    let isOwn = false;
    try {
      isOwn = (await get(`/games/${game}`)).username === username;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isPassing) continue;
    }
    if (isOwn) handOver(shelfOfGame(game), shelfOf(id));
    saveEntry("unclaimed", game, isOwn ? undefined : [...others, id]);
  }
}
