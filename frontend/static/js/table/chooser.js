/** The dialog that opens any deal: by number, or from a pasted board. */

/** @import { Launcher } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { byId, setText } from "../dom.js";
import { EngineError } from "../engine/errors.js";
import { ApiError, rulesQuery } from "../net/api.js";
import { RULE_SETS } from "./launcher.js";

/**
 * @param {Table} table
 * @param {Launcher} launcher
 */
export function connectChooser(table, launcher) {
  const game = byId("chooser-game", HTMLSelectElement);
  const number = byId("chooser-deal", HTMLInputElement);
  const pasted = byId("chooser-board", HTMLTextAreaElement);
  const problem = byId("chooser-error");

  table.addEventListener("open", () => {
    game.value = table.session?.game.rules.key ?? game.value;
  });

  byId("chooser-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    // People write #11,982 or 11 982.
    const deal = number.value.replace(/^\s*#|[,\s]/g, "") || undefined;
    const board = pasted.value.trim() || undefined;
    if (deal && board) return setText(problem, "Give a number or a board, not both.");
    if (deal && !/^\d+$/.test(deal))
      return setText(problem, "A deal number is a whole number, such as 617.");
    const mode = deal || board ? "practice" : "solo";
    try {
      await launcher.start({ mode, deal, board, ...rulesQuery(RULE_SETS[game.value]) });
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof EngineError)) throw error;
      return setText(problem, error.message);
    }
    setText(problem, "");
    number.value = "";
    pasted.value = "";
    byId("chooser", HTMLDialogElement).close();
  });
}
