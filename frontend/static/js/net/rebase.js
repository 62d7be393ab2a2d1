/** Sets what the player did against what the server has logged. */

/** @import { Game } from "api" */
import { isWon } from "../engine/board.js";
import { EngineError } from "../engine/errors.js";
import { replay } from "../engine/state.js";
import { counted } from "../format.js";
import { rulesQuery } from "../rest.js";
import { queueWin } from "./wins.js";

// These leave the cards where they were.
const ASIDES = ["hint", "pause", "resume"];

/**
 * The actions of ours that the server lacks, and whether they can still follow its log.
 * @param {Game} game
 * @param {string[]} log
 */
export function rebase(game, log) {
  const logged = game.actions ?? [];
  let ours = 0;
  let follows = game.status === "playing";
  // It may have slipped asides in among ours, but nothing else.
  for (const action of logged) {
    if (action === log[ours]) ours++;
    else if (!ASIDES.includes(action)) {
      follows = false;
      break;
    }
  }
  const missing = log.slice(ours);
  const mustResume = follows && game.paused && missing.length > 0 && missing[0] !== "resume";
  return { missing: mustResume ? ["resume", ...missing] : missing, follows };
}

/**
 * Gives up actions that the server will not take, but keeps a win as practice.
 * @param {Game} game As the server has it.
 * @param {string[]} log
 * @returns {string} What to tell the player.
 */
export function giveUpOn(game, log) {
  const { missing, follows } = rebase(game, log);
  const reason = follows ? "the server refused it" : reasonFor(game);
  if (!wins(game, log)) {
    const last = missing.length === 1 ? "move" : counted(missing.length, "move");
    return `Your last ${last} did not count: ${reason}.`;
  }
  const { id, rules, deal, start } = game;
  queueWin(id, { ...rulesQuery(rules), ...(deal ? { deal } : { board: start }), actions: log });
  return `Your win did not count: ${reason}. It is kept as practice.`;
}

/** @param {Game} game */
function reasonFor({ actions, status }) {
  if (actions?.at(-1) === "timeout") return "time ran out before the server heard from you";
  if (actions?.at(-1) === "resign") return "the game had been given up elsewhere";
  return `the game had ${status === "playing" ? "gone on" : "been finished"} elsewhere`;
}

/** @type {(game: Game, log: string[]) => boolean} */
function wins({ start, rules }, log) {
  try {
    return start !== null && isWon(replay(start, rules, log).board);
  } catch (error) {
    if (error instanceof EngineError) return false;
    throw error;
  }
}
