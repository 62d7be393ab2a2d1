/** The REST API, with the browser's session. */

/** @import { Problem, Rules } from "api" */

const TIMEOUT_MS = 30_000;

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
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1${route}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    answer = await response.json();
  } catch {
    // Anything but JSON comes from a proxy or a captive portal, not from the API.
    throw unreachable();
  }
  if (!response.ok)
    throw answer.error ? new ApiError(response.status, answer.error) : unreachable();
  return answer;
}
