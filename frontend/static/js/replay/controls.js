/** The transport bar of `replay/screen.html`, and its keys. */

/** @import { Playback } from "./playback.js" */
import { byId, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { SPEEDS } from "./playback.js";
import { connectKeys } from "./shortcuts.js";

const LEAP = 10;

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal Disconnects them.
 */
export function connectControls(playback, signal) {
  const scrubber = byId("replay-scrubber", HTMLInputElement);
  const speed = byId("replay-speed", HTMLSelectElement);
  const toggle = byId("replay-toggle");
  const timed = playback.timelines.some((timeline) => timeline.timed);

  /** @param {number} steps */
  const step = (steps) => () => playback.seek(playback.position + steps);
  /** @param {number} notches */
  const shift = (notches) => () =>
    playback.setPace({ speed: SPEEDS[SPEEDS.indexOf(playback.speed) + notches] ?? playback.speed });
  const buttons = {
    first: step(-Infinity),
    previous: step(-1),
    toggle: () => playback.toggle(),
    next: step(1),
    last: step(Infinity),
  };
  const keys = {
    " ": buttons.toggle,
    k: buttons.toggle,
    arrowleft: buttons.previous,
    arrowright: buttons.next,
    j: step(-LEAP),
    l: step(LEAP),
    home: buttons.first,
    end: buttons.last,
    "-": shift(-1),
    "+": shift(1),
    "=": shift(1),
  };

  /** The moves made by then, in all the runs. @param {number} position */
  const movesAt = (position) =>
    playback.stops[position].seqs.reduce(
      (sum, seq, run) => sum + playback.timelines[run].frames[seq].state.moves,
      0,
    );

  function showClock() {
    const { timeMs, stops, position, last } = playback;
    const parts = timed
      ? [timeMs, stops[last].atMs].map(formatClock)
      : [position, last].map(movesAt);
    setText(byId("replay-clock"), parts.join(" / "));
  }

  function show() {
    scrubber.max = String(playback.last);
    scrubber.value = String(playback.position);
    scrubber.ariaValueText = `${movesAt(playback.position)} of ${movesAt(playback.last)} moves`;
    speed.value = String(playback.speed);
    setText(byId("replay-toggle-label"), playback.playing ? "Pause" : "Play");
    toggle.classList.toggle("playing", playback.playing);
    showClock();
  }

  speed.replaceChildren(...SPEEDS.map((each) => new Option(`${each}×`, String(each))));
  if (document.getElementById("replay-skip")) connectPace(playback, timed, signal);
  const options = { signal };
  for (const [name, command] of Object.entries(buttons)) {
    byId(`replay-${name}`).addEventListener("click", command, options);
  }
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber), options);
  speed.addEventListener("change", () => playback.setPace({ speed: Number(speed.value) }), options);
  connectKeys(keys, signal);
  playback.addEventListener("change", show, options);
  playback.addEventListener("tick", showClock, options);
  show();
}

/** `replay/pace.html`. @type {(playback: Playback, timed: boolean, signal: AbortSignal) => void} */
function connectPace(playback, timed, signal) {
  const skip = byId("replay-skip", HTMLInputElement);
  const show = () => {
    skip.checked = playback.skipsWaits;
  };
  byId("replay-skip-label").hidden = !timed;
  byId("replay-untimed").hidden = playback.timelines.every(
    (timeline) => timeline.timed || timeline.frames.length === 1,
  );
  skip.addEventListener("change", () => playback.setPace({ skipsWaits: skip.checked }), { signal });
  playback.addEventListener("change", show, { signal });
  show();
}
