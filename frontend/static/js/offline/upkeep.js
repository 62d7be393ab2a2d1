/** On every page: installs the offline table, and hands in whatever the server has missed. */

import { deliver, unsent } from "../net/outbox.js";
import { submitWins } from "./wins.js";

const RETRY_MS = 15_000;

async function handIn() {
  // A game on the table has its own socket.
  const left = Object.keys(unsent()).filter((id) => location.pathname !== `/games/${id}`);
  await Promise.all(left.map(deliver));
  // Two tabs at once could each become a guest, and submit the same win. Plain HTTP has no locks.
  await (navigator.locks?.request("freecell:wins", submitWins) ?? submitWins());
}

handIn();
addEventListener("online", handIn);
addEventListener("winqueued", handIn);
setInterval(handIn, RETRY_MS);

addEventListener("load", () => {
  // It fails with no network, when the worker that is already installed carries on.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
});
