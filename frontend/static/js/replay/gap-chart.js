/** Who of two runs is ahead, and by how much. It lines up with the scrubber. */

/** @import { Playback } from "./playback.js" */
import { make, setText } from "../dom.js";
import { formatGap } from "../format.js";
import { drawn } from "../svg.js";
import { gaps, parting } from "./comparison.js";
import { onScrub } from "./scrubbing.js";

// The drawing is one unit wide for each stop, and a lead of this much is its full height.
const HEIGHT = 100;
const LEAST_SPAN_MS = 1000;

/** @type {(figure: HTMLElement, playback: Playback) => void} */
export function showGapChart(figure, playback) {
  const { timelines, last } = playback;
  figure.hidden = timelines.length !== 2 || !timelines.every(({ timed }) => timed);
  if (figure.hidden) return;
  const leads = gaps(playback);
  const names = timelines.map(({ replay }) => replay.username);
  const [most, least] = [Math.max(0, ...leads), Math.min(0, ...leads)];
  const spanMs = Math.max(LEAST_SPAN_MS, most - least);
  /** @param {number} leadMs */
  const heightOf = (leadMs) => (HEIGHT * ((most + least + spanMs) / 2 - leadMs)) / spanMs;
  /** @param {number} position */
  const across = (position) => `${(100 * position) / last}%`;
  /** @param {number} leadMs */
  const inWords = (leadMs) =>
    Math.round(leadMs)
      ? `${names[leadMs > 0 ? 0 : 1]} by ${formatGap(Math.round(leadMs))}`
      : "Level";

  const level = heightOf(0);
  const areas = [Math.max, Math.min].map((side, run) => {
    const points = leads.map((leadMs, position) => `${position} ${heightOf(side(0, leadMs))}`);
    return drawn("path", { "data-run": run, d: `M0 ${level}L${points.join("L")}V${level}z` });
  });
  const frame = { viewBox: `0 0 ${last} ${HEIGHT}`, preserveAspectRatio: "none" };
  const axis = drawn("path", { class: "axis", d: `M0 ${level}H${last}` });
  const cursor = make("i", { className: "cursor" });
  const widest = [most, least].filter(Boolean).map(inWords).join(", and ") || "Level";
  const plot = make(
    "div",
    { className: "plot", role: "img", ariaLabel: `The gap. At its widest: ${widest}` },
    drawn("svg", frame, ...areas, axis),
    cursor,
  );
  const keys = names.map((name, run) => {
    const key = make("span", { className: "key" }, `${name} ahead`);
    key.dataset.run = String(run);
    return key;
  });

  const seqs = parting(timelines);
  if (seqs) {
    const mark = make("i", { className: "fork" });
    const position = playback.stops.findIndex((stop) =>
      seqs.some((seq, run) => stop.seqs[run] >= seq),
    );
    mark.style.left = across(position);
    plot.append(mark);
    keys.push(make("span", { className: "key fork" }, "Routes part"));
  }

  const reading = make("b");
  figure.replaceChildren(plot, make("figcaption", {}, ...keys, reading));
  function follow() {
    cursor.style.left = across(playback.position);
    setText(reading, inWords(leads[playback.position]));
  }
  follow();
  playback.addEventListener("change", follow);
  onScrub(plot, (share) => playback.seek(Math.round(share * last)));
}
