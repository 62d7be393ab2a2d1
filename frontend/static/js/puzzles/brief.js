/** The box beside the board that says what to do, and how it went. */

import { byId, setText } from "../dom.js";

/** @typedef {{title: string, text: string, tone?: "good" | "bad"}} Brief */

/** @param {Brief} brief */
export function showBrief({ title, text, tone }) {
  byId("brief").className = `brief ${tone ?? ""}`;
  setText(byId("brief-title"), title);
  setText(byId("brief-text"), text);
}

/** Picks out the one button that leads on. @param {string | false} command */
export function suggest(command) {
  for (const tool of document.querySelectorAll(".tool")) {
    tool.classList.toggle("primary", tool.matches(`[data-command="${command}"]`));
  }
}
