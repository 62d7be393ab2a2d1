/** A WebSocket that notices a dead line, and reconnects. */

const PING_MS = 2500;
const SILENCE_MS = 9000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// Not 4401: after signing in or out in another tab, a new connection has the new session.
const REFUSALS = [4403, 4404];

export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #silentMs = 0;
  #retry = 0;
  #pinger = setInterval(() => this.#ping(), PING_MS);
  #listening = new AbortController();
  #url;
  #handlers;

  /**
   * @param {string} path
   * @param {{onMessage: (message: any) => void, onDrop?: () => void, onPong?: () => void}} handlers
   */
  constructor(path, handlers) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    if (navigator.onLine) this.#connect();
    else this.#retry = setTimeout(() => this.#drop());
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
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silentMs = 0;
      if (message.type !== "pong") return this.#handlers.onMessage(message);
      this.#failures = 0;
      this.#handlers.onPong?.();
    };
    this.#socket.onclose = ({ code }) => {
      this.#drop();
      if (REFUSALS.includes(code)) this.close();
    };
  }

  #ping() {
    if (!this.#socket) return;
    // Counted in pings, not by the clock: a background tab's timers may be a minute apart.
    this.#silentMs += PING_MS;
    if (this.#silentMs > SILENCE_MS) this.#drop();
    else this.send({ type: "ping" });
  }

  #drop() {
    this.#hangUp();
    this.#handlers.onDrop?.();
    if (!navigator.onLine) return;
    const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter keeps every player from returning to a restarted server at once.
    this.#retry = setTimeout(() => this.#connect(), delay * (0.5 + Math.random() / 2));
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
