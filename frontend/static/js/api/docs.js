/** The interactive docs: Swagger UI, calling the API as a program would. */

import { byId, setText } from "../dom.js";
import { ApiError, post } from "../net/api.js";

const tryAsGuest = byId("try-as-guest", HTMLButtonElement);

const docs = /** @type {any} */ (globalThis).SwaggerUIBundle({
  url: "/api/v1/schema",
  domNode: byId("operations"),
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
  // Each operation shows its own schemas. Listing them all again takes seconds to draw.
  defaultModelsExpandDepth: -1,
  onComplete: () => tryAsGuest.removeAttribute("disabled"),
  // Trying a route must not spend the visitor's own attempt at a daily.
  requestInterceptor: (/** @type {RequestInit} */ request) => ({ ...request, credentials: "omit" }),
});

tryAsGuest.addEventListener("click", async () => {
  try {
    const { token, username } = await post("/auth/guest");
    docs.preauthorizeApiKey("token", `Token ${token}`);
    setText(byId("trying-as"), `Requests from this page now come from ${username}.`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(byId("trying-as"), error.message);
  }
});

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  const { theme = "system" } = root.dataset;
  root.classList.toggle("dark-mode", theme === "system" ? systemIsDark.matches : theme === "dark");
}

followTheme();
systemIsDark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });
