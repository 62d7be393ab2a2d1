/** The way into a room's next race, for a member who is at a table or watching. */

/** @import { Room } from "api" */
import { confirmed } from "../confirm.js";
import { make, setText } from "../dom.js";
import { counted } from "../format.js";
import { orNull, post } from "../rest.js";
import { followRoom } from "./room-line.js";
import {
  candidates,
  dailyWarning,
  endingQuestion,
  holdUp,
  nextRace,
  readiness,
  starters,
} from "./words.js";

export class Rematch {
  #note = make("p", { className: "muted", role: "status" });
  #ready = make("button", { type: "button", className: "button primary", autofocus: true });
  #start = make("button", { type: "button", className: "button" });
  #end = make("button", { type: "button", className: "button" }, "End the race");
  #back = make("a", { className: "button" }, "Back to the room");
  element = make(
    "div",
    { className: "rematch", hidden: true },
    this.#note,
    this.#ready,
    this.#start,
    this.#end,
    this.#back,
  );
  #socket;
  #isOwnResult;
  #reactions;

  /**
   * @param {string} code
   * @param {string} rulesKey Those of the race just run. Any other game is no mere rematch.
   * @param {boolean} [isOwnResult] It shows only once the member's game is over, as the room may
   *   not know yet.
   */
  constructor(code, rulesKey, isOwnResult = false) {
    this.#isOwnResult = isOwnResult;
    this.#back.href = `/rooms/${code}`;
    this.#reactions = this.#offerReactions(code);
    this.#socket = followRoom(code, {
      onRoom: (room) => this.#show(room, room.daily || room.rules.key !== rulesKey),
      onRefusal: (reason) => setText(this.#note, reason),
      onDrop: () => {
        // The next race may change meanwhile, unseen.
        this.#ready.hidden = this.#start.hidden = this.#end.hidden = true;
        setText(this.#note, "Reconnecting to the room…");
      },
    });
    this.#ready.onclick = () =>
      this.#socket.send({ type: "ready", ready: this.#ready.ariaPressed !== "true" });
    this.#start.onclick = () => this.#socket.send({ type: "start" });
  }

  close() {
    this.#socket.close();
  }

  /** Only rooms have them, so no other table loads them. @param {string} code */
  async #offerReactions(code) {
    const loaded = await import("./reactions.js").catch(() => null);
    if (!loaded) return null;
    const reactions = new loaded.Reactions((reaction) =>
      post(`/rooms/${code}/react`, { reaction }).catch(orNull),
    );
    this.element.append(reactions.element);
    return reactions;
  }

  /** @type {(room: Room, isOtherGame: boolean) => void} */
  #show(room, isOtherGame) {
    const { me, members, phase } = room;
    const mayRace = Boolean(me?.eligible && (this.#isOwnResult || !me.racing));
    const isAlone = candidates(room).length < 2;
    const news = [
      isOtherGame && mayRace && `Next race · ${nextRace(room)}.`,
      dailyWarning(room),
      holdUp(room),
    ];
    setText(this.#note, me ? news.filter(Boolean).join(" ") : "You are no longer in this room.");

    const wish = room.daily ? "Race today’s daily" : isOtherGame ? "Race it" : "Rematch";
    const words = me?.ready ? "Waiting" : wish;
    const isWanted = members.some(({ ready }) => ready) && !isAlone;
    setText(this.#ready, isWanted ? `${words} · ${readiness(room)}` : words);
    this.#ready.ariaPressed = String(Boolean(me?.ready));
    this.#ready.hidden = !mayRace || isAlone;

    const racers = starters(room);
    setText(this.#start, isAlone ? "Race alone" : `Start with ${counted(racers, "racer")}`);
    this.#start.hidden = !(me?.host && mayRace && phase === "lobby" && (isAlone || me.ready));
    this.#end.hidden = !(me?.host && room.can_end);
    this.#end.onclick = async () => {
      if (await confirmed(endingQuestion(room))) this.#socket.send({ type: "end" });
    };
    this.#reactions.then((reactions) => reactions?.showRoom(room));
    this.element.hidden = false;
  }
}
