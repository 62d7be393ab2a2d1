/**
 * Closes a list of links on Escape, and when a click or the focus goes elsewhere.
 * @param {Element} menu A `details`.
 */
export function closeWhenLeft(menu) {
  // Not `click`, which an iPad does not send for a tap on plain text.
  for (const type of ["pointerdown", "focusin"]) {
    const leave = (/** @type {Event} */ event) =>
      event.composedPath().includes(menu) || menu.removeAttribute("open");
    document.addEventListener(type, leave, { capture: true });
  }
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.hasAttribute("open")) return;
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  });
}
