/** The page that takes a pasted solution or a saved replay, and opens it in the player. */

import { BoardPreview } from "../board/preview.js";
import { byId, pageData, setText } from "../dom.js";
import { ensurePlayer } from "../player/identity.js";
import { ApiError, get, orNull, post } from "../rest.js";

const POLL_MS = 200;
const MOST_POLLS = 10;

const form = byId("import", HTMLFormElement);
const text = byId("import-text", HTMLTextAreaElement);
const picker = byId("import-file", HTMLInputElement);
const submit = byId("import-submit", HTMLButtonElement);
const trouble = byId("import-error");
const game = byId("import-rules", HTMLSelectElement);
const longest = pageData("longest-text");

const rules = () => Object.fromEntries(new URLSearchParams(game.value));
const pasted = byId("import-board", HTMLTextAreaElement);
const preview = new BoardPreview(pasted, byId("import-preview"), trouble, rules);

/** @param {File | undefined} file */
function load(file) {
  if (!file) return;
  // UTF-16 takes two bytes a character.
  if (file.size > 2 * longest) {
    setText(
      trouble,
      `${file.name} is too large: the limit is ${longest.toLocaleString("en")} characters.`,
    );
    return;
  }
  // Unlike `file.text()`, a FileReader heeds a byte-order mark.
  const reader = new FileReader();
  reader.addEventListener("load", () => {
    text.value = String(reader.result);
    setText(trouble, "");
  });
  reader.addEventListener("error", () => setText(trouble, `${file.name} could not be read.`));
  reader.readAsText(file);
}

function order() {
  const deal = byId("import-deal", HTMLInputElement).value.replace(/[#,\s]/g, "");
  const mine = byId("import-mine", HTMLInputElement).checked;
  return { text: text.value, deal: deal || null, mine, ...rules() };
}

/**
 * Waits a moment for the result, so that the replay's heading can state it.
 * @param {{id: string, status?: string}} game
 */
async function judged({ id, status }) {
  for (let polls = 0; status === "verifying" && polls < MOST_POLLS; polls++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    status = (await get(`/games/${id}`).catch(orNull))?.status;
  }
}

game.addEventListener("change", () => preview.refresh());
picker.addEventListener("change", () => load(picker.files?.[0]));
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  load(event.dataTransfer.files[0]);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  submit.disabled = true;
  setText(trouble, "");
  try {
    if (preview.text) byId("import-unnumbered", HTMLDetailsElement).open = true;
    const board = await preview.fields();
    if (!board) return;
    await ensurePlayer();
    const imported = await post("/imports", { ...order(), ...board });
    await judged(imported);
    location.assign(`/games/${imported.id}/replay`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(trouble, error.message);
  } finally {
    submit.disabled = false;
  }
});
