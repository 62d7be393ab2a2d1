/** The cards leap from the foundations and bounce off the table, each leaving a trail. */

/** @import { BoardView } from "../board/view.js" */
import { isFoundation } from "../board/difference.js";
import { inkOf } from "../board/faces.js";
import { putAt } from "../board/view.js";
import { make } from "../dom.js";

const LAUNCH_EVERY_MS = 170;
const STEP_MS = 1000 / 60;
const LONGEST_FRAME_MS = 100;
const BOUNCE = 0.8;
// In board heights, per step.
const GRAVITY = 0.0007;

/**
 * Runs until the last card has gone, or the board has.
 * @param {BoardView} view
 */
export function celebrate(view) {
  const { clientWidth: width, clientHeight: height } = view.element;
  const { cardWidth, cardHeight } = view.layout;
  const canvas = make("canvas", { className: "trails", width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  view.element.prepend(canvas);
  view.element.classList.add("still");
  pen.fillStyle = "#fffdf6";

  const waiting = [...view.piles]
    .filter(([pile]) => isFoundation(pile))
    .flatMap(([pile, pieces]) =>
      pieces.map((piece, index) => ({ piece, index, ...view.spotOf(pile, 0) })),
    )
    .sort((a, b) => a.index - b.index)
    .map((card) => ({
      ...card,
      colour: inkOf(card.piece.card),
      dx: width * (0.002 + Math.random() * 0.004) * (Math.random() < card.x / width ? -1 : 1),
      dy: -height * Math.random() * 0.01,
    }));
  /** @type {typeof waiting} */
  let flying = [];
  let sinceLaunchMs = LAUNCH_EVERY_MS;

  const step = () => {
    sinceLaunchMs += STEP_MS;
    const next = sinceLaunchMs >= LAUNCH_EVERY_MS && waiting.pop();
    if (next) {
      sinceLaunchMs = 0;
      view.raise(next.piece);
      flying.push(next);
    }
    for (const card of flying) {
      pen.strokeStyle = card.colour;
      pen.beginPath();
      pen.roundRect(card.x, card.y, cardWidth, cardHeight, cardWidth * 0.075);
      pen.fill();
      pen.stroke();
      card.dy += GRAVITY * height;
      card.x += card.dx;
      card.y = Math.min(card.y + card.dy, height - cardHeight);
      if (card.y === height - cardHeight) card.dy = -Math.abs(card.dy) * BOUNCE;
      card.piece.element.hidden = card.x < -cardWidth || card.x > width;
    }
    flying = flying.filter(({ piece }) => !piece.element.hidden);
  };

  let drawnUntil = performance.now();
  /** @param {number} now */
  const frame = (now) => {
    drawnUntil = Math.max(drawnUntil, now - LONGEST_FRAME_MS);
    for (; drawnUntil < now; drawnUntil += STEP_MS) step();
    for (const { piece, x, y } of flying) putAt(piece.element, { x, y, scale: 1 });
    if (view.element.isConnected && (waiting.length || flying.length)) requestAnimationFrame(frame);
    else canvas.classList.add("faded");
  };
  requestAnimationFrame(frame);
}
