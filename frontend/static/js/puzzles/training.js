/** Puzzle after puzzle: opens each, and gives the buttons their work. */

/** @import { Trainer } from "../trainer/trainer.js" */
/** @import { Puzzle } from "api" */
import { confirmed } from "../confirm.js";
import { ApiError, get, orNull } from "../rest.js";
import { tell } from "../table/messages.js";
import { connectControls, offer } from "../trainer/controls.js";
import { showBrief, suggest } from "./brief.js";
import { goalInWords } from "./goals.js";
import { showPuzzle } from "./panel.js";
import { isRated } from "./reporting.js";
import { Solving } from "./solving.js";

const MISSED = "Your first attempt then counts as missed, and your rating goes down.";
const RETRY = { title: "Start again?", text: MISSED, verb: "Start again" };
const REVEAL = { title: "Show the solution?", text: MISSED, verb: "Show it" };

/**
 * @param {Trainer} trainer
 * @param {string} first A puzzle's id, `next` or `daily`.
 */
export function train(trainer, first) {
  /** @type {Solving | null} */
  let solving = null;
  let isLoading = false;
  const show = () => solving && showPuzzle(solving);

  /** @param {Puzzle} puzzle */
  function open(puzzle) {
    solving = new Solving(trainer, puzzle);
    solving.addEventListener("change", show);
    solving.open();
    history.replaceState(null, "", `/puzzles/${puzzle.id}`);
  }

  /** @param {string} which */
  async function load(which) {
    if (isLoading) return;
    isLoading = true;
    try {
      /** @type {Puzzle} */
      const puzzle = await get(`/puzzles/${which}`);
      if (puzzle.id === solving?.puzzle.id) tell("Finish this one first, or see its solution.");
      else if (solving?.phase !== "judging") open(puzzle);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (solving) return tell(error.message);
      showBrief({
        title: "No puzzle yet",
        text: `${error.message} Next tries again.`,
        tone: "bad",
      });
      suggest("next");
    } finally {
      isLoading = false;
    }
  }

  /** @type {(question: typeof RETRY, act: (solving: Solving) => unknown) => Promise<void>} */
  async function ifWilling(question, act) {
    const asked = solving;
    if (asked && (!isRated(asked.puzzle) || (await confirmed(question)))) act(asked);
  }

  /** Another tab or device may have gone on with the same first attempt. */
  async function catchUp() {
    const before = solving;
    if (document.hidden || !before || !isRated(before.puzzle)) return;
    const made = trainer.moves.length;
    /** @type {Puzzle | null} */
    const puzzle = await get(`/puzzles/${before.puzzle.id}`).catch(orNull);
    const isUnchanged =
      solving === before && before.phase === "playing" && trainer.moves.length === made;
    if (puzzle && isUnchanged && (!isRated(puzzle) || puzzle.me.moves.length > made)) open(puzzle);
  }

  async function share() {
    if (!solving) return;
    const { puzzle } = solving;
    const boast = puzzle.me.first_attempt === "solved" ? " I found it at the first attempt." : "";
    const link = `${location.origin}/puzzles/${puzzle.id}`;
    try {
      await navigator.clipboard.writeText(
        `FreeCell puzzle: ${goalInWords(puzzle)}.${boast}\n${link}`,
      );
      tell("The link to this puzzle is copied.");
    } catch {
      tell(`Share this page’s address: ${link}`, { stay: true });
    }
  }

  connectControls(
    trainer,
    {
      undo: () => solving?.undo(),
      retry: () => ifWilling(RETRY, (asked) => asked.retry()),
      solution: () => ifWilling(REVEAL, (asked) => asked.showSolution()),
      next: () => load(solving ? "next" : first),
      share,
    },
    { u: "undo", r: "retry", s: "solution", n: "next" },
  );
  offer({ undo: false, retry: false, solution: false, share: false });
  trainer.addEventListener("change", show);
  trainer.addEventListener("step", () => solving?.afterStep());
  document.addEventListener("visibilitychange", catchUp);
  load(first);
}
