/** Keeps the picture's link on the position on show, and waits for the GIF to be made. */

/** @import { ReplayPlayer } from "./player.js" */
import { byId, make, setText } from "../dom.js";

const BEING_MADE = 202;
const MOST_TRIES = 120;
/** @type {Record<number, string | undefined>} */
const REFUSALS = {
  429: "You have asked for many GIFs. Try again in a few minutes.",
  503: "The server is busy. Try again shortly.",
};

/** @param {ReplayPlayer} player */
export function connectPictures(player) {
  const [picture, gif] = ["picture", "gif"].map((name) =>
    document.getElementById(`replay-${name}`),
  );
  if (picture instanceof HTMLAnchorElement) {
    const follow = () => {
      picture.search = `seq=${player.seq}`;
    };
    follow();
    player.addEventListener("position", follow);
  }
  if (!(gif instanceof HTMLAnchorElement)) return;
  let isWaiting = false;
  gif.addEventListener("click", async (event) => {
    event.preventDefault();
    gif.closest("details")?.removeAttribute("open");
    if (isWaiting) return;
    isWaiting = true;
    player.playback.pause();
    setText(byId("replay-shared"), "Making the GIF…");
    setText(byId("replay-shared"), await saveWhenMade(gif));
    isWaiting = false;
  });
}

/** Returns what became of it. @param {HTMLAnchorElement} link */
async function saveWhenMade({ href, dataset }) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const response = await fetch(href, { method: "HEAD" }).catch(() => null);
    if (!response) return "The server cannot be reached.";
    if (!response.ok) return REFUSALS[response.status] ?? "The GIF cannot be made.";
    if (response.status !== BEING_MADE) {
      make("a", { href, download: dataset.name }).click();
      return "The GIF is in your downloads.";
    }
    const waitMs = 1000 * Number(response.headers.get("Retry-After"));
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
  return "The GIF is taking a long time. Try again later.";
}
