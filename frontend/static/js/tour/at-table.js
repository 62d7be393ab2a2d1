/** The tour at the table: Previous and Next deal, and where the player stands. */

/** @import { Rules } from "api" */
import { confirmed } from "../confirm.js";
import { make, setText } from "../dom.js";
import { keyOf } from "../keys.js";
import { orNull, queryString, rulesQuery } from "../rest.js";
import { explain } from "../table/commands.js";
import { RULE_SETS } from "../table/launcher.js";
import { tell } from "../table/messages.js";
import { Way } from "../table/way.js";
import { dealLabel, markOf, neighbour, progressInWords } from "./marks.js";
import { copyOf, dealAddress, moveBookmark, noteResult, refreshTour, tourOf } from "./progress.js";

const LEAVE = {
  title: "Leave this deal?",
  text: "You are in the middle of this game, and it is lost. The deal can be played again from your map, and one that you have won before stays won.",
  verb: "Leave it",
};
const HISTORY = { ".": "", l: "Lost before", x: "Impossible", s: "Won before", w: "Won before" };

export default class TourWay extends Way {
  #rules = this.session.game.rules;
  #deal = this.session.game.deal ?? 0;
  #mapAddress = `/tour?${queryString({ ...rulesQuery(this.#rules), from: this.#deal })}`;
  #standing = make("small");
  #summary = make("p", { role: "status" });
  #back = this.#previousButton();
  #backFromResult = this.#previousButton();
  /** The status of the game when the tour was last asked for. */
  #askedAt = "";
  /** @type {Promise<unknown> | undefined} */
  #asking;
  #isLeaving = false;

  show() {
    const { status } = this.session.game;
    if (!this.#askedAt) this.#build();
    // While a game is being played, nothing here changes.
    else if (status === this.#askedAt && !this.session.isOver) return;
    noteResult(this.session);
    this.#describe();
    if (status === this.#askedAt || (this.#askedAt && status === "verifying")) return;
    this.#askedAt = status;
    // A visitor who only followed a link to one deal sets the solver no work.
    const survey = copyOf(this.#rules) && this.#deal;
    this.#asking = refreshTour(this.#rules, survey).then(() => this.#describe(), orNull);
  }

  /** @param {string} [difficulty] */
  async next(difficulty) {
    const rules = RULE_SETS[difficulty ?? this.#rules.key];
    if (rules.key === this.#rules.key) return this.#step(1);
    return this.#leaveFor(rules, async () => {
      await refreshTour(rules).catch(orNull);
      const { bookmark, first_unwon } = tourOf(rules);
      return bookmark ?? first_unwon ?? 1;
    });
  }

  /** @param {1 | -1} step */
  #step(step) {
    return this.#leaveFor(this.#rules, async () => {
      if (!copyOf(this.#rules)) await this.#asking;
      const deal = neighbour(tourOf(this.#rules).map, this.#deal, step);
      if (!deal) tell(`This is the ${step > 0 ? "last" : "first"} deal of the tour.`);
      return deal;
    });
  }

  /** @type {(rules: Rules, choose: () => Promise<number | null>) => Promise<void>} */
  async #leaveFor(rules, choose) {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    try {
      const deal = await choose();
      if (!deal || !(await this.#giveUp())) return;
      const { bookmark } = tourOf(rules);
      const isSkip = rules === this.#rules && bookmark === this.#deal && deal > bookmark;
      if (isSkip) moveBookmark(rules, { deal, only_forward: true });
      await this.launcher.start({ mode: "practice", deal: String(deal), ...rulesQuery(rules) });
    } finally {
      this.#isLeaving = false;
    }
  }

  /** False if the player would rather play on. */
  async #giveUp() {
    const { session } = this;
    if (session.isOver || !session.state?.moves) return true;
    if (!(await confirmed(LEAVE))) return false;
    if (!session.isOver) session.act("resign");
    noteResult(session);
    return true;
  }

  #build() {
    this.labelNext("Next deal");
    const title = make("a", { href: this.#mapAddress }, "The tour");
    this.panel.append(make("p", {}, make("b", {}, title), this.#standing), this.#back);
    this.result.append(this.#summary, this.#backFromResult);
    /** @param {KeyboardEvent} event */
    const goBack = (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      if (isPlain && keyOf(event) === "b" && !document.querySelector("dialog[open]"))
        this.#back.click();
    };
    document.addEventListener("keydown", goBack, { signal: this.signal });
  }

  #describe() {
    const { map, bookmark } = tourOf(this.#rules);
    const before = this.session.isOver ? "" : HISTORY[markOf(map, this.#deal)];
    setText(this.#standing, [before, progressInWords(map)].filter(Boolean).join(" · "));
    for (const button of [this.#back, this.#backFromResult]) {
      button.ariaDisabled = String(!neighbour(map, this.#deal, -1));
    }
    const next = neighbour(map, this.#deal, 1);
    let onward = make("small", {}, next ? `Next is ${dealLabel(next)}` : "That was the last");
    if (bookmark && bookmark !== this.#deal && bookmark !== next) {
      const link = make("a", { href: dealAddress(this.#rules, bookmark) }, dealLabel(bookmark));
      onward = make("small", {}, "Your bookmark: ", link);
    }
    const toMap = make("a", { href: this.#mapAddress }, `The tour: ${progressInWords(map)}`);
    const summary = [make("b", {}, toMap), onward];
    const words = summary.map(({ textContent }) => textContent).join("");
    if (this.#summary.textContent !== words) this.#summary.replaceChildren(...summary);
  }

  #previousButton() {
    const button = make("button", { type: "button", className: "button" }, "Previous");
    // A double click means it once.
    button.onclick = ({ detail }) => detail > 1 || this.#step(-1).catch(explain);
    return button;
  }
}
