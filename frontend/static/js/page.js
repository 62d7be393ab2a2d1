/** What every page does: dialogs, lists of links, and forms. */

import "./forms.js";
import { closeWhenLeft } from "./dismissal.js";
import { byId } from "./dom.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";

for (const menu of document.querySelectorAll(".site-header details, details.drop-down")) {
  closeWhenLeft(menu);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opener = target.closest("[data-opens]");
  if (opener instanceof HTMLElement)
    byId(opener.dataset.opens ?? "", HTMLDialogElement).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
  const signingIn = target.closest("a[data-returns]");
  if (signingIn instanceof HTMLAnchorElement) leadBack(signingIn);
});

// No place to come back to. Opening /play again would deal a new game.
const PASSAGES = /^\/($|play\b|sign|account|forgot-password|reset)/;

/** On the click, since the table changes its address as it deals. @param {HTMLAnchorElement} link */
function leadBack(link) {
  const { pathname, search } = location;
  const next = PASSAGES.test(pathname)
    ? new URLSearchParams(search).get("next")
    : pathname + search;
  if (next) link.search = String(new URLSearchParams({ next }));
}

/** @type {NodeListOf<HTMLInputElement>} */
const inputs = document.querySelectorAll("input[data-setting]");

function showSettings() {
  for (const input of inputs) {
    const value = settings[/** @type {keyof typeof settings} */ (input.name)];
    input.checked = input.type === "radio" ? input.value === value : Boolean(value);
  }
}

for (const input of inputs) {
  input.addEventListener("change", () =>
    changeSettings({ [input.name]: input.type === "radio" ? input.value : input.checked }),
  );
}
showSettings();
onSettingsChange(showSettings);
