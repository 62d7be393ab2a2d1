import { byId } from "../dom.js";
import { keepCurrent } from "./live.js";

keepCurrent({ shows: (key) => key === byId("ranking").dataset.rules, pollMs: 30_000 });
