/**
 * Shows each `time[data-local]` in the visitor's zone, starts each `input[data-today]` at their own
 * date, and counts each `[data-until]` down.
 */

import { setText } from "../dom.js";
import { serverNow, setServerNow } from "../net/server-clock.js";
import { timeLeft } from "./words.js";

const TICK_MS = 250;

const madeAt = document.querySelector("meta[name=server-now]")?.getAttribute("content");
// The back button may show a page that was made long ago.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (madeAt && arrival?.type !== "back_forward") setServerNow(Date.parse(madeAt));

for (const time of document.querySelectorAll("time")) {
  if (!("local" in time.dataset)) continue;
  const moment = new Date(time.dateTime);
  const isThisYear = moment.getFullYear() === new Date(serverNow()).getFullYear();
  const words = moment.toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
  setText(time, words);
}

for (const field of document.querySelectorAll("input[data-today]")) {
  const today = new Date(serverNow() - new Date().getTimezoneOffset() * 60_000);
  field.setAttribute("value", today.toISOString().slice(0, 10));
}

/** @type {NodeListOf<HTMLElement>} */
const countdowns = document.querySelectorAll("[data-until]");

function tick() {
  for (const each of countdowns) setText(each, timeLeft(each.dataset.until ?? ""));
}

if (countdowns.length) setInterval(tick, TICK_MS);
tick();
