/** The forms that make or change a tournament, and that make a challenge. */

import { byId, make } from "../dom.js";
import { send } from "../social/actions.js";

const form = byId("event-form", HTMLFormElement);
const zones = document.getElementById("time-zone");

if (zones) {
  const chosen = zones.dataset.chosen || Intl.DateTimeFormat().resolvedOptions().timeZone || "UTC";
  const known = new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  for (const value of [...known].sort()) {
    zones.append(make("option", { value, selected: value === chosen }, value.replaceAll("_", " ")));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const made = await send(form, form.dataset.route ?? "", wanted());
  form.ariaBusy = null;
  if (made) location.assign(`/tournaments/${made.id}`);
});

function wanted() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = form.querySelectorAll("[name]");
  const [rules] = byId("rules", HTMLSelectElement).selectedOptions;
  return Object.fromEntries([
    [rules.dataset.field, rules.value],
    ...[...fields].map(({ name, type, checked, value }) => [
      name,
      type === "checkbox" ? checked : value || null,
    ]),
  ]);
}
