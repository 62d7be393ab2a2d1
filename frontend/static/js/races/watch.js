/** A race's standings, and its racers' boards side by side. */

/** @import { RacerBoard } from "api" */
/** @import { Standings } from "../net/session.js" */
import { BoardView } from "../board/view.js";
import { byId, make, pageData, setText } from "../dom.js";
import { formatClock } from "../format.js";
import { serverNow, setServerNow } from "../net/server-clock.js";
import { LiveSocket } from "../net/socket.js";
import { Rematch } from "./rematch.js";
import { resultOf, StandingsPanel } from "./standings.js";
import { nameOf, ratingChange } from "./words.js";

const race = pageData("race");
setServerNow(Date.parse(race.now));
const panel = new StandingsPanel(byId("standings"));
/** By game. Each keeps its place, so that the eye can follow it. */
const figures = /** @type {Map<string, ReturnType<typeof addFigure>>} */ (new Map());
/** @type {Standings} */
let standings = { ...race.standings, me: race.me };

function showStandings() {
  panel.show(standings);
  for (const row of standings.rows) {
    const figure = figures.get(row.game);
    if (!figure) continue;
    setText(figure.name, nameOf(row));
    setText(figure.result, resultOf(row));
  }
  const changes = standings.ratings.map((change) =>
    make("li", {}, make("span", { className: "name" }, change.username), ratingChange(change)),
  );
  byId("ratings").replaceChildren(...changes);
  byId("ratings").hidden = !changes.length;
  const hasRuns = standings.phase === "finished" && standings.rows.some(({ moves }) => moves);
  byId("race-replay").hidden = !(hasRuns && figures.size);
}

/** @param {{guarded: string | null, boards: RacerBoard[]}} news */
function showBoards({ guarded, boards }) {
  byId("guarded").hidden = !guarded;
  setText(byId("why"), guarded ?? "");
  for (const [game, { element, view }] of figures) {
    if (boards.some((racer) => racer.game === game)) continue;
    view.destroy();
    element.remove();
    figures.delete(game);
  }
  for (const racer of boards) {
    const figure = figures.get(racer.game) ?? addFigure(racer);
    if (figure.seq !== racer.seq) figure.view.show(racer.board);
    figures.set(racer.game, { ...figure, seq: racer.seq });
  }
  showStandings();
}

/** @param {RacerBoard} racer */
function addFigure({ game, username, seq, board }) {
  const result = make("span", { className: "muted" });
  const name = make("a", { href: `/games/${game}`, className: "player-link" }, username);
  const felt = make("div", { className: "felt" });
  const caption = make("figcaption", {}, name, result);
  const element = make("figure", { className: "panel flush" }, caption, felt);
  byId("boards").append(element);
  return { element, name, result, seq, view: new BoardView(felt, race.rules, board) };
}

function showClock() {
  const now = serverNow();
  const startsInMs = Date.parse(race.starts_at) - now;
  let words = `${formatClock(Date.parse(standings.closes_at) - now)} left`;
  if (startsInMs > 0) words = `Starts in ${Math.ceil(startsInMs / 1000)}`;
  setText(byId("clock"), standings.phase === "finished" ? "Finished" : words);
}

new LiveSocket(`/ws/races/${race.id}/boards`, {
  onMessage(news) {
    if (news.type === "boards") showBoards(news);
    if (news.type !== "standings") return;
    standings = news;
    showStandings();
  },
});
if (race.room) byId("grandstand").before(new Rematch(race.room, race.rules.key).element);
showStandings();
showClock();
setInterval(showClock, 250);
