/** The big screen: the standings and the countdown, with nobody's row picked out. */

import { byId } from "../dom.js";
import { EntrantsTable } from "./entrants.js";
import { follow, phaseNow } from "./following.js";

const table = new EntrantsTable();
follow((snapshot) => snapshot && table.show(snapshot.results, null, phaseNow() === "finished"));

byId("full-screen").hidden = !document.fullscreenEnabled;
document.onfullscreenchange = () => {
  byId("screen-controls").hidden = Boolean(document.fullscreenElement);
};
byId("full-screen").onclick = async () => {
  await document.documentElement.requestFullscreen();
  // A projector's laptop would otherwise go dark. Plain HTTP pages cannot ask.
  await navigator.wakeLock?.request().catch(() => {});
};
