/** A win streak at the table: the run so far, and a warning before the resignation that ends it. */

/** @import { WinStreak } from "api" */
import { confirmed } from "../confirm.js";
import { make, setText } from "../dom.js";
import { counted } from "../format.js";
import { get, orNull, queryString, rulesQuery } from "../rest.js";
import { isDeadEnd } from "../table/choices.js";
import { explain } from "../table/commands.js";
import { hush, narrate } from "../table/messages.js";
import { Way } from "../table/way.js";

export default class StreakWay extends Way {
  #query = rulesQuery(this.session.game.rules);
  #address = `/win-streak?${queryString(this.#query)}`;
  #title = make("a", { href: this.#address }, "Win streak");
  #standing = make("small");
  #giveUp = make("button", { type: "button", className: "button" }, "Give up");
  #verdict = make("b");
  #onward = make("small");
  /** @type {WinStreak | null} */
  #ladder = null;
  /** How the game stood when the ladder was last asked for. */
  #askedAt = "";

  show() {
    const { status, flagged } = this.session.game;
    if (!this.#askedAt) this.#build();
    const standing = `${status} ${flagged}`;
    if (standing !== this.#askedAt) this.#ask(standing);
    this.#describe();
  }

  /** Another rule set has a ladder of its own, and this game waits. @param {string} [difficulty] */
  async next(difficulty) {
    const { game, isOver } = this.session;
    const isElsewhere = difficulty && difficulty !== game.rules.difficulty;
    if (!isOver && !isElsewhere) return this.#resign();
    return this.launcher.start({
      mode: game.terms.key,
      ...(difficulty ? { difficulty } : this.#query),
    });
  }

  get givingUp() {
    const wins = this.#ladder?.current;
    const next = "Only a win brings the next deal. Giving up starts you again from nothing";
    return {
      title: wins ? `End your win streak of ${wins}?` : "End this win streak?",
      text: `${next}, though your best is kept. There is no clock: you can leave, and this game will wait.`,
      verb: "Give up and end it",
    };
  }

  async #resign() {
    if (!(await confirmed(this.givingUp)) || this.session.isOver) return;
    this.session.act("resign");
    narrate("You gave up.");
  }

  /** @param {string} standing */
  async #ask(standing) {
    this.#askedAt = standing;
    // A note that no move is left would outlast the game.
    if (this.session.isOver) hush();
    const ladder = await get("/win-streak", this.#query).catch(orNull);
    if (this.#askedAt !== standing || this.signal.aborted) return;
    this.#ladder = ladder;
    this.#describe();
  }

  #build() {
    this.#giveUp.onclick = ({ detail }) => detail > 1 || this.#resign().catch(explain);
    this.panel.append(make("p", {}, make("b", {}, this.#title), this.#standing), this.#giveUp);
    const toRun = make("a", { href: this.#address, className: "button" }, "Your run");
    this.result.append(make("p", { role: "status" }, this.#verdict, this.#onward), toRun);
  }

  #describe() {
    const { isOver, state, game } = this.session;
    const { playable } = this.table;
    const isLost = isOver && (Boolean(state?.lost) || game.status === "rejected");
    const isStuck = playable !== null && isDeadEnd(playable);
    if (isOver && !isLost) this.labelNext("Next deal");
    else this.labelNext("New run", "Begin a new win streak");
    this.#giveUp.hidden = isOver;
    this.#giveUp.classList.toggle("primary", isStuck);

    const ladder = this.#ladder;
    const standing = ladder && `Grade ${ladder.grade} of 10 · best ${ladder.best}`;
    setText(this.#title, ladder?.current ? `Win streak of ${ladder.current}` : "Win streak");
    setText(this.#standing, isStuck ? "No move is left that leads anywhere" : (standing ?? ""));
    const [verdict, onward] =
      ladder && isOver ? resultInWords(ladder, game.id) : ["Win streak", ""];
    setText(this.#verdict, verdict);
    setText(this.#onward, onward);
  }
}

/** @type {(ladder: WinStreak, gameId: string) => [string, string]} */
function resultInWords({ run, current, best, grade, ended_on }, gameId) {
  const rung = run.at(-1);
  const record = `Your best is ${best}.`;
  if (rung?.game !== gameId) return [`Your win streak is now ${current}`, record];
  if (ended_on !== null) {
    return [
      ended_on ? `Your win streak ends at ${ended_on}` : "No win streak this time",
      best ? record : "",
    ];
  }
  const next = `The next deal is of grade ${grade}.`;
  if (rung.status === "won" && rung.streak === null) {
    return ["Your run goes on", `This win counts once it is cleared. ${next}`];
  }
  if (rung.streak === null) return ["Win streak", ""];
  return [
    `${counted(current, "win")} in a row`,
    `${current === best ? "Your best so far." : record} ${next}`,
  ];
}
