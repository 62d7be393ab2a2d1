/** Personal tokens, on the account page. */

import { byId, make, setText } from "../dom.js";
import { ApiError, get, post } from "../rest.js";

/** @import { Token } from "api" */

const SCOPES = { read: "Read only", play: "Read and play" };

const form = byId("token-form", HTMLFormElement);
const create = byId("create-token", HTMLButtonElement);
const secret = byId("token-secret", HTMLInputElement);
const copy = byId("copy-token");

/** @param {{results: Token[]}} tokens */
function list({ results }) {
  byId("token-list").replaceChildren(...results.map(row));
  byId("token-list").hidden = results.length === 0;
  // The password form offers to revoke them.
  byId("revoke-tokens").hidden = results.length === 0;
  setText(byId("token-count"), String(results.length));
}

/** @param {Token} token */
function row(token) {
  const made = new Date(token.created_at).toLocaleDateString("en", { dateStyle: "medium" });
  const about = make(
    "div",
    {},
    make("strong", {}, token.name),
    make("span", { className: "badge" }, SCOPES[token.scope]),
    make("small", { className: "muted" }, make("code", {}, `${token.prefix}…`), ` · made ${made}`),
  );
  const button = make(
    "button",
    { className: "button", type: "button", ariaLabel: `Revoke ${token.name}` },
    "Revoke",
  );
  button.addEventListener("click", () => reporting(() => revoke(token)));
  return make("li", {}, about, button);
}

/** @param {Token} token */
async function revoke(token) {
  if (!confirm(`Revoke “${token.name}”? Whatever uses it stops working at once.`)) return;
  list(await post(`/tokens/${token.id}/revoke`));
  if (secret.value.startsWith(token.prefix)) showSecret("");
  create.focus();
}

/** @param {string} token */
function showSecret(token) {
  secret.value = token;
  byId("new-token").hidden = !token;
  setText(copy, "Copy");
}

/** @param {() => Promise<void>} work */
async function reporting(work) {
  const problem = byId("token-error");
  problem.hidden = true;
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(problem, error.message);
    problem.hidden = false;
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  create.disabled = true;
  await reporting(async () => {
    showSecret((await post("/tokens", Object.fromEntries(new FormData(form)))).token);
    form.reset();
    secret.focus();
    secret.select();
    list(await get("/tokens"));
  });
  create.disabled = false;
});

copy.addEventListener("click", () => {
  secret.select();
  // Unlike navigator.clipboard, this works on a plain HTTP page.
  if (document.execCommand("copy")) setText(copy, "Copied");
});

// The back button must not bring the secret back.
addEventListener("pagehide", () => showSecret(""));

await reporting(async () => list(await get("/tokens")));
create.disabled = false;
