/** What the page lists, and which of it comes next. */

/**
 * @typedef {object} Show
 * @property {string} type `live`, a finished `race`, or a `game`.
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {string} href Its own page.
 * @property {boolean} isDaily Whether a live race is for the daily.
 */

const links = () => [...document.querySelectorAll("a")].filter((link) => link.dataset.show);

/** @type {(link: HTMLAnchorElement) => Show} */
export function showOf(link) {
  const { show: type = "", id = "", kind = "", title } = link.dataset;
  const named = title ?? link.querySelector("b")?.textContent ?? "";
  return { type, id, kind, title: named, href: link.href, isDaily: "daily" in link.dataset };
}

/**
 * The first that has yet to be seen, live races being listed first. Then it all starts over.
 * @param {Set<string>} seen
 * @param {string} [lastId]
 */
export function nextShow(seen, lastId) {
  const shows = links().map(showOf);
  const unseen = shows.find(({ id }) => !seen.has(id));
  if (unseen) return unseen;
  seen.clear();
  return shows.find(({ id }) => id !== lastId) ?? shows.at(0);
}

/** @param {string} [id] */
export function markOnShow(id) {
  for (const link of links()) link.ariaCurrent = link.dataset.id === id ? "true" : null;
}
