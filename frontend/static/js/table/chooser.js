/** The dialog that opens any deal: by number, by grade, or from a pasted board. */

/** @import { BoardPreview } from "../board/preview.js" */
/** @import { Launcher } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { byId, setText } from "../dom.js";
import { EngineError } from "../engine/errors.js";
import { ApiError, rulesQuery } from "../rest.js";
import { RULE_SETS } from "./launcher.js";

const NEEDS_SERVER = "A pasted board needs the server. Reload the page when it is back.";

/**
 * @param {Table} table
 * @param {Launcher} launcher
 */
export function connectChooser(table, launcher) {
  const game = byId("chooser-game", HTMLSelectElement);
  const number = byId("chooser-deal", HTMLInputElement);
  const grades = byId("chooser-grade", HTMLSelectElement);
  const pasted = byId("chooser-board", HTMLTextAreaElement);
  const problem = byId("chooser-error");
  const rules = () => rulesQuery(RULE_SETS[game.value]);
  /** @type {BoardPreview | undefined} */
  let preview;
  let isDealing = false;

  table.addEventListener("open", () => {
    game.value = table.session?.game.rules.key ?? game.value;
    preview?.refresh();
  });
  game.addEventListener("change", () => preview?.refresh());

  // Few paste a board, so the rest are spared the module.
  async function loadPreview() {
    const module = await import("../board/preview.js").catch(() => null);
    if (!module) return setText(problem, NEEDS_SERVER);
    preview ??= new module.BoardPreview(pasted, byId("chooser-preview"), problem, rules);
    await preview.refresh();
    byId("chooser-preview").scrollIntoView({ block: "nearest" });
  }
  pasted.addEventListener("input", () => preview || loadPreview());

  async function startChosen() {
    const isPasted = pasted.value.trim() !== "";
    // People write #11,982 or 11 982.
    const deal = number.value.replace(/^\s*#|[,\s]/g, "") || undefined;
    if (deal && isPasted) return setText(problem, "Give a number or a board, not both.");
    const grade = grades.value || undefined;
    if (grade && (deal || isPasted)) return setText(problem, "Give a deal or a grade, not both.");
    if (deal && !/^\d+$/.test(deal))
      return setText(problem, "A deal number is a whole number, such as 617.");
    if (isPasted && !preview) await loadPreview();
    const board = isPasted ? await preview?.fields() : {};
    if (!board) return;
    const mode = deal || grade || isPasted ? "practice" : "solo";
    if (!(await launcher.start({ mode, deal, grade, ...board, ...rules() }))) return;
    setText(problem, "");
    number.value = "";
    grades.value = "";
    pasted.value = "";
    preview?.refresh();
    byId("chooser", HTMLDialogElement).close();
  }

  byId("chooser-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isDealing) return;
    isDealing = true;
    try {
      await startChosen();
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof EngineError)) throw error;
      setText(problem, error.message);
    } finally {
      isDealing = false;
    }
  });
}
