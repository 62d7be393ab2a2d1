/** Waits in the queue for as long as the page is open. It shows the queue as the server has it. */

/** @import { Queue } from "api" */
import { byId, setText } from "../dom.js";
import { capitalised, counted, formatClock } from "../format.js";
import { LiveSocket } from "../net/socket.js";
import { orNull, post } from "../rest.js";
import { asPlayer, raceGhosts } from "./acting.js";

let { difficulty = "" } = byId("queue").dataset;
/** @type {LiveSocket | undefined} */
let socket;
/** From then on, the wait ends when the socket does. */
let isHeard = false;

/** The socket comes second: it would take up an earlier wait, for whatever difficulty. */
async function join() {
  socket?.close();
  isHeard = false;
  const queue = await post("/quick-race", { difficulty });
  show(queue);
  if (queue.game) return;
  socket = new LiveSocket("/ws/quick-race", {
    onMessage(news) {
      isHeard = true;
      if (news.type === "queue") show(news);
      else setText(byId("problem"), news.message);
    },
    onDrop: () => setText(byId("company"), "Reconnecting…"),
  });
}

/** @param {string} game */
function goTo(game) {
  socket?.close();
  // Going back from the table must not queue the player again.
  location.replace(`/games/${game}`);
}

/** @param {Queue} queue */
function show(queue) {
  if (queue.game) return goTo(queue.game);
  // Another tab may have changed the difficulty, or left the queue.
  if (!queue.difficulty) return showWaiting(false, "You left it elsewhere, or were away too long.");
  if (queue.difficulty !== difficulty) {
    difficulty = queue.difficulty;
    setText(byId("difficulty"), capitalised(difficulty));
    history.replaceState(null, "", `?difficulty=${difficulty}`);
  }
  const others = counted(queue.others_waiting, "other player");
  showWaiting(true, queue.others_waiting ? `${others} waiting` : "Nobody else is waiting yet");
  setText(byId("waited"), formatClock(queue.waited_ms));
  byId("offer").hidden = !queue.offer_ghosts;
}

/** @type {(isWaiting: boolean, company: string) => void} */
function showWaiting(isWaiting, company) {
  setText(byId("heading"), isWaiting ? "Looking for rivals" : "You are not in the queue");
  setText(byId("company"), company);
  byId("waited").hidden = byId("offer").hidden = !isWaiting;
  byId("rejoin").hidden = isWaiting;
}

/** Leaves the queue, unless a race has just begun. @param {() => unknown} then */
async function leave(then) {
  socket?.close();
  // With no answer, the closed socket is enough.
  const queue = await post("/quick-race/leave").catch(orNull);
  return queue?.game ? goTo(queue.game) : then();
}

const begin = () => asPlayer(join).then((done) => done || showWaiting(false, ""));

begin();
byId("rejoin").addEventListener("click", begin);
byId("cancel").addEventListener("click", () => leave(() => location.assign("/races")));
byId("race-ghosts").addEventListener("click", async () => {
  if (!(await asPlayer(() => leave(() => raceGhosts({ difficulty }))))) showWaiting(false, "");
});
addEventListener("pagehide", () => {
  socket?.close();
  if (!isHeard) post("/quick-race/leave", {}, { keepalive: true }).catch(orNull);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
