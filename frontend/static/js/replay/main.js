import { pageData } from "../dom.js";
import { motionIsReduced } from "../settings.js";
import { connectAddress } from "./address.js";
import { ReplayPlayer } from "./player.js";

const { playback } = new ReplayPlayer(pageData("replays"));
connectAddress(playback);
if (!location.hash && !motionIsReduced()) playback.play();
