/**
 * `2:31`, or `1:02:31` past an hour.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  /** @param {number} count */
  const padded = (count) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${lead}:${padded(seconds)}`;
}

/** `2:31.4`, wherever times are compared. @param {number} ms */
export const formatTenths = (ms) => `${formatClock(ms)}.${Math.floor(Math.max(0, ms) / 100) % 10}`;

/** How far apart two times are: `3.2 s`, or `1:03.2` past a minute. @param {number} gapMs */
export function formatGap(gapMs) {
  const ms = Math.abs(gapMs);
  if (ms >= 60_000) return formatTenths(ms);
  return ms > 0 && ms < 100 ? `${ms / 1000} s` : `${(Math.floor(ms / 100) / 10).toFixed(1)} s`;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

/** Only all is 100%, and only none is 0%. @param {number} share */
export const formatPercent = (share) =>
  `${Math.min(Math.max(Math.round(100 * share), share > 0 ? 1 : 0), share < 1 ? 99 : 100)}%`;
