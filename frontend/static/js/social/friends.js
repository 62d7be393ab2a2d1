import { keepCurrent } from "../site/live.js";
import { send } from "./actions.js";

keepCurrent({ isShared: false });

const privacy = document.getElementById("privacy");
privacy?.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const { name, checked } = target;
  // What could not be saved must not stay on show.
  if (!(await send(privacy, "/privacy", { [name]: checked }))) target.checked = !checked;
});
