/** Opens the position on show as a practice game. */

import { byId, setText } from "../dom.js";
import { isWon } from "../engine/board.js";
/** @import { ReplayPlayer } from "../replay/player.js" */
import { ensurePlayer } from "../player/identity.js";
import { ApiError, post, rulesQuery } from "../rest.js";

/** @param {ReplayPlayer} player */
export function connectTryFromHere(player) {
  const button = document.getElementById("try-from-here");
  if (!button) return;
  const { ownGame, deal } = button.dataset;
  let isBusy = false;

  /** One's own game keeps its moves, so that undo reaches further back. */
  function source() {
    if (ownGame) return { from_game: ownGame, from_seq: playableSeq(player) };
    const place = deal && !player.seq ? { deal: Number(deal) } : { board: player.view.board };
    return { ...rulesQuery(player.replay.rules), ...place };
  }

  function follow() {
    button?.setAttribute("aria-disabled", String(isWon(player.view.board)));
  }

  follow();
  player.addEventListener("position", follow);
  button.addEventListener("click", async () => {
    if (isBusy || isWon(player.view.board)) return;
    isBusy = true;
    player.playback.pause();
    const order = { mode: "practice", ...source() };
    try {
      await ensurePlayer();
      location.assign(`/games/${(await post("/games", order)).id}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setText(byId("replay-shared"), error.message);
      isBusy = false;
    }
  });
  // It stays busy while the table loads, so until the back button brings this page back.
  addEventListener("pageshow", () => {
    isBusy = false;
  });
}

/** The position on show, as it was before the game was paused or ended. @param {ReplayPlayer} player */
const playableSeq = ({ timeline, seq }) =>
  timeline.frames.findLastIndex(({ state }, each) => each <= seq && !state.paused && !state.lost);
