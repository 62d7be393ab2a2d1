/** Shows where a puzzle stands: in words, in figures, on the cards and on the buttons. */

/** @import { Brief } from "./brief.js" */
/** @import { Solving } from "./solving.js" */
/** @import { Puzzle, PuzzleAttempt } from "api" */
import { moveInWords } from "../board/words.js";
import { byId, setText } from "../dom.js";
import { counted } from "../format.js";
import { offer } from "../trainer/controls.js";
import { showBrief, suggest } from "./brief.js";
import { aimsOf, goalInWords } from "./goals.js";
import { isRated } from "./reporting.js";
import { NO_MOVES_LEFT } from "./solving.js";

const FAILURES = {
  not_reached: { title: "Out of moves", text: "That line does not reach the goal." },
  over_par: { title: "Too many moves", text: "There is a shorter way." },
  loses: {
    title: "That loses the game",
    text: "You reached the goal, but no win is left from here. Another line keeps one.",
  },
};

/** @param {Solving} solving */
export function showPuzzle(solving) {
  const { puzzle, trainer, phase, verdict, nextStep } = solving;
  setText(byId("puzzle-name"), puzzle.day ? "Daily puzzle" : "Puzzle");
  setText(byId("puzzle-facts"), factsOf(puzzle));
  showBrief(briefOf(solving));
  showFigures(solving);
  trainer.aimAt(aimsOf(puzzle, trainer.board));
  trainer.view?.clearMarks("good");
  trainer.view?.clearMarks("good-target");
  if (nextStep) trainer.view?.markMove(nextStep[0], "good");

  const [isIdle, hasMoved] = [phase !== "judging", trainer.steps.length > 0];
  offer({
    undo: isIdle && hasMoved && !isRated(puzzle),
    retry: isIdle && (hasMoved || phase === "solution"),
    solution: isIdle,
    next: isIdle,
    share: true,
  });
  setText(byId("solution-label"), nextStep ? "Forward" : "Solution");
  if (phase === "solution") suggest(nextStep ? "solution" : "next");
  else suggest(phase === "judged" && (verdict?.solved ? "next" : "retry"));
}

/** @param {Puzzle} puzzle */
function factsOf({ day, rating, attempts, solves }) {
  const date =
    day && new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const record =
    attempts && `solved by ${solves.toLocaleString("en")} of ${attempts.toLocaleString("en")}`;
  return [date, `Rated ${rating}`, record].filter(Boolean).join(" · ");
}

/** @type {(solving: Solving) => Brief} */
function briefOf({ puzzle, trainer, phase, verdict, trouble, nextStep, movesLeft }) {
  const title = goalInWords(puzzle);
  if (phase === "judging") return { title, text: trouble || "Checking…" };
  if (phase === "judged" && verdict) return verdictOf(verdict, puzzle);
  if (phase === "solution") {
    if (!nextStep) return { title, text: "That is the solution. Try it yourself, or go on." };
    return { title, text: `Solution: ${moveInWords(nextStep[0], trainer.board)}.` };
  }
  if (!movesLeft) return { title, text: NO_MOVES_LEFT };
  const rules = "Foundation moves are free. Keep the game winnable.";
  return {
    title,
    text: `${rules} ${isRated(puzzle) ? "There is no undo." : "This is practice now."}`,
  };
}

/** @type {(verdict: PuzzleAttempt, puzzle: Puzzle) => Brief} */
function verdictOf({ failure, me }, { par }) {
  if (failure) return { ...FAILURES[failure], tone: "bad" };
  const rated = me.first_attempt === "solved" ? "" : " Only your first attempt was rated.";
  const text = `No line is shorter than ${counted(par, "move")}.${rated}`;
  return { title: "Solved!", text, tone: "good" };
}

/** @param {Solving} solving */
function showFigures({ puzzle, movesLeft }) {
  const { rating, provisional, change } = puzzle.me;
  setText(byId("moves-left"), Math.max(0, movesLeft));
  setText(byId("par"), `of ${puzzle.par}`);
  setText(byId("rating"), `${rating}${provisional ? "?" : ""}`);
  const shown = byId("rating-change");
  const isLoss = puzzle.me.first_attempt === "missed";
  setText(shown, change === null ? "" : `${isLoss ? "−" : "+"}${Math.abs(change)}`);
  shown.className = isLoss ? "lost" : "gained";
}
