/** The room's page. It acts over REST, and shows whatever the room's socket says. */

/** @import { Room } from "api" */
import { confirmed } from "../confirm.js";
import { byId, setText, siteName } from "../dom.js";
import { counted } from "../format.js";
import { LiveSocket } from "../net/socket.js";
import { pageOwner } from "../player/identity.js";
import { post } from "../rest.js";
import { copyFor } from "../sharing.js";
import { asPlayer } from "./acting.js";
import { Reactions } from "./reactions.js";
import { chosenName, chosenRace, showSettings } from "./room-fields.js";
import { followRoom } from "./room-line.js";
import { chosenMember, showMembers } from "./room-members.js";
import { showScore } from "./room-score.js";
import { StandingsPanel } from "./standings.js";
import { advice, endingQuestion, nextRace, starters } from "./words.js";

const LEAVING = {
  title: "Leave the race?",
  text: "Leaving the room gives up your game.",
  verb: "Leave",
};
const RESETTING = {
  title: "Reset the score?",
  text: "Everyone starts again from no points. That cannot be undone.",
  verb: "Reset the score",
};

const code = byId("code").textContent;
const nickname = byId("nickname", HTMLInputElement);
const locked = byId("locked", HTMLInputElement);
const reactions = new Reactions((reaction) => act("react", { reaction }));
byId("problem").after(reactions.element);
/** @type {Room | null} */
let room = null;
/** @type {LiveSocket | undefined} */
let raceSocket;
let socket = listen();
let listener = pageOwner();

/** The visitor may have been nobody when the socket opened, and become a guest in any tab. */
function listenAsPlayer() {
  if (listener === pageOwner()) return;
  listener = pageOwner();
  socket.close();
  socket = listen();
}

function listen() {
  return followRoom(code, {
    onRoom: show,
    onRefusal: (reason) => setText(byId("problem"), reason),
    onDrop: () => setText(byId("status"), "Reconnecting…"),
  });
}

/** @param {Room} next */
function show(next) {
  const before = room;
  room = next;
  const { me, race, name } = next;
  setText(byId("title"), name ?? "Room");
  document.title = `${name ?? `Room ${code}`} · ${siteName()}`;
  byId("is-locked").hidden = !next.locked;
  setText(byId("next-game"), nextRace(next));
  setText(byId("status"), advice(next));
  showMembers(next);
  showScore(next);
  showControls(next);
  reactions.showRoom(next);
  if (settingsOf(next) !== (before && settingsOf(before))) showSaved(next);
  if (me && me.nickname !== before?.me?.nickname) nickname.value = me.nickname ?? "";
  if (me?.nickname) byId("nickname-field").hidden = false;
  if (before?.me && !me) setText(byId("problem"), "You are no longer in this room.");
  // An unlisted room's race is refused to a visitor until they join.
  const isNew = race?.id !== before?.race?.id || Boolean(me) !== Boolean(before?.me);
  if (race && isNew) followRace(race.id);
}

/** @param {Room} room */
const settingsOf = (room) =>
  JSON.stringify([
    room.name,
    room.locked,
    room.rules.key,
    room.daily,
    room.listed,
    room.open_boards,
  ]);

/** @param {Room} room */
function showSaved(room) {
  showSettings(room);
  locked.checked = room.locked;
}

/** @param {Room} room */
function showControls(room) {
  const { me, phase } = room;
  const mayStart = Boolean(me?.host) && phase === "lobby";
  byId("joining").hidden = !me && room.locked && room.members.length > 0;
  byId("join").hidden = me !== null;
  byId("rename").hidden = byId("leave").hidden = me === null;
  byId("room-settings").hidden = !me?.host;
  byId("race-settings", HTMLFieldSetElement).disabled = !mayStart;
  byId("end").hidden = !(me?.host && room.can_end);
  Object.assign(byId("resume"), { hidden: !me?.racing, href: `/games/${me?.game}` });

  const racers = starters(room);
  Object.assign(byId("start"), { hidden: !mayStart, disabled: !racers });
  setText(byId("start"), `Start with ${counted(racers, "racer")}`);
  const ready = byId("ready");
  ready.hidden = !me?.eligible || me.racing || mayStart;
  ready.classList.toggle("primary", !me?.ready);
  setText(ready, me?.ready ? "Not ready after all" : "I’m ready");
}

/** @param {string} id */
function followRace(id) {
  const panel = new StandingsPanel(byId("standings"));
  byId("latest").hidden = true;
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

/** @type {(action: string, body?: object) => Promise<boolean>} */
const act = (action, body) => asPlayer(() => post(`/rooms/${code}/${action}`, body));

/** What could not be saved must not stay on show. @param {object} settings */
async function save(settings) {
  if ((await act("settings", settings)) || !room) return;
  byId("room-name").blur();
  showSaved(room);
}

/** @type {(id: string, listener: (room: Room) => unknown, event?: string) => void} */
const on = (id, listener, event = "click") =>
  byId(id).addEventListener(event, () => room && listener(room));

byId("joining").addEventListener("submit", async (event) => {
  event.preventDefault();
  await act("join", { nickname: nickname.value });
  listenAsPlayer();
});
addEventListener("storage", listenAsPlayer);
on("ready", ({ me }) => act("ready", { ready: !me?.ready }));
on("start", () => act("start"));
on("end", async (room) => (await confirmed(endingQuestion(room))) && act("end"));
on("reset", async () => (await confirmed(RESETTING)) && act("reset"));
on("remove", () => act("remove", chosenMember()));
on("hand-over", () => act("host", chosenMember()));
on("leave", async ({ me, daily }) => {
  if (me?.racing && !daily && !(await confirmed(LEAVING))) return;
  if (await act("leave")) location.assign("/races");
});
on("room-name", () => save(chosenName()), "change");
on("race-settings", () => save(chosenRace()), "change");
on("locked", () => save({ locked: locked.checked }), "change");
byId("invite").addEventListener("click", () =>
  copyFor(byId("invite"), byId("invite").dataset.link ?? ""),
);
