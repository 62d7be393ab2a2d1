/** A race's live standings. Rows are kept between snapshots, so their bars slide. */

/** @import { StandingRow } from "api" */
/** @import { Standings } from "../net/session.js" */
import { make, setText } from "../dom.js";
import { counted, formatTenths } from "../format.js";
import { nameOf } from "./words.js";

/**
 * A row of the standings, or one that the page adds for a `ghost`.
 * @typedef {Omit<StandingRow, "player" | "bot" | "moves" | "nickname"> & {nickname?: string | null, ghost?: {replay: string | null}}} Standing
 */

export class StandingsPanel {
  #heading = make("h2", { className: "badge live" }, "Live race");
  #summary = make("p", { className: "muted" });
  #list = make("ol");
  /** By game. @type {Map<string, ReturnType<typeof makeRow>>} */
  #rows = new Map();

  /** @param {HTMLElement} container Gets the class `standings`, styled by standings.css. */
  constructor(container) {
    container.classList.add("standings");
    container.replaceChildren(make("header", {}, this.#heading, this.#summary), this.#list);
  }

  /**
   * @param {Omit<Standings, "rows"> & {rows: Standing[]}} standings
   * @param {string} [ownGame] The viewer's, if the snapshot does not say.
   */
  show({ rows, me, cards, players, playing, phase }, ownGame = me?.game) {
    const isLive = phase !== "finished";
    this.#title(isLive ? "Live race" : "Result", isLive);
    setText(this.#summary, counted(players, "player") + (isLive ? ` · ${playing} playing` : ""));
    const isListed = !me || rows.some(({ game }) => game === me.game);
    this.#draw(isListed ? rows : [...rows, me], cards, ownGame);
  }

  /** @type {(rows: Standing[], cards: number, ownGame: string) => void} */
  showGhostRace(rows, cards, ownGame) {
    this.#title("Ghost race", false);
    setText(this.#summary, "Unrated");
    this.#draw(rows, cards, ownGame);
  }

  /** @type {(words: string, isLive: boolean) => void} */
  #title(words, isLive) {
    setText(this.#heading, words);
    this.#heading.classList.toggle("live", isLive);
  }

  /** @type {(shown: Standing[], cards: number, ownGame?: string) => void} */
  #draw(shown, cards, ownGame) {
    const kept = new Map(shown.map(({ game }) => [game, this.#rows.get(game) ?? makeRow()]));
    for (const [game, { item }] of this.#rows) if (!kept.has(game)) item.remove();
    this.#rows = kept;

    const own = shown.findIndex(({ game }) => game === ownGame);
    // Where there is room for only three: the leader, the viewer, and the nearest rival.
    const nearest = own > 1 ? [0, own - 1, own] : [0, 1, 2];
    for (const [index, row] of [...kept.values()].entries()) {
      const standing = shown[index];
      const { ghost, game } = standing;
      const href = ghost ? ghost.replay && `/games/${ghost.replay}/replay` : `/games/${game}`;
      if (href) row.name.href = href;
      setText(row.rank, standing.rank || "");
      setText(row.name, index === own ? "You" : nameOf(standing));
      setText(row.result, resultOf(standing));
      row.item.className = standing.status;
      row.item.classList.toggle("ghost", Boolean(ghost));
      row.item.classList.toggle("me", index === own);
      row.item.classList.toggle("near", nearest.includes(index));
      row.item.style.setProperty("--progress", String(standing.home / cards));
      const here = this.#list.children[index];
      if (here !== row.item) this.#list.insertBefore(row.item, here ?? null);
    }
  }
}

function makeRow() {
  const rank = make("span", { className: "rank" });
  const name = make("a", { className: "name" });
  const result = make("span", { className: "result" });
  return { rank, name, result, item: make("li", {}, rank, name, result) };
}

/** @param {Standing} standing */
export function resultOf({ status, home, stars, time_ms, flagged }) {
  if (flagged) return "in review";
  if (status === "won")
    return (time_ms === null ? "Won" : formatTenths(time_ms)) + (stars ? ` ${stars}★` : "");
  return status === "verifying" ? "finished" : `${home} home`;
}
