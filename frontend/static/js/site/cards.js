/** Draws the cards that a page uses as illustrations. */

import { cardFace } from "../board/faces.js";
import { CLASSIC, LARGE } from "../board/shapes.js";
import { onSettingsChange } from "../settings.js";

/** @type {NodeListOf<HTMLElement>} */
const cards = document.querySelectorAll(".illustration [data-card]");

function drawFaces() {
  for (const card of cards) {
    card.style.backgroundImage = cardFace(
      card.dataset.card ?? "",
      card.clientWidth < 60 ? LARGE : CLASSIC,
    );
  }
}

drawFaces();
onSettingsChange(drawFaces);
