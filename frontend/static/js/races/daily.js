import { copyFor } from "../sharing.js";

// On the document, since the results are replaced as they change.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-share]");
  if (button instanceof HTMLElement) copyFor(button, button.dataset.share ?? "");
});
