/** Moves to finish and thinking time through the game. It is also a slider for the board. */

/** @import { ReplayPlayer } from "../replay/player.js" */
/** @import { ReviewedPosition, Review } from "api" */
import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { onScrub } from "../replay/scrubbing.js";
import { drawn } from "../svg.js";
import { standingOf, thinkOf } from "./words.js";

// The drawing is one unit wide for each action, and this tall. The bars keep to its lower part.
const HEIGHT = 100;
const TOP = 10;
const BARS_HEIGHT = 42;

/**
 * @param {ReplayPlayer} player
 * @param {Review} review
 */
export function showChart(player, { positions, key_moves }) {
  const last = positions.length - 1;
  if (!last) return;
  const plot = byId("review-plot");
  const most = Math.max(1, ...positions.map(({ moves_left }) => moves_left ?? 0));
  /** @param {ReviewedPosition} position */
  const heightOf = ({ moves_left }) => HEIGHT - ((moves_left ?? 0) / most) * (HEIGHT - TOP);
  /** @param {number} seq */
  const across = (seq) => `${(100 * seq) / last}%`;

  const dots = key_moves.map(({ seq, kind }) => {
    const dot = make("i", { className: `dot ${kind}` });
    dot.style.left = across(seq - 1);
    dot.style.top = `${heightOf(positions[seq - 1])}%`;
    return dot;
  });
  const cursor = make("i", { className: "cursor" });
  plot.replaceChildren(drawing(positions, heightOf), ...dots, cursor);
  plot.ariaValueMax = String(last);
  setText(byId("review-most"), most > 1 ? most : "");
  byId("review-key-think").hidden = !positions.some(({ think_ms }) => think_ms);
  for (const verdict of ["impossible", "unknown"]) {
    byId(`review-key-${verdict}`).hidden = !positions.some((each) => each.verdict === verdict);
  }
  byId("review-chart").hidden = false;

  function follow() {
    const position = positions[player.seq];
    const reading = [standingOf(position), thinkOf(position)].filter(Boolean).join(" · ");
    cursor.style.left = across(player.seq);
    plot.ariaValueNow = String(player.seq);
    const { moves } = player.timeline.frames[player.seq].state;
    plot.ariaValueText = `After ${counted(moves, "move")}: ${reading}`;
    setText(byId("review-reading"), reading);
  }
  follow();
  player.addEventListener("position", follow);
  connectScrubbing(
    plot,
    player,
    key_moves.map(({ seq }) => seq - 1),
  );
}

/** @type {(positions: ReviewedPosition[], heightOf: (position: ReviewedPosition) => number) => SVGElement} */
function drawing(positions, heightOf) {
  const longestMs = Math.max(1, ...positions.map(({ think_ms }) => think_ms ?? 0));
  const bars = positions.map(
    ({ seq, think_ms }) =>
      `M${seq - 0.3} ${HEIGHT}v${(-BARS_HEIGHT * (think_ms ?? 0)) / longestMs}h0.6V${HEIGHT}z`,
  );
  const stretches = stretchesOf(positions).flatMap((stretch) => {
    const [{ seq: first, verdict }] = stretch;
    if (verdict !== "winnable") {
      const band = { x: first - 1, width: stretch.length, y: 0, height: HEIGHT };
      return [drawn("rect", { class: verdict, ...band })];
    }
    const points = stretch.map((position) => `${position.seq} ${heightOf(position)}`).join("L");
    return [
      drawn("path", { class: "area", d: `M${first} ${HEIGHT}L${points}V${HEIGHT}z` }),
      drawn("path", { class: "line", d: `M${points}h0` }),
    ];
  });
  const frame = { viewBox: `0 0 ${positions.length - 1} ${HEIGHT}`, preserveAspectRatio: "none" };
  return drawn("svg", frame, ...stretches, drawn("path", { class: "bars", d: bars.join("") }));
}

/** Runs of positions with one verdict. @param {ReviewedPosition[]} positions */
function stretchesOf(positions) {
  /** @type {ReviewedPosition[][]} */
  const stretches = [];
  for (const position of positions) {
    const stretch = stretches.at(-1);
    if (stretch?.[0].verdict === position.verdict) stretch.push(position);
    else stretches.push([position]);
  }
  return stretches;
}

/**
 * Left, right, Home and End are the whole page's keys already.
 * @type {(plot: HTMLElement, player: ReplayPlayer, landmarks: number[]) => void}
 */
function connectScrubbing(plot, player, landmarks) {
  onScrub(plot, (share) => player.seek(Math.round(share * Number(plot.ariaValueMax))));
  plot.addEventListener("keydown", (event) => {
    const { seq } = player;
    const target = {
      ArrowUp: seq + 1,
      ArrowDown: seq - 1,
      PageUp: landmarks.find((each) => each > seq) ?? seq,
      PageDown: landmarks.findLast((each) => each < seq) ?? seq,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    player.seek(target);
  });
}
