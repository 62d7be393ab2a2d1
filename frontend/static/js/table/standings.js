/** A race's live standings. Rows are kept between snapshots, so their bars slide. */

/** @import { Standing, Standings } from "../net/types.js" */
import { make, setText } from "../dom.js";
import { counted, formatClock } from "../format.js";

export class StandingsPanel {
  #summary = make("p", { className: "muted" });
  #list = make("ol");
  /** By game. @type {Map<string, ReturnType<typeof makeRow>>} */
  #rows = new Map();

  /** @param {HTMLElement} container Gets the class `standings`, styled by standings.css. */
  constructor(container) {
    const heading = make("h2", { className: "badge live" }, "Live race");
    container.classList.add("standings");
    container.replaceChildren(make("header", {}, heading, this.#summary), this.#list);
  }

  /**
   * @param {Standings} standings
   * @param {string} [ownGame] The viewer's, if the snapshot does not say.
   */
  show({ rows, me, cards, players, playing }, ownGame = me?.game) {
    setText(this.#summary, `${counted(players, "player")} · ${playing} playing`);
    const shown = me && !rows.some(({ game }) => game === me.game) ? [...rows, me] : rows;
    const kept = new Map(shown.map(({ game }) => [game, this.#rows.get(game) ?? makeRow(game)]));
    for (const [game, { item }] of this.#rows) if (!kept.has(game)) item.remove();
    this.#rows = kept;

    const own = shown.findIndex(({ game }) => game === ownGame);
    // Where there is room for only three: the leader, the viewer, and the nearest rival.
    const nearest = own > 1 ? [0, own - 1, own] : [0, 1, 2];
    for (const [index, row] of [...kept.values()].entries()) {
      const standing = shown[index];
      setText(row.rank, standing.rank);
      setText(row.name, index === own ? "You" : standing.username);
      setText(row.result, resultOf(standing));
      row.item.className = standing.status;
      row.item.classList.toggle("me", index === own);
      row.item.classList.toggle("near", nearest.includes(index));
      row.item.style.setProperty("--progress", String(standing.home / cards));
      const here = this.#list.children[index];
      if (here !== row.item) this.#list.insertBefore(row.item, here ?? null);
    }
  }
}

/** @param {string} game */
function makeRow(game) {
  const rank = make("span", { className: "rank" });
  const name = make("a", { className: "name", href: `/games/${game}` });
  const result = make("span", { className: "result" });
  return { rank, name, result, item: make("li", {}, rank, name, result) };
}

/** @param {Standing} standing */
function resultOf({ status, home, stars, time_ms, flagged }) {
  if (flagged) return "in review";
  if (status === "won") return `${formatClock(time_ms ?? 0)} ${stars}★`;
  return status === "verifying" ? "finished" : `${home} home`;
}
