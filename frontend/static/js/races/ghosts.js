/** Puts ghosts on the standings' track, where the player's own clock says that they had got to. */

/** @import { Standing } from "./standings.js" */
/** @import { Ghost } from "api" */

/** @param {Ghost} ghost */
export function ghostName({ kind, username }) {
  return { run: `${username}’s ghost`, best: "Your best", pacer: "Pacer (the solver)" }[kind];
}

/**
 * The rows, with the ghosts around the player's own: those ahead above it, the others below.
 * @param {Standing[]} rows
 * @param {Standing} own
 * @param {Ghost[]} ghosts
 * @param {number} elapsedMs
 */
export function withGhosts(rows, own, ghosts, elapsedMs) {
  const pack = [own, ...ghosts.map((ghost, index) => ghostRow(ghost, index, elapsedMs))];
  pack.sort((a, b) => b.home - a.home || (a.time_ms ?? elapsedMs) - (b.time_ms ?? elapsedMs));
  const place = rows.findIndex(({ game }) => game === own.game);
  return place < 0 ? [...rows, ...pack] : rows.toSpliced(place, 1, ...pack);
}

/** @type {(ghost: Ghost, index: number, elapsedMs: number) => Standing} */
function ghostRow(ghost, index, elapsedMs) {
  const track = /** @type {[number, number][]} */ (ghost.track);
  const finished = ghost.time_ms <= elapsedMs;
  return {
    rank: 0,
    game: `ghost-${index}`,
    ghost: { replay: ghost.game },
    username: ghostName(ghost),
    status: finished ? "won" : "playing",
    home: track.findLast(([atMs]) => atMs <= elapsedMs)?.[1] ?? 0,
    stars: ghost.stars,
    time_ms: finished ? ghost.time_ms : null,
    flagged: false,
  };
}
