/** A WebSocket that notices a dead line, and reconnects. */

import { showBulletin } from "../banner.js";
import { confirmPlayer } from "../player/identity.js";
import { setServerNow } from "./server-clock.js";

const PING = { type: "ping", clocks: true };
const PING_MS = 2500;
// A line that carries frames is alive, so its pings only keep the clocks in step.
const BUSY_PING_MS = 10_000;
const SILENCE_MS = 9000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// No refusal: after a change of password in another tab, a new connection has the new session.
const SESSION_ENDED = 4401;
// Time for that tab to get its cookie. With the old one, the player would seem to have left.
const NEW_COOKIE_MS = 2000;
const REFUSALS = [4403, 4404];

export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #silentMs = 0;
  #unpingedMs = BUSY_PING_MS;
  #retry = 0;
  #pinger = setInterval(() => this.#ping(), PING_MS);
  #listening = new AbortController();
  #url;
  #handlers;

  /**
   * @param {string} path
   * @param {{onMessage: (message: any) => void, onDrop?: (isRevoked: boolean) => void, onPong?: (pong: any) => void}} handlers
   */
  constructor(path, handlers) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#connect(), { signal });
    // Only a hint: on a network with no internet, the server may still be there.
    addEventListener("offline", () => this.#drop(), { signal });
    document.addEventListener("visibilitychange", () => this.send(PING), { signal });
    this.#connect();
  }

  /**
   * Sends if the line is up. Whoever needs delivery waits for an answer, and resends.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this.#pinger);
    this.#listening.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    this.#silentMs = 0;
    this.#unpingedMs = BUSY_PING_MS;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silentMs = 0;
      if (message.type !== "pong") return this.#handlers.onMessage(message);
      this.#failures = 0;
      setServerNow(message.now_ms);
      showBulletin(message);
      this.#handlers.onPong?.(message);
    };
    this.#socket.onclose = ({ code }) => {
      this.#drop(code === SESSION_ENDED);
      if (code === SESSION_ENDED) setTimeout(confirmPlayer, NEW_COOKIE_MS);
      if (REFUSALS.includes(code)) this.close();
    };
  }

  #ping() {
    if (!this.#socket) return;
    // Counted in pings, not by the clock: a background tab's timers may be a minute apart.
    this.#silentMs += PING_MS;
    this.#unpingedMs += PING_MS;
    if (this.#silentMs > SILENCE_MS) return this.#drop();
    if (this.#silentMs > PING_MS || this.#unpingedMs >= BUSY_PING_MS) {
      this.#unpingedMs = 0;
      this.send(PING);
    }
  }

  #drop(isRevoked = false) {
    this.#hangUp();
    this.#handlers.onDrop?.(isRevoked);
    const restMs = isRevoked ? NEW_COOKIE_MS : 0;
    const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter keeps every player from returning to a restarted server at once.
    this.#retry = setTimeout(() => this.#connect(), restMs + delay * (0.5 + Math.random() / 2));
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
