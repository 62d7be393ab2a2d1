/** A room's running score, and its podium. */

/** @import { Room, ScoreRow } from "api" */
import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { nameOf } from "./words.js";

const STEPS = 3;

/** @param {Room} room */
export function showScore({ score, me }) {
  byId("score").hidden = !score?.races;
  if (!score) return;
  setText(byId("races-scored"), `After ${counted(score.races, "race")}`);
  byId("reset").hidden = !(me?.host && me.owner);
  const placed = score.rows.filter(({ points }) => points > 0).slice(0, STEPS);
  byId("podium").replaceChildren(
    ...placed.map((row) => make("li", {}, make("b", {}, nameOf(row)), medal(row))),
  );
  byId("score-rows").replaceChildren(
    ...score.rows.map((row) =>
      make(
        "tr",
        { className: row.username === me?.username ? "me" : "" },
        make(
          "td",
          {},
          row.points ? medal(row) : make("span", { className: "rank" }, String(row.rank)),
        ),
        make("td", {}, nameOf(row)),
        make("td", { className: "number" }, String(row.firsts)),
        make("td", { className: "number" }, make("b", {}, String(row.points))),
      ),
    ),
  );
}

/** @param {ScoreRow} row */
function medal({ rank }) {
  const element = make("span", { className: "rank" }, String(rank));
  element.dataset.rank = String(rank);
  return element;
}
