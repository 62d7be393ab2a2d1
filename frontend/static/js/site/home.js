import { byId, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { serverNow, setServerNow } from "../net/server-clock.js";
import { keepCurrent, pageDay } from "./live.js";

const DAY_MS = 24 * 3600 * 1000;

const refresh = keepCurrent({
  shows: (key) => Boolean(document.getElementById(`daily-${key}`)),
  pollMs: 8000,
});

const countdown = byId("countdown");
const nextAt = Date.parse(pageDay() ?? "") + DAY_MS;
setServerNow(nextAt - Number(countdown.dataset.remainingMs));
const ticker = setInterval(() => {
  setText(countdown, formatClock(Math.max(0, nextAt - serverNow())));
  if (serverNow() < nextAt) return;
  clearInterval(ticker);
  refresh();
}, 250);
