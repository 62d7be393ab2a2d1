/** The fixed set of reactions: buttons to send one, and those that were just sent. */

/** @import { Reaction } from "api" */
import { make } from "../dom.js";

/** @type {Record<Reaction["reaction"], [sign: string, words: string]>} */
const REACTIONS = {
  hello: ["👋", "Hello"],
  good_luck: ["🍀", "Good luck"],
  well_played: ["👏", "Well played"],
  so_close: ["😅", "So close"],
  thanks: ["🙏", "Thanks"],
  one_more: ["🔁", "One more?"],
};

/** Its styles are in reactions.css. */
export class Reactions {
  #buttons = make("div", { className: "reaction-buttons", role: "group", ariaLabel: "React" });
  #said = make("div", { className: "reactions-said", role: "log", ariaLabel: "Reactions" });
  element = make("div", { className: "reactions" }, this.#buttons, this.#said);
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();

  /** @param {(reaction: string) => unknown} send */
  constructor(send) {
    for (const [code, [sign, words]] of Object.entries(REACTIONS)) {
      const button = make("button", { type: "button", title: words, ariaLabel: words }, sign);
      button.className = "button quiet";
      button.onclick = () => send(code);
      this.#buttons.append(button);
    }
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
      const [sign, words] = REACTIONS[reaction.reaction];
      const picture = make("span", { ariaHidden: "true" }, sign);
      const line = make("p", {}, picture, " ", make("b", {}, nameOf(reaction)), ` ${words}`);
      this.#shown.set(reaction.id, line);
      this.#said.append(line);
    }
  }
}
