/** Asks for a game's review, shows how far along it is, and then what it found. */

import { byId, pageData, setText } from "../dom.js";
/** @import { ReplayPlayer } from "../replay/player.js" */
/** @import { Review } from "api" */
import { ensurePlayer } from "../player/identity.js";
import { ApiError, get, post } from "../rest.js";
import { showChart } from "./chart.js";
import { showKeyMoves } from "./key-moves.js";
import { summaryOf } from "./words.js";

const POLL_MS = 400;
const FAILED = "The review could not be finished.";

/**
 * @param {ReplayPlayer} player
 * @returns {boolean} Whether the visitor came for the review, so that the replay should wait.
 */
export function connectReview(player) {
  if (!document.getElementById("review")) return false;
  /** @type {{game: string, review: Review | null}} */
  const { game, review } = pageData("review-data");
  const route = `/games/${game}/review`;
  const isWanted = new URLSearchParams(location.search).has("review");
  const isLinked = Boolean(location.hash);

  /** @type {(first: () => Promise<Review>, lands: boolean) => Promise<void>} */
  async function awaitReview(first, lands) {
    const startedAt = player.seq;
    try {
      showProgress({ status: "queued", percent: 0 });
      let latest = await first();
      while (isUnderWay(latest)) {
        showProgress(latest);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        latest = await get(route);
      }
      if (latest.status === "failed") offer(FAILED);
      // Someone who has browsed on meanwhile is left where they are.
      else showFindings(player, latest, lands && player.seq === startedAt);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      offer(error.message);
    }
  }

  async function request() {
    await ensurePlayer();
    return post(route);
  }

  byId("review-start").addEventListener("click", () => {
    player.playback.pause();
    awaitReview(request, true);
    byId("review").focus();
  });
  if (review?.status === "done") showFindings(player, review, isWanted && !isLinked);
  else if (review && isUnderWay(review)) awaitReview(() => get(route), isWanted && !isLinked);
  else if (isWanted) awaitReview(request, !isLinked);
  return isWanted;
}

/** @param {Review} review */
const isUnderWay = ({ status }) => status === "queued" || status === "running";

/** @param {"offer" | "progress" | "findings"} shown */
function showPart(shown) {
  for (const part of ["offer", "progress", "findings"]) {
    byId(`review-${part}`).hidden = part !== shown;
  }
}

/** @param {string} trouble */
function offer(trouble) {
  showPart("offer");
  setText(byId("review-error"), trouble);
}

/** @param {Pick<Review, "status" | "percent">} review */
function showProgress({ status, percent }) {
  showPart("progress");
  const isWaiting = status === "queued" && !percent;
  setText(byId("review-stage"), isWaiting ? "Waiting for the solver…" : `Reviewing… ${percent}%`);
  byId("review-bar", HTMLProgressElement).value = percent;
}

/** @type {(player: ReplayPlayer, review: Review, lands: boolean) => void} */
function showFindings(player, review, lands) {
  const { tone, title, text } = summaryOf(review, player.timeline);
  showPart("findings");
  byId("review").dataset.tone = tone;
  setText(byId("review-title"), title);
  setText(byId("review-text"), text);
  showChart(player, review);
  showKeyMoves(player, review.key_moves);

  const [worst] = review.key_moves.toSorted((a, b) => (b.cost ?? Infinity) - (a.cost ?? Infinity));
  const turningPoint = review.losing_seq ?? review.lost_within?.first_seq ?? worst?.seq;
  if (lands && turningPoint) player.seek(turningPoint - 1);
}
