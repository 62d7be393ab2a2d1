/** Takes a learner through a lesson's tasks. The address keeps their place over a reload. */

/** @import { Lesson } from "api" */
/** @import { Trainer } from "../trainer/trainer.js" */
import { moveInWords } from "../board/words.js";
import { byId, make, setText } from "../dom.js";
import { KING } from "../engine/cards.js";
import { runLimit } from "../engine/referee.js";
import { counted } from "../format.js";
import { tell } from "../table/messages.js";
import { connectControls, offer } from "../trainer/controls.js";
import { Coach } from "./coach.js";
import { saveFinished } from "./saving.js";

// After this many refusals in a row, the next move is marked unasked.
const PATIENCE = 2;

/**
 * @param {Trainer} trainer
 * @param {Lesson} lesson
 */
export function teach(trainer, { slug, rules, tasks }) {
  const [next, onward] = [byId("next-task"), byId("onward", HTMLAnchorElement)];
  let index = 0;
  let coach = new Coach(tasks[0], rules);
  let refusals = 0;
  let isShown = false;
  let saving = Promise.resolve();

  /** @param {number} wanted */
  function begin(wanted) {
    const hadFocus = byId("stage").contains(document.activeElement);
    index = wanted in tasks ? wanted : 0;
    coach = new Coach(tasks[index], rules);
    history.replaceState(null, "", index ? `#${index + 1}` : location.pathname);
    next.hidden = onward.hidden = true;
    const { board, text, aims } = coach.task;
    trainer.open({ rules, board, autoplay: (after) => coach.autoplay(after), veto });
    trainer.aimAt(aims);
    setText(byId("task-number"), `${index + 1} of ${tasks.length}`);
    brief(false, make("p", {}, text));
    const pile = trainer.container.querySelector("[tabindex='0']");
    if (hadFocus && pile instanceof HTMLElement) pile.focus();
  }

  /** @type {NonNullable<import("../trainer/trainer.js").Exercise["veto"]>} */
  function veto(move, board) {
    const objection = coach.objection(move, board, trainer.steps.length);
    if (objection && ++refusals >= PATIENCE) markNextMove();
    return objection;
  }

  function markNextMove() {
    const move = coach.nextMove(trainer.board, trainer.steps.length);
    if (move) trainer.view?.markMove(move);
    return move;
  }

  function show() {
    trainer.release();
    const move = markNextMove();
    if (!move) return;
    if (isShown) {
      trainer.demonstrate(coach.stepOf(move, trainer.board));
      return praiseIfDone();
    }
    isShown = true;
    const advice = `${moveInWords(move, trainer.board)}. Press Show me again to see it made.`;
    tell(advice, { stay: true });
  }

  function praiseIfDone() {
    if (!coach.isDone(trainer.board)) return;
    const isLast = index === tasks.length - 1;
    trainer.lock();
    trainer.aimAt([]);
    const title = make("h2", {}, isLast ? "Lesson finished" : "Well done");
    brief(true, title, make("p", {}, coach.task.praise));
    const button = isLast ? onward : next;
    button.hidden = false;
    button.focus();
    if (isLast) saving = saveFinished(slug);
  }

  trainer.addEventListener("step", praiseIfDone);
  trainer.addEventListener("change", () => {
    [refusals, isShown] = [0, false];
    const limit = Math.min(runLimit(trainer.board, rules, false), KING);
    setText(byId("run-limit"), counted(limit, "card"));
    offer({ back: index > 0, again: trainer.steps.length, show: trainer.playable });
  });
  onward.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    saving.then(() => location.assign(onward.href));
  });
  const commands = {
    show,
    again: () => begin(index),
    back: () => begin(index - 1),
    next: () => begin(index + 1),
  };
  connectControls(trainer, commands, { h: "show", r: "again", b: "back" });
  begin(Number(location.hash.slice(1)) - 1);
}

/** @type {(isPraise: boolean, ...parts: HTMLElement[]) => void} */
function brief(isPraise, ...parts) {
  byId("brief").classList.toggle("good", isPraise);
  byId("brief").replaceChildren(...parts);
}
