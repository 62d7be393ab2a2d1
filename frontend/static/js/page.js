/** What every page does: dialogs and the settings form. */

import { byId } from "./dom.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opener = target.closest("[data-opens]");
  if (opener instanceof HTMLElement)
    byId(opener.dataset.opens ?? "", HTMLDialogElement).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
});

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
