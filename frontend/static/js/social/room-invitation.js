/** The dialog in which a room's member calls someone to it. */

/** @import { Friend } from "api" */
import { byId, make, setText } from "../dom.js";
import { pageOwner } from "../player/identity.js";
import { get, orNull } from "../rest.js";
import { send } from "./actions.js";

const form = byId("calling-form", HTMLFormElement);
const typed = byId("called", HTMLInputElement);

byId("call").addEventListener("click", async () => {
  const page = pageOwner() ? await get("/following", { limit: 200 }).catch(orNull) : null;
  /** @type {Friend[]} */
  const friends = page?.results ?? [];
  const options = friends.map(({ username }) => make("option", { value: username }));
  byId("followed").replaceChildren(...options);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  setText(byId("called-status"), "");
  const route = `/rooms/${byId("code").textContent}/invite`;
  const friend = await send(form, route, { username: typed.value });
  if (!friend) return;
  setText(byId("called-status"), `The invitation is in ${friend.username}’s inbox.`);
  typed.value = "";
});
