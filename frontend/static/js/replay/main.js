import { pageData } from "../dom.js";
import { connectReview } from "../review/panel.js";
import { connectTryFromHere } from "../review/try-from-here.js";
import { motionIsReduced } from "../settings.js";
import { connectAddress } from "./address.js";
import { ReplayPlayer } from "./player.js";

const player = new ReplayPlayer(pageData("replays"));
connectAddress(player.playback);
connectTryFromHere(player);
const cameForReview = connectReview(player);
if (!location.hash && !cameForReview && !motionIsReduced()) player.playback.play();
