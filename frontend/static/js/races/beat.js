import { byId } from "../dom.js";
import { asPlayer, raceGhosts } from "./acting.js";

const accept = byId("accept");
accept.addEventListener("click", () => asPlayer(() => raceGhosts({ game: accept.dataset.game })));
