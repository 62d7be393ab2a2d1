/** The table's page: puts the parts together, and opens the game that the address names. */

/** @import { WayOffer } from "../table/launcher.js" */
import { byId } from "../dom.js";
import { LAST_TOUR_DEAL } from "../engine/deals.js";
import { EngineError } from "../engine/errors.js";
import { connectRaces } from "../races/at-table.js";
import { ApiError } from "../rest.js";
import { connectLight } from "../review/light.js";
import { connectChooser } from "../table/chooser.js";
import { createCommands } from "../table/commands.js";
import { offerFullScreen, placeDealer } from "../table/frame.js";
import { KeyboardInput } from "../table/keyboard.js";
import { Launcher } from "../table/launcher.js";
import { showFailure, showNotices } from "../table/notices.js";
import { showOutcomes } from "../table/outcome.js";
import { showPace } from "../table/pace.js";
import { PointerInput } from "../table/pointer.js";
import { showStatus } from "../table/status.js";
import { Table } from "../table/table.js";
import { connectToolbar } from "../table/toolbar.js";

const loadTournaments = () => import("../tournaments/at-table.js");

/** The ways to play that bring something of their own. See table/way.js. @type {WayOffer[]} */
const WAYS = [
  { fits: ({ terms }) => terms.counts === "tournament", load: loadTournaments },
  { fits: ({ terms }) => terms.counts === "ladder", load: () => import("../streak/at-table.js") },
  {
    fits: ({ terms, deal }) => terms.counts === "deal" && deal && deal <= LAST_TOUR_DEAL,
    load: () => import("../tour/at-table.js"),
  },
];

const table = new Table(byId("board"));
const launcher = new Launcher(table, WAYS);
const commands = createCommands(table, launcher);

new PointerInput(table, commands.auto);
new KeyboardInput(table, commands);
connectToolbar(table, commands, launcher);
connectChooser(table, launcher);
connectLight(table);
placeDealer();
offerFullScreen();
showOutcomes(table);
showStatus(table);
showPace(table);
showNotices(table);
connectRaces(table);

const query = new URLSearchParams(location.search);
if (query.has("choose")) {
  showFailure("Choose a deal to begin.");
  byId("chooser", HTMLDialogElement).showModal();
} else {
  const tournament = query.get("tournament");
  const opening = tournament
    ? loadTournaments().then(({ enter }) => enter(launcher, tournament))
    : launcher.follow();
  opening.catch((error) => {
    if (!(error instanceof ApiError || error instanceof EngineError)) throw error;
    showFailure(error.message);
  });
}
