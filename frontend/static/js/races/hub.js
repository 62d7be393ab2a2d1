import { byId } from "../dom.js";
import { post } from "../net/api.js";
import { keepCurrent } from "../site/live.js";
import { asPlayer, raceGhosts } from "./acting.js";
import { chosenSettings } from "./room-fields.js";

byId("new-room").addEventListener("submit", (event) => {
  event.preventDefault();
  asPlayer(async () => location.assign(`/rooms/${(await post("/rooms", chosenSettings())).code}`));
});

for (const button of document.querySelectorAll("button")) {
  const difficulty = button.dataset.ghosts;
  if (difficulty) button.onclick = () => asPlayer(() => raceGhosts({ difficulty }));
}

keepCurrent({ shows: () => false, pollMs: 4000 });
