/** A line to a room. While it is open its member is present, and is called to their next race. */

/** @import { Room } from "api" */
import { LiveSocket } from "../net/socket.js";

/**
 * @param {string} code
 * @param {{onRoom: (room: Room) => void, onRefusal: (reason: string) => void, onDrop: () => void}} handlers
 */
export function followRoom(code, { onRoom, onRefusal, onDrop }) {
  /** The game that the member had when last heard of. @type {string | null | undefined} */
  let known;
  return new LiveSocket(`/ws/rooms/${code}`, {
    onDrop,
    onMessage(news) {
      if (news.type !== "room") return onRefusal(news.message);
      const { me, phase } = /** @type {Room} */ (news);
      const game = me?.game ?? null;
      // A racer who has come away from the table in mid-race is not sent back.
      const isCalled = known === undefined ? phase === "countdown" : game !== known;
      const table = `/games/${game}`;
      known = game;
      if (me?.racing && isCalled && location.pathname !== table) location.assign(table);
      else onRoom(news);
    },
  });
}
