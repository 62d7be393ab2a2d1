/** The buttons: what each does, whether it can, and what it would cost. */

/** @import { Commands } from "./commands.js" */
/** @import { Launcher } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { afterNextFrame, byId, setText } from "../dom.js";
import { finishingMoves } from "../engine/autoplay.js";
import { starsFor } from "../engine/state.js";
import { rulesQuery } from "../rest.js";
import { onSettingsChange, settings } from "../settings.js";
import { explain } from "./commands.js";
import { hintsLeft } from "./facts.js";
import { tell } from "./messages.js";

/** @type {NodeListOf<HTMLButtonElement>} */
const buttons = document.querySelectorAll("button[data-command]");

/**
 * @param {Table} table
 * @param {Commands} commands
 * @param {Launcher} launcher
 */
export function connectToolbar(table, commands, launcher) {
  for (const button of buttons) {
    const command = commands[/** @type {keyof Commands} */ (button.dataset.command)];
    button.addEventListener("click", ({ detail }) => {
      // A double click means it once, except on the two that are pressed in runs.
      if (detail > 1 && command !== commands.undo && command !== commands.redo) return;
      button.closest("dialog")?.close();
      command(button.dataset.difficulty);
    });
  }
  const show = () => showButtons(table);
  table.addEventListener("open", show);
  table.addEventListener("change", afterNextFrame(show));

  let timed = settings.timeLimit;
  onSettingsChange(() => {
    const switchedHere = timed !== settings.timeLimit && document.hasFocus();
    timed = settings.timeLimit;
    if (switchedHere) applyTimeLimit(table, launcher);
  });
}

/**
 * A game's limit is fixed when it is dealt, so an untouched one is dealt again.
 * @type {(table: Table, launcher: Launcher) => void}
 */
function applyTimeLimit({ session }, launcher) {
  if (!session?.mine || session.log.length || !session.game.terms.own_time_limit) {
    tell(`${settings.timeLimit ? "Ten minutes a game" : "No time limit"}, from the next deal.`);
    return;
  }
  const { terms, rules } = session.game;
  const asked = terms.ranked ? rulesQuery(rules) : { from: { session, actions: 0 } };
  launcher.start({ mode: terms.key, ...asked }).catch(explain);
}

/** @param {Table} table */
function showButtons({ session, playable }) {
  if (!session) return;
  const { game, state, mine, isOver } = session;
  const { terms } = game;
  const costsStar =
    playable !== null && starsFor(playable.assists + 1) < starsFor(playable.assists);
  /** @type {Record<string, unknown>} */
  const available = {
    undo: terms.undo && playable?.undoStack.length,
    redo: playable?.redoStack.length,
    auto: playable,
    hint: playable && (hintsLeft(session) || session.log.at(-1) === "hint"),
    pause: mine && !isOver && terms.pause,
    restart: mine && (isOver || terms.undo),
    resign: mine && !isOver,
    share: game.deal,
  };
  /** @type {Record<string, string | false>} */
  const costs = {
    undo: costsStar && "−1★",
    hint: costsStar && "−1★",
    deal: terms.one_at_a_time && mine && !isOver && Boolean(state?.moves) && "forfeits",
    restart:
      terms.restart === "rewinds" ? costsStar && "−1★" : terms.ranked && !isOver && "forfeits",
    pause: terms.ranked && !session.log.includes("pause") && "untimed",
  };
  for (const button of buttons) {
    const { command = "", difficulty } = button.dataset;
    const disabled = command in available && !available[command];
    // Not `disabled`: a button that has just been pressed would lose the focus.
    setAttribute(button, "aria-disabled", String(disabled));
    if (difficulty)
      setAttribute(button, "aria-pressed", String(difficulty === game.rules.difficulty));
    const cost = button.querySelector(".cost");
    if (cost instanceof HTMLElement) setText(cost, (!disabled && costs[command]) || "");
  }
  setText(byId("hints-left"), hintsLeft(session));
  setText(byId("pause-label"), state?.paused ? "Resume" : "Pause");
  byId("main").classList.toggle("watching", !mine);
  byId("main").classList.toggle("clockless", !terms.clock);
  byId("finish").hidden = !(playable && finishingMoves(playable.board, playable.rules));
  const { difficulty, variant } = game.rules;
  setAttribute(byId("rules-link"), "href", difficulty ? "/how-to-play" : `/variants/${variant}`);
}

/** @type {(element: Element, name: string, value: string) => void} */
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
