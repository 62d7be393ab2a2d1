/**
 * Sends each `form[data-post]` to that route of the API, and then shows the page anew.
 * `data-question` and `data-warning` ask first, `data-then` is where to go, with `{slug}` for a
 * field of the answer, and `data-done` is what to say there.
 */

import { showBanner, showBannerNext } from "../banner.js";
import { confirmed } from "../confirm.js";
import { setText } from "../dom.js";
import { ensurePlayer } from "../player/identity.js";
import { ApiError, newKey, post } from "../rest.js";

// One for the page, so that sending again after a lost answer makes one club.
let key = newKey();
let isBusy = false;
addEventListener("pageshow", () => {
  key = newKey();
  isBusy = false;
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.post) return;
  event.preventDefault();
  if (isBusy) return;
  const { post: route, question, warning = "", then, done } = form.dataset;
  const verb = event.submitter?.textContent ?? "Yes";
  if (question && !(await confirmed({ title: question, text: warning, verb }))) return;
  isBusy = true;
  const answer = await send(form, route, fieldsOf(form));
  if (!answer) {
    isBusy = false;
    return;
  }
  if (done) showBannerNext(done);
  if (then) location.assign(then.replace(/\{(\w+)\}/, (_, field) => answer[field]));
  else location.reload();
});

/**
 * The answer, or null once the refusal is on show.
 * @type {(place: Element, route: string, body: object) => Promise<any>}
 */
export async function send(place, route, body) {
  const problem = place.querySelector(".error");
  if (problem instanceof HTMLElement) setText(problem, "");
  try {
    await ensurePlayer();
    return await post(route, body, { key });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (problem instanceof HTMLElement) setText(problem, error.message);
    else {
      showBanner(error.message);
      scrollTo(0, 0);
    }
    return null;
  }
}

/** @param {HTMLFormElement} form */
const fieldsOf = (form) =>
  Object.fromEntries(
    [...form.querySelectorAll("input")].map((input) => [
      input.name,
      input.type === "checkbox" ? input.checked : input.value,
    ]),
  );
