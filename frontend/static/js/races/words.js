/** Rooms and ratings in words. */

/** @import { Member, RatingChange, Room } from "./types.js" */

/** Those who could be in the next race. @param {Room} room */
export const candidates = ({ members }) =>
  members.filter(({ present, eligible }) => present && eligible);

/** @param {Room} room */
export function readiness(room) {
  const could = candidates(room);
  return `${could.filter(({ ready }) => ready).length} of ${could.length} ready`;
}

/** @param {Member} member */
export function stateOf({ racing, present, eligible, ready, host }) {
  if (racing) return "Racing";
  if (!present) return "Away";
  if (!eligible) return "Has played it";
  if (ready) return "Ready";
  return host ? "Here" : "Not ready";
}

/** @param {Room} room */
export function advice(room) {
  const { me, phase } = room;
  if (me?.racing) return "Your race is on, and the clock is running.";
  if (phase !== "lobby") return "A race is under way. You can be in the next.";
  if (!me) return "Join to race, or stay here to watch. You need no account.";
  if (!me.eligible) return "You have had your attempt at this daily, so you will watch.";
  const cost = room.daily ? " It is your one attempt at today’s daily." : "";
  if (me.host && room.members.length === 1) return `Share the link or the code to invite.${cost}`;
  if (me.host) return `Start when you like. Whoever is not ready watches.${cost}`;
  return `${me.ready ? "Waiting for the host to start." : "Say when you are ready."}${cost}`;
}

/** `1605? (+105)`, where the question mark means provisional. @param {RatingChange} change */
export function ratingChange({ before, after, provisional }) {
  const sign = after < before ? "−" : "+";
  return `${after}${provisional ? "?" : ""} (${sign}${Math.abs(after - before)})`;
}
