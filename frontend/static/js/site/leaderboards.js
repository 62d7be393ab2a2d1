/** The rows are the same for everyone, so the viewer's own is picked out here. */

import { byId } from "../dom.js";
import { LiveSocket } from "../net/socket.js";
import { keepCurrent } from "./live.js";

// A shared copy may be this old, so the page, and any news, is followed by one more look.
const SHARED_FOR_MS = 1000;

// There are too many boards to make each anew every few seconds, so this page waits for news.
const { refreshOwn, expectChange } = keepCurrent({
  address: location.href,
  pollMs: 30_000,
  onChange: markOwnRow,
});
new LiveSocket("/ws/leaderboards", {
  onMessage: ({ type, rules }) => {
    if (type !== "leaderboards" || rules !== byId("ranking").dataset.rules) return;
    expectChange();
    setTimeout(expectChange, SHARED_FOR_MS);
  },
});
setTimeout(expectChange, SHARED_FOR_MS);

let wasListed = false;
markOwnRow(true);

/** @param {boolean} isOwnCopy Whether the page has just come from the server for this viewer. */
function markOwnRow(isOwnCopy) {
  const own = document.querySelector("tbody[data-own]");
  const ownGame = own?.getAttribute("data-game");
  let isListed = false;
  for (const row of byId("ranking").querySelectorAll("tr")) {
    const isOwn = Boolean(row.dataset.name) && row.dataset.name === document.body.dataset.name;
    row.classList.toggle("me", isOwn);
    isListed ||= isOwn && row.parentElement !== own;
    const compare = row.querySelector("a.compare");
    if (compare instanceof HTMLAnchorElement && ownGame && !isOwn) {
      Object.assign(compare, { search: `against=${ownGame}`, hidden: false });
    }
  }
  // The row that is kept apart is out of date when its player has just come or gone.
  const hasMoved = !isOwnCopy && (isListed ? !own : wasListed);
  own?.toggleAttribute("hidden", isListed || hasMoved);
  wasListed = isListed;
  if (hasMoved) refreshOwn();
}
