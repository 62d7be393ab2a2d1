/** What happened at each point of a replay: in a sentence, and in shorthand. */

/** @import { Card } from "../engine/cards.js" */
/** @import { Timeline } from "./timeline.js" */
import { moveInWords, pileName } from "../board/words.js";
import { make } from "../dom.js";
import { pileAt } from "../engine/board.js";
import { isRed } from "../engine/cards.js";
import { HOME, isCell } from "../engine/moves.js";

/** @type {Record<string, string>} */
const COMMANDS = {
  "": "The deal",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  restart: "Restart",
  pause: "Paused",
  resume: "Resumed",
  resign: "Resigned",
  timeout: "Out of time",
};
/** The selector after each sign keeps phones from drawing it as an emoji.
 * @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** @type {(timeline: Timeline, seq: number) => string} */
export function inWords({ frames }, seq) {
  const { action, step } = frames[seq];
  if (!step.length) return COMMANDS[action];
  const redo = action === "redo" ? "Redo: " : "";
  const swept = step.length > 1 ? `, then ${step.length - 1} home` : "";
  return redo + moveInWords(step[0], frames[seq - 1].state.board) + swept;
}

/** As in `7♥ → 8♠ +2 home`. @type {(timeline: Timeline, seq: number) => (Node | string)[]} */
export function inShorthand({ frames }, seq) {
  const { action, step } = frames[seq];
  if (!step.length) return [COMMANDS[action]];
  const { board } = frames[seq - 1].state;
  const [{ source, target, size }] = step;
  const [head] = pileAt(board, source).slice(-size);
  const under = target === HOME ? undefined : pileAt(board, target).at(-1);
  const place = target === HOME ? "home" : isCell(target) ? "cell" : pileName(target);
  const notes = [
    action === "redo" && "redo",
    size > 1 && `run of ${size}`,
    step.length > 1 && `+${step.length - 1} home`,
  ];
  const note = make("small", {}, notes.filter(Boolean).join(", "));
  return [cardSign(head), " → ", under ? cardSign(under) : place, " ", note];
}

/** @param {Card} card */
function cardSign(card) {
  const [rank, suit] = card;
  const className = isRed(card) ? "red" : "";
  return make("b", { className }, (rank === "T" ? "10" : rank) + SUIT_SIGNS[suit]);
}
