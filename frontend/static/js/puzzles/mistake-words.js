/** A mistake, and each try at doing better, in words. */

/** @import { Brief } from "./brief.js" */
/** @import { Mistake, Try } from "api" */
import { lossInWords, moveInWords, reasonInWords } from "../board/words.js";
import { parseMove, parseStep } from "../engine/moves.js";
import { counted } from "../format.js";

/** @type {(mistake: Mistake) => Brief} */
export function taskOf({ kind, move, cost, played, board }) {
  const [first, ...swept] = parseStep(played);
  const also = swept.length ? `, then ${swept.length} home` : "";
  const fault = kind === "losing" ? "lost the game" : `cost about ${counted(cost ?? 0, "move")}`;
  return {
    title: kind === "losing" ? "Find a move that keeps the win" : "Find a quicker way",
    text: `Move ${move}, in red, ${fault}: ${moveInWords(first, board)}${also}.`,
  };
}

/** @type {(answer: Try, mistake: Mistake) => Brief} */
export function verdictOf({ verdict, cost }, { kind, loss }) {
  const gain = kind === "losing" ? "The game can still be won." : "That wastes no time.";
  /** @type {Record<Try["verdict"], Brief>} */
  const briefs = {
    good: { title: "Good move!", text: gain, tone: "good" },
    same: {
      title: "That is what you played",
      text: loss ? lossInWords(loss) : "Look for another move.",
      tone: "bad",
    },
    loses: { title: "That loses", text: "A complete search finds no win from here.", tone: "bad" },
    detour: {
      title: "That is a detour too",
      text: `It still wins, but takes about ${counted(cost ?? 0, "move")} longer.`,
      tone: "bad",
    },
    unknown: { title: "Hard to say", text: "The solver cannot tell whether that still wins." },
  };
  return briefs[verdict];
}

/** @type {(mistake: Mistake) => Brief} */
export function solutionOf({ better, board, reason }) {
  const why = reason ? ` ${reasonInWords(reason)}` : "";
  return { title: "The solver’s move", text: `${moveInWords(parseMove(better), board)}.${why}` };
}
