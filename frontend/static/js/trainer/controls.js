/** Gives a trainer the table's pointer and keyboard, and works the buttons of trainer/base.html. */

/** @import { Trainer } from "./trainer.js" */
import { byId } from "../dom.js";
import { KeyboardInput } from "../table/keyboard.js";
import { PointerInput } from "../table/pointer.js";

/** @param {string} command @returns {HTMLElement[]} */
const buttonsFor = (command) => [
  .../** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(`[data-command="${command}"]`)
  ),
];

/**
 * A command runs from each button whose `data-command` names it, and from its key. `keys`, which
 * lists the keys, is always there. A command named `undo` also gets Ctrl+Z.
 * @param {Trainer} trainer
 * @param {Record<string, () => unknown>} commands
 * @param {Record<string, string>} [shortcuts] The command for each key, as in `{ r: "retry" }`.
 */
export function connectControls(trainer, commands, shortcuts = {}) {
  const keys = () => byId("keys", HTMLDialogElement).showModal();
  const guarded = Object.fromEntries(
    Object.entries({ keys, ...commands }).map(([name, run]) => [
      name,
      () => buttonsFor(name).some((button) => button.matches("[aria-disabled=true]")) || run(),
    ]),
  );
  new PointerInput(trainer, () => {});
  new KeyboardInput(trainer, guarded, { "?": "keys", ...shortcuts });
  for (const [name, run] of Object.entries(guarded)) {
    for (const button of buttonsFor(name)) {
      // A double click means it once, except on the one that is pressed in runs.
      button.addEventListener("click", ({ detail }) => (detail > 1 && name !== "undo") || run());
    }
  }
}

/**
 * Says which commands can run. The others' buttons are dimmed, and their keys do nothing.
 * @param {Record<string, unknown>} available
 */
export function offer(available) {
  for (const [name, isAvailable] of Object.entries(available)) {
    // Not `disabled`: a button that has just been pressed would lose the focus.
    for (const button of buttonsFor(name))
      button.setAttribute("aria-disabled", String(!isAvailable));
  }
}
