/** A review in words. What was proved is said flatly, and what was estimated is "about". */

/** @import { KeyMove, ReviewedPosition, Review } from "api" */
/** @import { Timeline } from "../replay/timeline.js" */
import { counted } from "../format.js";
import { moveNumbers } from "../replay/timeline.js";

/**
 * @param {Review} review
 * @param {Timeline} timeline
 * @returns {{tone: "good" | "bad" | "plain", title: string, text: string}}
 */
export function summaryOf(
  { positions, losing_seq, lost_within, efficiency, moves, par },
  timeline,
) {
  const last = positions[positions.length - 1];
  if (losing_seq) {
    const text = "Before it there was a way to win. After it, a complete search finds none.";
    const title = `Move ${moveNumbers(timeline, losing_seq).first} lost the game`;
    return { tone: "bad", title, text };
  }
  if (lost_within) {
    const from = moveNumbers(timeline, lost_within.first_seq).first;
    const title = `Lost between moves ${from} and ${moveNumbers(timeline, lost_within.last_seq).last}`;
    return { tone: "bad", title, text: "The solver could not tell which of them did it." };
  }
  if (last.moves_left === 0) {
    if (!efficiency) return { tone: "good", title: "Won", text: `In ${counted(moves, "move")}.` };
    const text = `${counted(moves, "move")} against a par of ${par}, the solver’s shortest win.`;
    return { tone: "good", title: `Won at ${Math.round(100 * efficiency)}% efficiency`, text };
  }
  if (last.verdict === "winnable") {
    const text = `From where it ended, a win was about ${counted(last.moves_left ?? 0, "move")} away.`;
    return { tone: "plain", title: "It could still be won", text };
  }
  if (positions[0].verdict === "impossible") {
    const text = "A complete search finds no win from the very start.";
    return { tone: "plain", title: "This deal cannot be won", text };
  }
  const text =
    last.verdict === "impossible"
      ? "The game ended with no way to win, but the solver could not tell if it ever had one."
      : "The solver could not tell whether the last position can be won.";
  return { tone: "plain", title: "No verdict", text };
}

/** @param {ReviewedPosition} position */
export function standingOf({ verdict, moves_left }) {
  if (moves_left === 0) return "Won";
  if (moves_left) return `Winnable in about ${counted(moves_left, "move")}`;
  return verdict === "impossible" ? "Cannot be won" : "Undecided";
}

/** @param {ReviewedPosition} position */
export const thinkOf = ({ think_ms }) =>
  think_ms === null ? "" : `${(think_ms / 1000).toFixed(1)} s of thought`;

/** @param {KeyMove} move */
export function judgementOf({ kind, cost, taken_back }) {
  const fault = kind === "losing" ? "a losing move" : `about ${cost} moves longer`;
  return taken_back ? `${fault}, taken back` : fault;
}

/** @param {KeyMove} move */
export const signOf = ({ kind, cost }) => (kind === "losing" ? "losing" : `~${cost} extra`);
