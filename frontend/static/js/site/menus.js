/** Closes a drop-down list of links on Escape, or a click elsewhere. */

for (const menu of document.querySelectorAll("details.drop-down")) {
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.hasAttribute("open")) return;
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  });
}
