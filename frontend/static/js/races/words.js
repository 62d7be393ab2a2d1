/** Rooms and ratings in words. */

/** @import { Member, RatingChange, Room } from "api" */
import { rulesName } from "../table/facts.js";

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
  if (!present) return "Away";
  if (racing) return "Racing";
  if (!eligible) return "Has played it";
  if (ready) return "Ready";
  return host ? "Here" : "Not ready";
}

/** @param {Room} room */
export const nextRace = ({ daily, rules }) =>
  `${daily ? "Today’s daily: " : ""}${rulesName(rules)}`;

/** What holds up the next race, if it is not just that some are yet to be ready. @param {Room} room */
export function holdUp(room) {
  const racers = room.members.filter(({ racing }) => racing);
  if (racers.length && !racers.some(({ present }) => present)) {
    return "Whoever is still racing is away. The race ends soon unless they come back.";
  }
  if (!room.me?.eligible) return "You have had your one attempt at this daily.";
  const isAlone = room.race && candidates(room).length === 1;
  return isAlone ? "Nobody else is here to race just now." : "";
}

/** @param {Room} room */
export const dailyWarning = ({ daily, me }) =>
  daily && me?.eligible ? "It is your one attempt at that daily." : "";

/** @param {Room} room */
export function advice(room) {
  const { me, listed } = room;
  if (!me && room.locked) return "The host has locked this room.";
  if (!me) return `Join to race${listed ? "" : " or to watch"}. You need no account.`;
  if (me.racing) return "Your race is on, and the clock is running.";
  return `${holdUp(room) || usualAdvice(room)} ${dailyWarning(room)}`.trim();
}

/** @param {Room} room */
function usualAdvice({ me, phase, members }) {
  if (phase !== "lobby") return "A race is under way. You can be in the next.";
  if (members.length === 1) return "Share the link or the code to invite.";
  if (me?.host) return "Start when you like. Whoever is not ready watches.";
  return me?.ready ? "Waiting for the host to start." : "Say when you are ready.";
}

/** The host races whoever is ready. @param {Room} room */
export const starters = (room) =>
  candidates(room).filter(({ ready, host }) => ready || host).length;

/** `1605? (+105)`, where the question mark means provisional. @param {RatingChange} change */
export function ratingChange({ before, after, provisional }) {
  const sign = after < before ? "−" : "+";
  return `${after}${provisional ? "?" : ""} (${sign}${Math.abs(after - before)})`;
}

/** What a room calls someone. @param {{username: string, nickname?: string | null}} racer */
export const nameOf = ({ username, nickname }) => nickname ?? username;

/** @param {Room} room */
export const endingQuestion = ({ daily }) => ({
  title: "End the race?",
  text: `Whoever is still playing is placed by cards home${daily ? ", and can play on for the daily" : ", and their game is lost"}.`,
  verb: "End the race",
});
