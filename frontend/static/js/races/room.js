/** The room's page. It acts over REST, and shows whatever the room's socket says. */

/** @import { Member, Room } from "./types.js" */
import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { post } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { rulesName } from "../table/facts.js";
import { StandingsPanel } from "../table/standings.js";
import { asPlayer } from "./acting.js";
import { chosenSettings, showSettings } from "./room-fields.js";
import { copyFor } from "./sharing.js";
import { advice, candidates, stateOf } from "./words.js";

const path = `/rooms/${byId("code").textContent}`;
/** @type {Room | null} */
let room = null;
/** @type {LiveSocket | undefined} */
let raceSocket;
let socket = listen();

function listen() {
  return new LiveSocket(`/ws${path}`, {
    onMessage: (news) =>
      news.type === "room" ? show(news) : setText(byId("problem"), news.message),
    onDrop: () => setText(byId("status"), "Reconnecting…"),
  });
}

/** @param {Room} next */
function show(next) {
  const before = room;
  room = next;
  const { me, phase, members, race } = next;
  // A racer who comes back here in mid-race is not sent away again.
  const isCalled = before ? before.me?.game !== me?.game : phase === "countdown";
  if (me?.racing && isCalled) return location.assign(`/games/${me.game}`);

  setText(byId("next-game"), `${next.daily ? "Today’s daily: " : ""}${rulesName(next.rules)}`);
  setText(byId("status"), advice(next));
  setText(byId("headcount"), `${members.length} of ${next.size}`);
  byId("members").replaceChildren(...members.map(memberItem));
  showControls(next);
  if (settingsOf(next) !== (before && settingsOf(before))) showSettings(next);
  if (race && race.id !== before?.race?.id) followRace(race.id);
}

/** @param {Room} room */
const settingsOf = ({ rules, daily, listed }) => String([rules.key, daily, listed]);

/** @param {Room} room */
function showControls(room) {
  const { me, phase } = room;
  const hosting = Boolean(me?.host) && phase === "lobby";
  byId("join").hidden = me !== null;
  byId("leave").hidden = me === null;
  byId("room-settings").hidden = !hosting;
  Object.assign(byId("resume"), { hidden: !me?.racing, href: `/games/${me?.game}` });

  const racers = candidates(room).filter(({ ready, host }) => ready || host).length;
  Object.assign(byId("start"), { hidden: !hosting, disabled: !racers });
  setText(byId("start"), `Start with ${counted(racers, "racer")}`);
  const ready = byId("ready");
  ready.hidden = !me?.eligible || me.racing || hosting;
  ready.classList.toggle("primary", !me?.ready);
  setText(ready, me?.ready ? "Not ready after all" : "I’m ready");
}

/** @param {Member} member */
function memberItem(member) {
  const badges = [member.host && "Host", member.bot && "Bot"].filter((badge) => badge !== false);
  const item = make(
    "li",
    { className: member.username === room?.me?.username ? "me" : "" },
    make("b", {}, member.username),
    ...badges.map((badge) => make("span", { className: "badge" }, badge)),
    make("span", { className: "state" }, stateOf(member)),
  );
  item.dataset.state = stateOf(member);
  return item;
}

/** @param {string} id */
function followRace(id) {
  const panel = new StandingsPanel(byId("standings"));
  byId("watch", HTMLAnchorElement).href = `/races/${id}`;
  raceSocket?.close();
  raceSocket = new LiveSocket(`/ws/races/${id}`, {
    onMessage(news) {
      if (news.type !== "standings") return;
      panel.show(news);
      byId("latest").hidden = false;
    },
  });
}

/** @type {(action: string, body?: object) => Promise<void>} */
const act = (action, body) => asPlayer(() => post(`${path}/${action}`, body));

byId("join").addEventListener("click", async () => {
  await act("join");
  // The visitor may have been nobody when the socket opened.
  socket.close();
  socket = listen();
});
byId("ready").addEventListener("click", () => act("ready", { ready: !room?.me?.ready }));
byId("start").addEventListener("click", () => act("start"));
byId("room-settings").addEventListener("change", () => act("settings", chosenSettings()));
byId("leave-anyway").addEventListener("click", () => act("leave"));
byId("leave").addEventListener("click", () =>
  room?.me?.racing && !room.daily ? byId("forfeit", HTMLDialogElement).showModal() : act("leave"),
);
byId("invite").addEventListener("click", () => copyFor(byId("invite"), location.origin + path));
