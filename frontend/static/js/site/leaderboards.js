/** The rows are the same for everyone, so the viewer's own is picked out here. */

import { byId, make } from "../dom.js";
import { LiveSocket } from "../net/socket.js";
import { keepCurrent } from "./live.js";

// A shared copy may be this old, so the page, and any news, is followed by one more look.
const SHARED_FOR_MS = 1000;
// A club's board, or that of those one follows, is made for each viewer.
const NARROWED_MS = 8000;

// There are too many boards to make each anew every few seconds, so this page waits for news.
const { refreshOwn, expectChange } = keepCurrent({
  address: location.href,
  pollMs: 30_000,
  ...("narrowed" in byId("ranking").dataset && { isShared: false, ownMs: NARROWED_MS }),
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
document.querySelector("#page-rows .found")?.scrollIntoView({ block: "center" });

/** @param {boolean} isOwnCopy Whether the page has just come from the server for this viewer. */
function markOwnRow(isOwnCopy) {
  const own = document.querySelector("tbody[data-own]");
  const ownGame = own?.getAttribute("data-game");
  // The deals whose replays the guard keeps from others, but not from this viewer.
  const opened = own?.getAttribute("data-opened")?.split(" ").filter(Boolean) ?? [];
  const rows = [...byId("ranking").querySelectorAll("tr")];
  const ownRows = rows.filter(
    ({ dataset }) => dataset.name === (document.body.dataset.name || null),
  );
  const listed = ownRows.find((row) => row.parentElement !== own);
  for (const row of rows) {
    mark(row, row === (listed ?? ownRows[0]));
    if (ownRows.includes(row) || opened.includes(row.dataset.guarded ?? "")) {
      delete row.dataset.guarded;
    }
    const compare = row.querySelector("a.compare");
    if (compare instanceof HTMLAnchorElement && ownGame && !ownRows.includes(row)) {
      Object.assign(compare, { search: `against=${ownGame}`, hidden: false });
    }
  }
  // The row that is kept apart is out of date when its player has just come or gone.
  const hasMoved = !isOwnCopy && (listed ? !own : wasListed);
  wasListed = Boolean(listed);
  own?.toggleAttribute("hidden", wasListed || hasMoved);
  if (hasMoved) refreshOwn();
}

/** @type {(row: HTMLElement, isOwn: boolean) => void} */
function mark(row, isOwn) {
  row.classList.toggle("me", isOwn);
  row.querySelector(".you")?.remove();
  const you = make("span", { className: "visually-hidden you" }, " (you)");
  if (isOwn) row.querySelector(".player")?.append(you);
}
