/** The table's page: puts the parts together, and opens the game that the address names. */

import { byId } from "../dom.js";
import { EngineError } from "../engine/errors.js";
import { ApiError } from "../net/api.js";
import { connectRaces } from "../races/at-table.js";
import { connectLight } from "../review/light.js";
import { connectChooser } from "./chooser.js";
import { createCommands } from "./commands.js";
import { KeyboardInput } from "./keyboard.js";
import { Launcher } from "./launcher.js";
import { showFailure, showNotices } from "./notices.js";
import { showOutcomes } from "./outcome.js";
import { PointerInput } from "./pointer.js";
import { showStatus } from "./status.js";
import { Table } from "./table.js";
import { connectToolbar } from "./toolbar.js";

const table = new Table(byId("board"));
const launcher = new Launcher(table);
const commands = createCommands(table, launcher);

new PointerInput(table, commands.auto);
new KeyboardInput(table, commands);
connectToolbar(table, commands, launcher);
connectChooser(table, launcher);
connectLight(table);
showOutcomes(table);
showStatus(table);
showNotices(table);
connectRaces(table);

if (new URLSearchParams(location.search).has("choose")) {
  showFailure("Choose a deal to begin.");
  byId("chooser", HTMLDialogElement).showModal();
} else {
  launcher.follow().catch((error) => {
    if (!(error instanceof ApiError || error instanceof EngineError)) throw error;
    showFailure(error.message);
  });
}
