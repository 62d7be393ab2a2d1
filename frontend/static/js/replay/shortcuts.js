/** Gives the replay every key for which the focused control has no use. */

import { keyOf } from "../keys.js";

const TYPING = "dialog, textarea, input:not([type=range], [type=checkbox])";
/** What uses a key, for someone who has tabbed to it. @type {Record<string, string | undefined>} */
const OWNERS = {
  " ": "button, summary, select, [type=checkbox]",
  arrowleft: "select",
  arrowright: "select",
  home: "select",
  end: "select",
};

/**
 * @param {Record<string, (() => void) | undefined>} commands By `keyOf`.
 * @param {AbortSignal} signal Disconnects them.
 */
export function connectKeys(commands, signal) {
  // A click leaves the focus on a control, but is no wish to go on using it by keyboard.
  let wasClicked = false;

  /** @param {KeyboardEvent} event */
  function commandFor(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return undefined;
    const key = keyOf(event);
    const owner = !wasClicked && OWNERS[key];
    return target.closest(TYPING) || (owner && target.closest(owner)) ? undefined : commands[key];
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.key === "Tab") wasClicked = false;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  }

  function click() {
    wasClicked = true;
  }

  document.addEventListener("pointerdown", click, { signal });
  document.addEventListener("keydown", press, { signal });
  // Space presses a button as it comes up.
  document.addEventListener("keyup", (event) => commandFor(event) && event.preventDefault(), {
    signal,
  });
}
