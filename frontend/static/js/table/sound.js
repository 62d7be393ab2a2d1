/** Sounds, synthesised so that there is nothing to download. */

import { settings } from "../settings.js";

/** Each note is [hertz, seconds from now, seconds long]. */
const SOUNDS = {
  move: [[190, 0, 0.07]],
  home: [
    [659, 0, 0.16],
    [988, 0.05, 0.2],
  ],
  refusal: [
    [147, 0, 0.1],
    [123, 0.1, 0.14],
  ],
  win: [523, 659, 784, 1047, 784, 1047, 1319].map((pitch, beat) => [pitch, beat * 0.11, 0.5]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
