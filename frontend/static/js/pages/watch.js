import { byId } from "../dom.js";
import { keepCurrent } from "../site/live.js";
import { Channel } from "../watch/channel.js";
import { showOf } from "../watch/programme.js";

const POLL_MS = 8000;

const channel = new Channel();
channel.next();
keepCurrent({ pollMs: POLL_MS, onChange: () => channel.followProgramme() });
byId("watch-next").addEventListener("click", () => channel.next());

// On the document, since the lists are replaced as they change.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-show]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  channel.choose(showOf(link));
  scrollTo({ top: 0 });
});
