import { byId, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { serverNow, setServerNow } from "../net/server-clock.js";
import { keepCurrent, pageDay } from "./live.js";

const DAY_MS = 24 * 3600 * 1000;
const MIDNIGHT_SCATTER_MS = 2000;

const countdown = byId("countdown");
const { refreshOwn } = keepCurrent("isPast" in countdown.dataset ? { pollMs: 30_000 } : {});
const nextAt = Date.parse(pageDay() ?? "") + DAY_MS;
setServerNow(nextAt - Number(countdown.dataset.remainingMs));
const ticker = setInterval(() => {
  setText(countdown, formatClock(Math.max(0, nextAt - serverNow())));
  if (serverNow() < nextAt) return;
  clearInterval(ticker);
  // Not all at once: the new day's first seconds are the busiest.
  setTimeout(refreshOwn, Math.random() * MIDNIGHT_SCATTER_MS);
}, 250);
