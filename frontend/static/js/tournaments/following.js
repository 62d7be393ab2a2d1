/** Keeps a tournament's page, or its big screen, in step with its socket and with the clock. */

/** @import { Entrant, Reaction, Tournament } from "api" */
import { byId, pageData, setText } from "../dom.js";
import { counted } from "../format.js";
import { serverNow } from "../net/server-clock.js";
import { LiveSocket } from "../net/socket.js";
import { showPodium } from "./entrants.js";

/** @typedef {Omit<Tournament, "entrants" | "me" | "entered" | "refusal" | "may_manage" | "sequel" | "head_to_head">} TournamentFacts */
/** @typedef {{tournament: TournamentFacts, results: Entrant[], me: Entrant | null, total: number, final: boolean, reactions: Reaction[]}} Snapshot */

const TICK_MS = 250;

/** As it was when the page was made. @type {Omit<Tournament, "entrants" | "me">} */
export const tournament = pageData("tournament");

/** By the clock, so that the start waits for no frame. */
export function phaseNow() {
  if (tournament.phase === "finished" || serverNow() >= Date.parse(tournament.ends_at)) {
    return "finished";
  }
  const hasBegun =
    tournament.phase === "running" || serverNow() >= Date.parse(tournament.starts_at);
  return hasBegun ? "running" : "upcoming";
}

/** @param {(snapshot: Snapshot | null) => void} show Called for each snapshot, and each phase. */
export function follow(show) {
  /** @type {Snapshot | null} */
  let latest = null;
  let phase = "";

  function showAll() {
    phase = phaseNow();
    for (const part of document.querySelectorAll("[data-phases]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-phases")?.includes(phase));
    }
    if (latest) showState(latest, phase);
    show(latest);
  }

  new LiveSocket(`/ws/tournaments/${tournament.id}`, {
    onMessage(frame) {
      if (frame.code === "not_found") location.reload();
      if (frame.type !== "standings") return;
      if (settingsOf(frame.tournament) !== settingsOf(tournament)) return location.reload();
      latest = frame;
      showAll();
    },
    onDrop: () => setText(byId("standings-state"), "Reconnecting…"),
  });
  setInterval(() => phase === phaseNow() || showAll(), TICK_MS);
  showAll();
}

/** @type {(snapshot: Snapshot, phase: string) => void} */
function showState({ results, total, final }, phase) {
  const state = phase !== "finished" ? "" : final ? "Final · " : "Checking the last wins · ";
  setText(byId("standings-state"), state + counted(total, "player"));
  byId("standings-state").classList.toggle("live", phase === "running");
  showPodium(final && !tournament.called_off ? results : []);
}

/** What the server put into the page, which is made anew if it changes. @param {TournamentFacts} facts */
function settingsOf(facts) {
  const { name, rules, deals, grade, hints, starts_at, ends_at, called_off, challenge } = facts;
  const admitted = [facts.access, facts.guests, facts.bots];
  const play = [rules.key, deals, grade, hints];
  return JSON.stringify([name, play, admitted, starts_at, ends_at, called_off, challenge?.state]);
}
