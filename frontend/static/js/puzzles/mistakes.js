/** Learn from your mistakes: each key move of a review, to try again before the solver. */

/** @import { Trainer } from "../trainer/trainer.js" */
/** @import { Brief } from "./brief.js" */
/** @import { Mistakes, Try } from "api" */
import { byId, setText } from "../dom.js";
import { safeMoves } from "../engine/autoplay.js";
import { isWon } from "../engine/board.js";
import { formatMove, parseMove, parseStep } from "../engine/moves.js";
import { ApiError } from "../rest.js";
import { sound } from "../table/sound.js";
import { connectControls, offer } from "../trainer/controls.js";
import { showBrief, suggest } from "./brief.js";
import { solutionOf, taskOf, verdictOf } from "./mistake-words.js";
import { sendMoves } from "./reporting.js";

/**
 * @param {Trainer} trainer
 * @param {Mistakes} found
 */
export function revisit(trainer, { game, rules, mistakes }) {
  /** The mistake on show. One past the last is the summary. */
  let index = 0;
  /** Counts what has been put on show, so that a late verdict is known for one. */
  let turn = 0;
  const [mended, revealed] = [new Set(), new Set()];

  /** @type {(brief: Brief, suggested: string | false) => void} */
  function say(brief, suggested) {
    turn++;
    showBrief(brief);
    suggest(suggested);
    const isOpen = index < mistakes.length;
    offer({ previous: index > 0, retry: mistakes.length, solution: isOpen, next: isOpen });
  }

  /** @param {number} wanted */
  function open(wanted) {
    index = wanted;
    const mistake = mistakes[index];
    setText(byId("progress"), mistake ? `${index + 1} of ${mistakes.length}` : "Finished");
    if (!mistake) return sumUp();
    history.replaceState(null, "", `#${mistake.seq}`);
    trainer.open({ rules, board: mistake.board });
    pose();
  }

  function pose() {
    trainer.rewindTo(0);
    trainer.lock(false);
    trainer.view?.clearMarks();
    trainer.view?.markMove(parseStep(mistakes[index].played)[0], "bad");
    say(taskOf(mistakes[index]), false);
  }

  function sumUp() {
    trainer.lock();
    const text = mistakes.length
      ? `You found a better move for ${mended.size} of ${mistakes.length}. Retry starts from the first.`
      : "The review found no losing move and no detour in this game.";
    say(
      { title: mistakes.length ? "That was the last" : "No mistakes", text, tone: "good" },
      false,
    );
  }

  function reveal() {
    trainer.rewindTo(0);
    trainer.lock(false);
    trainer.view?.clearMarks();
    trainer.view?.markMove(parseMove(mistakes[index].better), "good");
    revealed.add(index);
    say(solutionOf(mistakes[index]), "next");
  }

  async function judge() {
    const mistake = mistakes[index];
    if (!isDecision(trainer) && trainer.moves.map(formatMove).join() !== mistake.better) return;
    trainer.lock();
    say({ title: taskOf(mistake).title, text: "The solver is looking…" }, false);
    const asked = turn;
    try {
      const route = `/games/${game}/mistakes/${mistake.seq}/tries`;
      /** @type {Try} */
      const answer = await sendMoves(route, trainer.moves.map(formatMove));
      if (asked !== turn) return;
      const isGood = answer.verdict === "good";
      if (isGood && !revealed.has(index)) mended.add(index);
      sound(isGood ? "win" : "refusal");
      say(verdictOf(answer, mistake), isGood ? "next" : "retry");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (asked === turn) say({ title: "No verdict", text: error.message }, "retry");
    }
  }

  connectControls(
    trainer,
    {
      previous: () => open(index - 1),
      retry: () => (index < mistakes.length ? pose() : open(0)),
      solution: reveal,
      next: () => open(index + 1),
    },
    { p: "previous", r: "retry", u: "retry", s: "solution", n: "next" },
  );
  trainer.addEventListener("step", judge);
  const linked = mistakes.findIndex(({ seq }) => `#${seq}` === location.hash);
  open(Math.max(0, linked));
}

/** Sending a safe card home only puts the choice off. @param {Trainer} trainer */
function isDecision({ steps, board, view }) {
  const { before, moves } = steps[steps.length - 1];
  const safe = view ? safeMoves(before, view.rules).map(formatMove) : [];
  return isWon(board) || !safe.includes(formatMove(moves[0]));
}
