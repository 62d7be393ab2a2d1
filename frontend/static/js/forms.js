/** Sends each form once. A second request would cancel the answer to the first, cookies and all. */

// A browser does not tell the page when its visitor stops a request.
const PATIENCE_MS = 20_000;

/** The forms whose answer is on its way. @type {Map<HTMLFormElement, () => void>} */
const releases = new Map();

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => void} */
function hold(form, button) {
  const timer = setTimeout(release, PATIENCE_MS);
  function release() {
    clearTimeout(timer);
    releases.delete(form);
    button?.removeAttribute("aria-disabled");
  }
  releases.set(form, release);
  // Not `disabled`, which would leave the button's own value out of the request.
  button?.setAttribute("aria-disabled", "true");
}

// On the window, this comes after any listener that sends the form by script.
addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (releases.has(form)) event.preventDefault();
  if (!event.defaultPrevented) hold(form, event.submitter);
});

// However a form is sent, a double click is one click.
addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("form button");
  const submits = button instanceof HTMLButtonElement && button.type === "submit";
  if (submits && event.detail > 1) event.preventDefault();
});

// The back button brings a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const release of releases.values()) release();
});
