/** Keeps the address on the move that is on show, so that it can be shared. */

/** @import { Playback } from "./playback.js" */
import { byId, setText } from "../dom.js";
import { fragmentOf, readFragment } from "./move-list.js";

// Browsers ration changes to the history, and a scrub makes hundreds.
const SETTLE_MS = 200;

/** @param {Playback} playback */
export function connectAddress(playback) {
  const shared = byId("replay-shared");
  let settling = 0;

  function read() {
    const named = readFragment(location.hash);
    if (named) playback.seekAction(named.seq, named.run);
  }

  function write() {
    const { run, seqs } = playback.stops[playback.position];
    history.replaceState(null, "", `#${fragmentOf(seqs[run], run)}`);
  }

  read();
  addEventListener("hashchange", read);
  playback.addEventListener("change", () => {
    clearTimeout(settling);
    setText(shared, "");
    if (!playback.playing) settling = setTimeout(write, SETTLE_MS);
  });
  byId("replay-share").addEventListener("click", async () => {
    playback.pause();
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      setText(shared, "Link copied.");
    } catch {
      // A page served over plain HTTP has no clipboard.
      setText(shared, location.href);
    }
  });
}
