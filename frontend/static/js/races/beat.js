import { copyFor } from "../sharing.js";
import { asPlayer, raceGhosts } from "./acting.js";

// The page has each only where it applies.
const accept = document.getElementById("accept");
const invite = document.getElementById("invite");
accept?.addEventListener("click", () => asPlayer(() => raceGhosts({ game: accept.dataset.game })));
invite?.addEventListener("click", () => copyFor(invite, location.origin + location.pathname));
