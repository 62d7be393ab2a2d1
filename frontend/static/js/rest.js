/** The REST API, with the browser's session. */

/** @import { Problem, Rules } from "api" */
import { showStatusBanner } from "./banner.js";

const TIMEOUT_MS = 30_000;
const IN_LINE =
  "The server is full just now, and you are in line. This goes on by itself, and no new clock starts until it does.";

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server could not be reached.
   * @param {Problem} error
   */
  constructor(status, { code, message, fields, game }) {
    super(fields ? Object.values(fields).flat().join(" ") : message);
    this.status = status;
    this.code = code;
    this.game = game;
  }

  /** Whether the same request might succeed later. */
  get isPassing() {
    if (this.code === "not_your_game") return false;
    return [0, 401, 403, 408, 429].includes(this.status) || this.status >= 500;
  }
}

export const unreachable = () =>
  new ApiError(0, { code: "unreachable", message: "The server cannot be reached." });

/** @param {unknown} error */
export const isUnreachable = (error) => error instanceof ApiError && error.status === 0;

/**
 * For `catch`, where an answer would be nice to have: null if the API failed.
 * @param {unknown} error
 */
export function orNull(error) {
  if (error instanceof ApiError) return null;
  throw error;
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} [query]
 */
export function get(route, query) {
  return request(query ? `${route}?${queryString(query)}` : route, {});
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {{key?: string, keepalive?: boolean}} [options] `key` makes a repeat harmless.
 */
export async function post(route, body = {}, { key, keepalive } = {}) {
  if (!csrfToken()) await get("/me");
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": csrfToken(),
    ...(key && { "Idempotency-Key": key }),
  };
  return request(route, { method: "POST", headers, body: JSON.stringify(body), keepalive });
}

/** A fresh Idempotency-Key. `randomUUID` would not do: plain HTTP pages lack it. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * How requests and addresses name a rule set.
 * @param {Rules} rules
 * @returns {Record<string, string>}
 */
export const rulesQuery = ({ difficulty, variant }) => (difficulty ? { difficulty } : { variant });

/** @param {Record<string, string | number>} query */
export const queryString = (query) =>
  String(new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)])));

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * @param {string} route
 * @param {RequestInit} init
 * @returns {Promise<any>}
 */
async function request(route, init) {
  let leaveLine;
  try {
    for (;;) {
      const { response, answer } = await exchange(route, init);
      if (response.ok) return answer;
      if (!answer.error) throw unreachable();
      if (answer.error.code !== "busy") throw new ApiError(response.status, answer.error);
      // The server did nothing, and has noted our place in line. What is only read can wait unsaid.
      if (init.method === "POST") leaveLine ??= showStatusBanner(IN_LINE);
      await turnToAskAgain(Number(response.headers.get("Retry-After")));
    }
  } finally {
    leaveLine?.();
  }
}

/** Only while the page is in view, so that no clock starts unseen. @param {number} seconds */
async function turnToAskAgain(seconds) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * (seconds + Math.random() / 2)));
  while (document.hidden) {
    await new Promise((seen) =>
      document.addEventListener("visibilitychange", seen, { once: true }),
    );
  }
}

/** @type {(route: string, init: RequestInit) => Promise<{response: Response, answer: any}>} */
async function exchange(route, init) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`/api/v1${route}`, { ...init, signal });
    return { response, answer: await response.json() };
  } catch {
    // Anything but JSON comes from a proxy or a captive portal, not from the API.
    throw unreachable();
  }
}
