/** The server's time. A device's own clock may be wrong, and its timers stop while it sleeps. */

let reading = { nowMs: Date.now(), at: performance.now() };

export const serverNow = () => reading.nowMs + performance.now() - reading.at;

/** @param {number} nowMs */
export function setServerNow(nowMs) {
  reading = { nowMs, at: performance.now() };
}
