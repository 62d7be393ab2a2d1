/** The table of entrants. A row is made again only when it changes, so the focus stays put. */

/** @import { Entrant, EntrantGame } from "api" */
import { byId, make } from "../dom.js";
import { counted, formatClock, formatTenths } from "../format.js";
import { starsElement } from "../stars.js";

const UNWON = { playing: "playing", verifying: "checking", lost: "lost", rejected: "removed" };

export class EntrantsTable {
  /** By player. @type {Map<string, {made: string, element: HTMLTableRowElement}>} */
  #rows = new Map();
  #onRemove;

  /** @param {(entrant: Entrant) => void} [onRemove] For an organiser. */
  constructor(onRemove) {
    this.#onRemove = onRemove;
  }

  /**
   * @param {Entrant[]} entrants
   * @param {Entrant | null} me It is added if it is not among them.
   * @param {boolean} isOver
   */
  show(entrants, me, isOver) {
    const isListed = !me || entrants.some(({ player }) => player === me.player);
    const shown = isListed ? entrants : [...entrants, me];
    const body = byId("entrants");
    const kept = new Map();
    for (const entrant of shown) {
      const made = JSON.stringify([entrant, isOver]);
      const known = this.#rows.get(entrant.player);
      const element = known?.made === made ? known.element : this.#row(entrant, me, isOver);
      kept.set(entrant.player, { made, element });
    }
    for (const [player, { element }] of this.#rows) {
      if (kept.get(player)?.element !== element) element.remove();
    }
    this.#rows = kept;
    for (const [index, { element }] of [...kept.values()].entries()) {
      const here = body.children[index];
      if (here !== element) body.insertBefore(element, here ?? null);
    }
    byId("scroller").hidden = !shown.length;
    byId("no-entrants").hidden = shown.length > 0;
  }

  /** @type {(entrant: Entrant, me: Entrant | null, isOver: boolean) => HTMLTableRowElement} */
  #row(entrant, me, isOver) {
    const { rank, username, bot, wins, stars, time_ms, games } = entrant;
    const place = make("span", { className: "rank" }, String(rank));
    if (wins) place.dataset.rank = String(rank);
    const name = make("a", { className: "player-link", href: `/players/${username}` }, username);
    const who = make("th", { scope: "row", className: "who" }, place, " ", name);
    if (bot) who.append(" ", make("span", { className: "badge" }, "Bot"));
    const isOwn = entrant.player === me?.player;
    const figures = [wins, stars, wins ? formatTenths(time_ms) : "–"];
    const row = make(
      "tr",
      { className: isOwn ? "me" : "" },
      who,
      ...figures.map((figure) => make("td", { className: "number" }, String(figure))),
      ...games.map((game) => make("td", { className: "deal" }, attemptElement(game))),
    );
    const onRemove = this.#onRemove;
    if (onRemove) {
      const properties = { ariaLabel: `Remove ${username}`, hidden: isOver || isOwn };
      const button = make("button", { className: "button remove", ...properties }, "Remove");
      button.onclick = () => onRemove(entrant);
      row.append(make("td", {}, button));
    }
    return row;
  }
}

/** @param {EntrantGame | null} attempt */
function attemptElement(attempt) {
  if (!attempt) return make("span", { className: "attempt" }, "·");
  const { game, status, stars, time_ms, flagged } = attempt;
  const href = `/games/${game}${status === "playing" ? "" : "/replay"}`;
  const link = make("a", { className: `attempt ${flagged ? "" : status}`, href });
  if (flagged) link.append("in review");
  else if (status !== "won") link.append(UNWON[status]);
  else link.append(time_ms === null ? "won" : formatClock(time_ms), starsElement(stars ?? 0));
  return link;
}

/** The first three, of those who won a deal. @param {Entrant[]} entrants */
export function showPodium(entrants) {
  const steps = entrants.filter(({ rank, wins }) => wins && rank <= 3).map(stepElement);
  byId("podium").replaceChildren(...steps);
  byId("podium").hidden = !steps.length;
}

/** @param {Entrant} entrant */
function stepElement({ rank, username, wins, time_ms }) {
  const step = make("span", { className: "rank" }, String(rank));
  step.dataset.rank = String(rank);
  const figures = make("small", {}, `${counted(wins, "win")} · ${formatClock(time_ms)}`);
  return make("li", {}, make("b", {}, username), figures, step);
}
