import { byId, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { keepCurrent } from "./live.js";

const DAY_MS = 24 * 3600 * 1000;

const countdown = byId("countdown");
// From the server's reckoning, since a device's clock may be wrong.
const nextAt = Date.now() + Number(countdown.dataset.remainingMs);
setInterval(() => {
  setText(countdown, formatClock((((nextAt - Date.now()) % DAY_MS) + DAY_MS) % DAY_MS));
}, 250);

keepCurrent({ shows: (key) => Boolean(document.getElementById(`daily-${key}`)), pollMs: 8000 });
