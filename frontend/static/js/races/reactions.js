/** The fixed set of reactions: buttons to send one, and those that were just sent. */

/** @import { Reaction, Room } from "api" */
import { make } from "../dom.js";

/** @type {Record<Reaction["reaction"], string>} */
const REACTIONS = {
  hello: "Hello",
  good_luck: "Good luck",
  well_played: "Well played",
  so_close: "So close",
  thanks: "Thanks",
  one_more: "One more?",
};

// It brings its own styles, since a table loads it only after a room's race.
const href = String(new URL("../../css/reactions.css", import.meta.url));
document.head.append(make("link", { rel: "stylesheet", href }));

export class Reactions {
  #buttons = make("div", { className: "reaction-buttons", role: "group", ariaLabel: "React" });
  #said = make("div", { className: "reactions-said", role: "log", ariaLabel: "Reactions" });
  element = make("div", { className: "reactions" }, this.#buttons, this.#said);
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();

  /** @param {(reaction: string) => unknown} send */
  constructor(send) {
    for (const [code, words] of Object.entries(REACTIONS)) {
      const button = make("button", { type: "button", className: "button" }, words);
      button.onclick = () => send(code);
      this.#buttons.append(button);
    }
  }

  /** In a room, people go by their nicknames. @param {Room} room */
  showRoom({ reactions, members, me }) {
    /** @param {Reaction} reaction */
    const nameOf = ({ player, username }) =>
      members.find((member) => member.player === player)?.nickname ?? username;
    this.show(reactions, me !== null && members.length > 1, nameOf);
  }

  /**
   * @param {Reaction[]} reactions As in the latest snapshot.
   * @param {boolean} mayReact
   * @param {(reaction: Reaction) => string} [nameOf]
   */
  show(reactions, mayReact, nameOf = ({ username }) => username) {
    this.#buttons.hidden = !mayReact;
    for (const [id, line] of this.#shown) {
      if (reactions.some((reaction) => reaction.id === id)) continue;
      line.remove();
      this.#shown.delete(id);
    }
    // Only what is new is added, so that a screen reader says each once.
    for (const reaction of reactions.filter(({ id }) => !this.#shown.has(id))) {
      const words = REACTIONS[reaction.reaction];
      const line = make("p", {}, make("b", {}, nameOf(reaction)), `: ${words}`);
      this.#shown.set(reaction.id, line);
      this.#said.append(line);
    }
  }
}
