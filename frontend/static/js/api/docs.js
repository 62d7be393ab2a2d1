/** The interactive docs: Swagger UI, calling the API as a program would. */

import { byId, setText } from "../dom.js";
import { ApiError, get, post } from "../rest.js";

// The page has its own introduction, and there is one server.
const PARTS = ["SvgAssets", "AuthorizeBtnContainer", "errors", "operations"];

const tryAsGuest = byId("try-as-guest", HTMLButtonElement);

/** Requests from here carry no cookies, so what needs one is not offered. @param {any} schema */
function withoutSessions(schema) {
  delete schema.components.securitySchemes.session;
  delete schema.paths["/auth/session"];
  for (const operation of Object.values(schema.paths).flatMap(Object.values)) {
    operation.security &&= operation.security.filter((/** @type {any} */ way) => !way.session);
  }
  return schema;
}

/** @param {{headers: Record<string, string>}} request */
function asAProgram(request) {
  const { headers } = request;
  // People paste a token with its word too.
  headers.Authorization &&= headers.Authorization.replace(/^Bearer\s+(?=(bearer|token)\s)/i, "");
  // Trying a route must not spend the visitor's own attempt at a daily.
  return { ...request, credentials: "omit" };
}

/** Swagger UI would put a link inside each button, and a second `main` inside the page's. */
function accessibleMarkup(/** @type {any} */ { React }) {
  const DeepLink = (/** @type {{text: unknown}} */ { text }) =>
    React.createElement("span", null, text);
  const OperationsOnly = (/** @type {any} */ { getComponent }) =>
    React.createElement(
      "div",
      { className: "swagger-ui" },
      ...PARTS.map((name) => React.createElement(getComponent(name, true))),
    );
  return { components: { DeepLink, OperationsOnly } };
}

const docs = /** @type {any} */ (globalThis).SwaggerUIBundle({
  spec: withoutSessions(await get("/schema")),
  domNode: byId("operations"),
  deepLinking: true,
  plugins: [accessibleMarkup],
  layout: "OperationsOnly",
  tryItOutEnabled: true,
  validatorUrl: null,
  // Each operation shows its own schemas. Listing them all again takes seconds to draw.
  defaultModelsExpandDepth: -1,
  onComplete: () => tryAsGuest.removeAttribute("disabled"),
  requestInterceptor: asAProgram,
});

tryAsGuest.addEventListener("click", async () => {
  tryAsGuest.disabled = true;
  try {
    const { token, username } = await post("/auth/guest");
    docs.preauthorizeApiKey("token", token);
    setText(byId("trying-as"), `Requests from this page now come from ${username}.`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(byId("trying-as"), error.message);
  } finally {
    tryAsGuest.disabled = false;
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
