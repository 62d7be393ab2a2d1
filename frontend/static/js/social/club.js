import { byId, setText } from "../dom.js";
import { copyFor } from "../sharing.js";
import { keepCurrent } from "../site/live.js";

keepCurrent({ address: location.href, isShared: false });

document.getElementById("copy-link")?.addEventListener("click", () => {
  copyFor(byId("copy-link"), byId("club-link", HTMLInputElement).value);
});

// One dialog serves for whichever member was chosen.
document.addEventListener("click", ({ target }) => {
  const chosen = target instanceof Element && target.closest("[data-opens=member]");
  if (!(chosen instanceof HTMLElement)) return;
  const { player = "", name = "", role } = chosen.dataset;
  setText(byId("member-title"), name);
  for (const form of byId("member").querySelectorAll("form")) {
    form.hidden = ![undefined, role].includes(form.dataset.for);
    form.username.value = player;
    form.querySelector(".error")?.replaceChildren();
  }
});
