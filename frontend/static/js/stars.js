import { make } from "./dom.js";
import { MAX_STARS } from "./engine/state.js";
import { counted } from "./format.js";

/**
 * Three stars, of which `count` are lit.
 * @param {number} count
 */
export function starsElement(count) {
  const stars = Array.from({ length: MAX_STARS }, (_, index) =>
    make("i", { className: index < count ? "lit" : "" }),
  );
  return make(
    "span",
    { className: "stars", role: "img", ariaLabel: counted(count, "star") },
    ...stars,
  );
}
