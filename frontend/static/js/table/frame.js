/** How much of the screen the cards get. */

import { byId, setText } from "../dom.js";
import { tell } from "./messages.js";

const smallScreen = matchMedia("(width < 37rem), (height < 37rem)");

/** On a small screen, the choice of difficulty goes to the menu. */
export function placeDealer() {
  const place = () => byId(smallScreen.matches ? "menu-items" : "way").before(byId("dealer"));
  place();
  smallScreen.addEventListener("change", place);
}

/** Only where the browser has it: Safari on an iPhone has not. */
export function offerFullScreen() {
  if (!document.fullscreenEnabled) return;
  const toggle = () =>
    (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen()
    ).catch(() => tell("This browser did not allow full screen."));

  document.addEventListener("fullscreenchange", () =>
    document.body.classList.toggle("full-screen", Boolean(document.fullscreenElement)),
  );
  for (const button of document.querySelectorAll("[data-full-screen]")) {
    button.removeAttribute("hidden");
    button.addEventListener("click", (event) => {
      // A double click means it once.
      if (/** @type {MouseEvent} */ (event).detail < 2) toggle();
    });
    const label = /** @type {HTMLElement} */ (button.querySelector("span"));
    document.addEventListener("fullscreenchange", () =>
      setText(label, document.fullscreenElement ? "Exit full screen" : "Full screen"),
    );
  }
}
