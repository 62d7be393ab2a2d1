/** A tournament's page: the standings, and the way to the viewer's next deal. */

/** @import { Entrant } from "api" */
/** @import { Snapshot } from "./following.js" */
import { confirmed } from "../confirm.js";
import { byId, setText } from "../dom.js";
import { Reactions } from "../races/reactions.js";
import { get, orNull } from "../rest.js";
import { copyFor } from "../sharing.js";
import { send } from "../social/actions.js";
import { EntrantsTable } from "./entrants.js";
import { follow, phaseNow, tournament } from "./following.js";
import { placeOf } from "./words.js";

const PAGE_SIZE = 200;

const table = new EntrantsTable(tournament.may_manage ? remove : undefined);
/** Rows beyond those that the socket sends, as they were when they were asked for. */
const further = { rows: /** @type {Entrant[]} */ ([]), cursor: "", isDone: false };
/** @type {Snapshot | null} */
let latest = null;
const reactions = new Reactions((reaction) =>
  send(reactions.element, `/tournaments/${tournament.id}/react`, { reaction }),
);
byId("entrants-panel").after(reactions.element);

follow((snapshot) => {
  latest = snapshot;
  show();
});
byId("copy-link").onclick = () => copyFor(byId("copy-link"), byId("copy-link").dataset.link ?? "");
byId("more-entrants").onclick = showMore;

function show() {
  const phase = phaseNow();
  const me = latest?.me ?? null;
  const left = me?.games.filter((game) => !game || game.status === "playing").length;
  showWayIn(me, phase === "running" && left !== 0);
  setText(byId("progress"), progressOf(me, phase, left === 0));
  if (!latest) return;
  const { results, total } = latest;
  reactions.show(latest.reactions, tournament.entered && me !== null && total > 1);
  const live = new Set(results.map(({ player }) => player));
  const rest = further.rows.filter(({ player }) => !live.has(player));
  const rows = [...results, ...rest].map((row) => (row.player === me?.player ? me : row));
  table.show(rows, me, phase === "finished");
  byId("more-entrants").hidden = further.isDone || rows.length >= total;
  const wasPlayed = results.some(({ games }) => games.some(Boolean));
  byId("replays").hidden = !wasPlayed || (phase !== "finished" && left !== 0);
}

/** @type {(me: Entrant | null, mayPlay: boolean) => void} */
function showWayIn(me, mayPlay) {
  const play = document.getElementById("play");
  if (!play) return;
  play.hidden = !mayPlay;
  const open = me?.games.findIndex((game) => game?.status === "playing") ?? -1;
  const deal = `deal ${(open < 0 ? (me?.games.indexOf(null) ?? 0) : open) + 1} of ${tournament.deals}`;
  const words = open < 0 ? `Play ${deal}` : `Carry on with ${deal}`;
  if (tournament.challenge && !tournament.entered) setText(play, "Accept and play");
  else setText(play, me || !tournament.entered ? words : "Play");
}

/** @type {(me: Entrant | null, phase: string, hasPlayedAll: boolean) => string} */
function progressOf(me, phase, hasPlayedAll) {
  if (!me || !latest || tournament.called_off) return "";
  if (phase === "upcoming") return "You have entered.";
  if (tournament.challenge?.state === "finished" && latest.final) {
    if (!latest.results[0].wins) return "It is a draw: nobody won a deal.";
    return me.rank === 1 ? "You won!" : `${latest.results[0].username} won.`;
  }
  if (!me.games.some(Boolean) || tournament.challenge?.state === "expired") return "";
  const place = placeOf(me, latest.total);
  return hasPlayedAll && phase === "running" ? `You have played every deal. ${place}` : place;
}

async function showMore() {
  const query = { limit: PAGE_SIZE, ...(further.cursor && { cursor: further.cursor }) };
  const page = await get(`/tournaments/${tournament.id}/standings`, query).catch(orNull);
  if (!page) return;
  const rows = new Map([...further.rows, ...page.results].map((row) => [row.player, row]));
  further.rows = [...rows.values()].sort((one, other) => one.rank - other.rank);
  further.cursor = (page.next && new URL(page.next).searchParams.get("cursor")) ?? "";
  further.isDone = !page.next;
  show();
}

/** @param {Entrant} entrant */
async function remove({ player, username }) {
  const text = "They leave the standings, and cannot come back.";
  if (!(await confirmed({ title: `Remove ${username}?`, text, verb: "Remove" }))) return;
  if (
    !(await send(byId("scroller"), `/tournaments/${tournament.id}/remove`, { username: player }))
  ) {
    return;
  }
  further.rows = further.rows.filter((row) => row.player !== player);
  show();
}
