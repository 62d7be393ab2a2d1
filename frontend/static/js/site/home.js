import { byId, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { serverNow, setServerNow } from "../net/server-clock.js";
import { keepCurrent, pageDay } from "./live.js";

const DAY_MS = 24 * 3600 * 1000;
const MIDNIGHT_SCATTER_MS = 2000;
// A shared copy's time is a few seconds old. A larger gap means that the device has slept.
const MOST_STALE_MS = 10_000;

const countdown = byId("countdown");
const nextDayAt = (page = document) => Date.parse(pageDay(page) ?? "") + DAY_MS;
const madeAt = (page = document) =>
  nextDayAt(page) - Number(page.getElementById("countdown")?.dataset.remainingMs);
const nextAt = nextDayAt();
setServerNow(madeAt());

const { refreshOwn } = keepCurrent({
  pollMs: "isPast" in countdown.dataset ? 30_000 : undefined,
  onLook(page) {
    if (Math.abs(madeAt(page) - serverNow()) > MOST_STALE_MS) setServerNow(madeAt(page));
  },
});
const ticker = setInterval(() => {
  setText(countdown, formatClock(Math.max(0, nextAt - serverNow())));
  if (serverNow() < nextAt) return;
  clearInterval(ticker);
  // Not all at once: the new day's first seconds are the busiest.
  setTimeout(refreshOwn, Math.random() * MIDNIGHT_SCATTER_MS);
}, 250);
