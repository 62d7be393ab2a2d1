/** Whatever the inbox's page shows is read. It stays marked as new until the page is left. */

import { byId } from "../dom.js";
import { orNull, post } from "../rest.js";
import { keepCurrent } from "../site/live.js";
import { inbox, showUnread } from "./bell.js";

/** @type {Set<string | undefined>} */
const wereNew = new Set();

async function markRead() {
  const rows = [...byId("notices").querySelectorAll("li")];
  const unread = rows.filter((row) => row.classList.contains("unread"));
  for (const row of unread) wereNew.add(row.dataset.id);
  for (const row of rows) row.classList.toggle("unread", wereNew.has(row.dataset.id));
  if (!unread.length || document.hidden) return;
  const answer = await post("/inbox/read", { through: unread[0].dataset.id }).catch(orNull);
  if (answer) showUnread(answer.unread);
}

const { refreshOwn } = keepCurrent({
  address: location.href,
  isShared: false,
  pollMs: 60_000,
  onChange: markRead,
});
inbox.addEventListener("change", refreshOwn);
document.addEventListener("visibilitychange", markRead);
markRead();
