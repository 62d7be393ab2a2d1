import { pageData } from "../dom.js";
import { connectAddress } from "../replay/address.js";
import { connectPictures } from "../replay/pictures.js";
import { ReplayPlayer } from "../replay/player.js";
import { connectReview } from "../review/panel.js";
import { connectTryFromHere } from "../review/try-from-here.js";
import { motionIsReduced } from "../settings.js";

const player = new ReplayPlayer(pageData("replays"));
connectAddress(player.playback);
connectPictures(player);
connectTryFromHere(player);
const cameForReview = connectReview(player);
if (!location.hash && !cameForReview && !motionIsReduced()) player.playback.play();
