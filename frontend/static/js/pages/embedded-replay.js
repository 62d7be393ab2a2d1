import { pageData } from "../dom.js";
import { readFragment } from "../replay/move-list.js";
import { ReplayPlayer } from "../replay/player.js";

const { playback } = new ReplayPlayer(pageData("replays"));
const named = readFragment(location.hash);
if (named) playback.seekAction(named.seq, named.run);
