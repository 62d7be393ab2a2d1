import { byId } from "../dom.js";
import { keepCurrent } from "../site/live.js";
import { asPlayer, openRoom, raceGhosts } from "./acting.js";
import { chosenName, chosenRace } from "./room-fields.js";

byId("new-room").addEventListener("submit", (event) => {
  event.preventDefault();
  asPlayer(() => openRoom({ ...chosenName(), ...chosenRace() }));
});

for (const button of document.querySelectorAll("button")) {
  const difficulty = button.dataset.ghosts;
  if (difficulty) button.onclick = () => asPlayer(() => raceGhosts({ difficulty }));
}

keepCurrent({ ownMs: 4000 });
