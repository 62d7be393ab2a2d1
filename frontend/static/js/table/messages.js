/** What the table says: notes for everyone, and a commentary for screen readers. */

import { afterNextFrame, byId, make } from "../dom.js";

const SHORTEST_NOTE_MS = 3000;
const MS_PER_CHARACTER = 55;

const note = byId("note");
const commentary = byId("commentary");
let timer = 0;
let staying = false;

/**
 * Shows a note for as long as it takes to read, or with `stay` until the next move.
 * @param {string} text
 * @param {{stay?: boolean}} [options]
 */
export function tell(text, { stay = false } = {}) {
  clearTimeout(timer);
  staying = stay;
  // A new element each time, so that a repeated note is read out again.
  note.replaceChildren(make("p", {}, text));
  if (!stay) timer = setTimeout(hush, Math.max(SHORTEST_NOTE_MS, text.length * MS_PER_CHARACTER));
}

/** Whether a note is up that waits for the next move. */
export const noteIsStaying = () => staying;

export function hush() {
  staying = false;
  if (note.firstChild) note.replaceChildren();
}

let latest = "";
// Text needs a layout, which the cards should not wait for.
const speak = afterNextFrame(() => commentary.replaceChildren(make("p", {}, latest)));

/** @param {string} text */
export function narrate(text) {
  latest = text;
  speak();
}
