/** Waits in the queue for as long as the page is open. */

import { byId, setText } from "../dom.js";
import { counted, formatClock } from "../format.js";
import { post } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { asPlayer, raceGhosts } from "./acting.js";

const { difficulty } = byId("queue").dataset;
/** @type {LiveSocket | undefined} */
let socket;

/** @param {string} game */
function goTo(game) {
  socket?.close();
  // Going back from the table must not queue the player again.
  location.replace(`/games/${game}`);
}

/** @param {any} news */
function show(news) {
  if (news.type === "error") return setText(byId("problem"), news.message);
  if (news.state === "matched") return goTo(news.game);
  // A long drop, or a wait that another tab cancelled.
  if (news.state === "idle") return socket?.send({ type: "join", difficulty });
  setText(byId("waited"), formatClock(news.waited_ms));
  const others = counted(news.others_waiting, "other player");
  setText(
    byId("company"),
    news.others_waiting ? `${others} waiting` : "Nobody else is waiting yet",
  );
  byId("offer").hidden = !news.offer_ghosts;
}

asPlayer(async () => {
  const first = await post("/quick-race", { difficulty });
  if (first.game) return goTo(first.game);
  socket = new LiveSocket("/ws/quick-race", {
    onMessage: show,
    onDrop: () => setText(byId("company"), "Reconnecting…"),
  });
});

byId("race-ghosts").addEventListener("click", () =>
  asPlayer(async () => {
    socket?.close();
    const { game } = await post("/quick-race/leave");
    return game ? goTo(game) : raceGhosts({ difficulty });
  }),
);
addEventListener("pagehide", () => socket?.close());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
