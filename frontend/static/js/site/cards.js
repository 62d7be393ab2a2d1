/** Draws the cards that a page uses as illustrations. */

import { cardFace } from "../board/faces.js";

for (const card of document.querySelectorAll(".illustration [data-card]")) {
  card.innerHTML = cardFace(card.getAttribute("data-card") ?? "", card.clientWidth < 60);
}
