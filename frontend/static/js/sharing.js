import { make, setText } from "./dom.js";

const THANKS_MS = 2500;

/**
 * Copies text, and says so on the button. Plain HTTP has no clipboard, so there it is shown instead.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copyFor(button, text) {
  const label = button.querySelector("span") ?? button;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const rows = text.split("\n").length;
    const field = make("textarea", { value: text, rows, readOnly: true, ariaLabel: "Copy this" });
    button.replaceWith(field);
    return field.select();
  }
  label.dataset.words ??= label.textContent ?? "";
  label.ariaLive = "polite";
  setText(label, "Copied");
  setTimeout(() => setText(label, label.dataset.words ?? ""), THANKS_MS);
}
