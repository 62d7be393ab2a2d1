/** How a tournament's figures are said. */

/** @import { Entrant } from "api" */
import { counted, formatClock } from "../format.js";
import { serverNow } from "../net/server-clock.js";

/** @typedef {Omit<Entrant, "games">} EntrantScore */

const HOUR_MS = 3600 * 1000;
const DAY_MS = 24 * HOUR_MS;

/** It rounds up, so that 0:00 shows only once the time has gone. @param {string} moment */
export function timeLeft(moment) {
  const ms = Date.parse(moment) - serverNow() + 999;
  if (ms < DAY_MS) return formatClock(ms);
  return `${counted(Math.floor(ms / DAY_MS), "day")} ${Math.floor((ms % DAY_MS) / HOUR_MS)} h`;
}

/** @type {(score: EntrantScore, total: number) => string} */
export const placeOf = ({ rank, wins }, total) =>
  `Place ${rank.toLocaleString("en")} of ${total.toLocaleString("en")} · ${counted(wins, "win")}`;
