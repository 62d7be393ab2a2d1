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

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
