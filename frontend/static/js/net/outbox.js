/** Actions that the server has yet to acknowledge, kept through a reload or a closed tab. */

/** @import { Game } from "api" */
import { showBanner } from "../banner.js";
import { ownerIsHere, shelfIsReady, whoAmI } from "../player/identity.js";
import { loadOwn, saveOwnEntry } from "../player/own.js";
import { ApiError, get, newKey, post } from "../rest.js";
import { giveUpOn, rebase } from "./rebase.js";

/** @typedef {{seq: number, actions: string[]}} Batch `seq` numbers the first action. */

/** @returns {Record<string, Batch>} By key: a game's id, then a slash and the tab that played. */
const unsent = () => loadOwn("outbox", {});

/** @param {string} key */
const gameOf = (key) => key.split("/")[0];

/** The key of the game on this page's table, which sends its own. */
let tended = "";

/** One table's place in the outbox. Each has its own, so that two tabs overwrite nothing. */
export class Tray {
  #key;

  /**
   * @param {string} gameId
   * @param {number} logged How many actions the table knows the server to have.
   */
  constructor(gameId, logged) {
    this.#key = tended = `${gameId}/${newKey()}`;
    const [left] = Object.entries(unsent())
      .filter(([key, { seq }]) => gameOf(key) === gameId && seq <= logged + 1)
      .sort(([, one], [, other]) => other.actions.length - one.actions.length);
    /** What an earlier table left of this game. @type {Batch | undefined} */
    this.inherited = left?.[1];
    if (!left) return;
    this.keep(left[1]);
    saveOwnEntry("outbox", left[0], undefined);
  }

  /** @param {Batch} batch */
  keep(batch) {
    saveOwnEntry("outbox", this.#key, batch.actions.length ? batch : undefined);
  }

  /** One try, which a closing page can still make. What it does not settle is left for the next. */
  dispatch() {
    const batch = unsent()[this.#key];
    if (batch && ownerIsHere()) send(this.#key, batch).catch(() => {});
  }

  release() {
    if (tended === this.#key) tended = "";
  }
}

/** One round at a time, so that a refusal is told once. @type {Promise<void>} */
let rounds = Promise.resolve();

/** Hands in all that no table here is tending. Throws an ApiError if some must go on waiting. */
export function deliverAll() {
  rounds = rounds.catch(() => {}).then(deliverUntended);
  return rounds;
}

async function deliverUntended() {
  await shelfIsReady();
  const waiting = () => Object.entries(unsent()).filter(([key]) => key !== tended);
  if (!waiting().length) return;
  // They must not be sent as anyone else's.
  await whoAmI();
  for (const [key, batch] of waiting()) {
    await send(key, batch).catch(async (error) => {
      if (!(error instanceof ApiError) || error.isPassing) throw error;
      if (error.status !== 404) await salvage(gameOf(key), batch);
      drop(key, batch);
    });
  }
}

/** Resending is harmless. @type {(key: string, batch: Batch) => Promise<void>} */
async function send(key, batch) {
  await post(`/games/${gameOf(key)}/actions`, batch, { keepalive: true });
  drop(key, batch);
}

/** Unless its tab has added to it. @type {(key: string, batch: Batch) => void} */
function drop(key, batch) {
  if (JSON.stringify(unsent()[key]) === JSON.stringify(batch))
    saveOwnEntry("outbox", key, undefined);
}

/** @type {(gameId: string, refused: Batch) => Promise<void>} */
async function salvage(gameId, { seq, actions }) {
  await whoAmI();
  /** @type {Game} */
  const game = await get(`/games/${gameId}`);
  const log = [...(game.actions ?? []).slice(0, seq - 1), ...actions];
  const { missing, follows } = rebase(game, log);
  if (!missing.length) return;
  try {
    if (follows && seq <= game.seq + 1)
      return await post(`/games/${gameId}/actions`, { seq: game.seq + 1, actions: missing });
  } catch (error) {
    if (!(error instanceof ApiError) || error.isPassing) throw error;
  }
  showBanner(`In your ${game.terms.name} game of ${game.day}: ${giveUpOn(game, log)}`);
}
