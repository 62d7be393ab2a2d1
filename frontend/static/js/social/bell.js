/**
 * Keeps the header's count of unread notices current. At a table it opens no socket and shows
 * nothing new until the game is over.
 */

/** @import { Notice } from "api" */
import { byId, make, setText } from "../dom.js";
import { LiveSocket } from "../net/socket.js";
import { get, orNull } from "../rest.js";

// Someone who is only passing through a page on the way to a game opens no socket.
const SETTLING_MS = 2000;
const TOAST_MS = 12_000;

/** Sends `change` for each snapshot. */
export const inbox = new EventTarget();
const toast = make("div", { id: "toast", role: "status" });
/** The id of the newest notice that has been heard of. @type {number | undefined} */
let newest;
let toastTimer = 0;

/** @param {number} unread */
export function showUnread(unread) {
  setText(byId("unread-count"), unread);
  byId("unread").hidden = !unread;
}

/** @param {{unread: number, notices: Notice[]}} news */
function hear({ unread, notices: [latest] }) {
  const hasGrown = unread > Number(byId("unread-count").textContent);
  const isNew = latest?.unread && (newest === undefined ? hasGrown : latest.id > newest);
  newest = Math.max(newest ?? 0, latest?.id ?? 0);
  showUnread(unread);
  inbox.dispatchEvent(new Event("change"));
  if (!isNew || document.querySelector("#notices, #board")) return;
  toast.replaceChildren(make("a", { href: latest.link ?? "/inbox" }, latest.text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

function listen() {
  if (document.hidden) return document.addEventListener("visibilitychange", listen, { once: true });
  document.body.append(toast);
  const socket = new LiveSocket("/ws/me", {
    onMessage(news) {
      if (news.type === "inbox") hear(news);
      else if (news.code === "not_authenticated") socket.close();
    },
  });
}

/** @param {HTMLDialogElement} outcome */
function lookAfterEachGame(outcome) {
  new MutationObserver(async () => {
    const answer = outcome.open && (await get("/inbox", { limit: 1 }).catch(orNull));
    if (answer) showUnread(answer.unread);
  }).observe(outcome, { attributeFilter: ["open"] });
}

const outcome = document.getElementById("outcome");
if (!document.body.classList.contains("at-table")) setTimeout(listen, SETTLING_MS);
else if (outcome instanceof HTMLDialogElement) lookAfterEachGame(outcome);
