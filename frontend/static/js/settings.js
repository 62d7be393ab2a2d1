/** The player's preferences. Those that CSS needs are mirrored on the root element. */

import { load, save } from "./storage.js";

const DEFAULTS = {
  theme: /** @type {"system" | "light" | "dark" | "classic"} */ ("system"),
  clicks: /** @type {"send" | "select"} */ ("send"),
  clicksUseCells: true,
  autoplay: /** @type {"off" | "safe" | "eager"} */ ("safe"),
  cardFaces: /** @type {"large" | "classic"} */ ("large"),
  fourColours: false,
  leftHanded: false,
  hideClock: false,
  sound: false,
  reducedMotion: false,
  timeLimit: false,
  pace: false,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Settings} */
export const settings = { ...DEFAULTS };

/** @type {Set<() => void>} */
const listeners = new Set();
const systemMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const motionIsReduced = () => settings.reducedMotion || systemMotion.matches;

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  save("settings", { ...load("settings", {}), ...changes });
  refresh();
}

/**
 * @param {() => void} listener
 * @returns {() => void} Stops listening.
 */
export function onSettingsChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function refresh() {
  Object.assign(settings, DEFAULTS, load("settings", {}));
  const root = document.documentElement;
  root.dataset.theme = settings.theme;
  root.classList.toggle("left-handed", settings.leftHanded);
  root.classList.toggle("clock-hidden", settings.hideClock);
  root.classList.toggle("reduced-motion", motionIsReduced());
  for (const listener of listeners) listener();
}

refresh();
systemMotion.addEventListener("change", refresh);
addEventListener("storage", ({ key }) => key?.endsWith(":settings") && refresh());
