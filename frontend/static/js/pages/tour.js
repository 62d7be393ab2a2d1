/** The tour's page. It is drawn here, so that its stored copy works with no network. */

/** @import { Rules, TourBest } from "api" */
/** @import { Progress } from "../tour/progress.js" */
import { byId, make, pageData, setText } from "../dom.js";
import { LAST_TOUR_DEAL } from "../engine/deals.js";
import { counted, formatPercent, formatTenths } from "../format.js";
import { waitingBookmarks } from "../net/bookmarks.js";
import { shelfIsReady } from "../player/identity.js";
import { ApiError, isUnreachable } from "../rest.js";
import { firstOf, PAGE, TourMap } from "../tour/map.js";
import { countOf, dealLabel, wonIn } from "../tour/marks.js";
import { dealAddress, moveBookmark, refreshTour, tourOf } from "../tour/progress.js";

const POLL_MS = 2000;
const OFFLINE =
  "The server cannot be reached. This is your tour as this browser last knew it, and you can play on.";

const query = new URLSearchParams(location.search);
/** @type {Record<string, Rules>} */
const RULE_SETS = pageData("rule-sets");
// The stored copy names none.
const named = pageData("rules-key") ?? query.get("difficulty") ?? query.get("variant");
const rules = RULE_SETS[named] ?? RULE_SETS.medium;
const map = new TourMap(rules, turnTo);

/** A deal of the hundred that the player has turned to. Until then, the map follows the bookmark. */
let chosen = typedDeal(query.get("from") ?? "");
let timer = 0;
let isOffline = false;

const firstShown = () => firstOf(chosen ?? tourOf(rules).bookmark ?? 1, PAGE);

/** People write #4,001 or 4 001. @param {string} text */
function typedDeal(text) {
  const digits = text.replace(/^\s*#|[,\s]/g, "");
  const deal = /^\d+$/.test(digits) ? Number(digits) : 0;
  return deal >= 1 && deal <= LAST_TOUR_DEAL ? deal : null;
}

/** @param {number} deal */
function turnTo(deal) {
  chosen = deal;
  query.set("from", String(firstShown()));
  history.replaceState(null, "", `?${query}`);
  show();
  // Pages that are only leafed through are not surveyed.
  refreshIn(POLL_MS / 4);
}

/** @param {number} ms */
function refreshIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(refresh, ms);
}

async function refresh() {
  const first = firstShown();
  try {
    const surveying = await refreshTour(rules, first);
    isOffline = false;
    setText(byId("tour-note"), "");
    byId("surveying").hidden = !surveying;
    if (surveying || first !== firstShown()) refreshIn(POLL_MS);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    isOffline = isUnreachable(error);
    setText(byId("tour-note"), isOffline ? OFFLINE : error.message);
  }
  show();
}

function show() {
  const tour = tourOf(rules);
  showWaysOn(tour);
  showRecords(tour);
  map.show(tour, firstShown());
}

/** @param {Progress} tour */
function showWaysOn({ map, bookmark, first_unwon, open_game }) {
  const deal = bookmark ?? first_unwon;
  const isBegun = deal !== 1 || wonIn(map) || countOf(map, "l");
  const verb = open_game ? "Carry on with" : isBegun ? "Play" : "Begin with";
  const address = open_game && !isOffline ? `/games/${open_game}` : dealAddress(rules, deal ?? 1);
  offer("continue", deal && `${verb} ${dealLabel(deal)}`, address);
  offer(
    "first-unwon",
    first_unwon &&
      first_unwon !== deal &&
      `First deal not won: ${first_unwon.toLocaleString("en")}`,
    dealAddress(rules, first_unwon ?? 1),
  );
  byId("complete").hidden = Boolean(deal);
}

/** @type {(id: string, words: string | false | null | undefined | 0, href: string) => void} */
function offer(id, words, href) {
  Object.assign(byId(id), { href, hidden: !words });
  setText(byId(id), words || "");
}

/** @param {Progress} tour */
function showRecords({ map, start, three_stars = 0, longest_run = 0, best_time_ms, fewest_moves }) {
  const [won, lost] = [wonIn(map), countOf(map, "l")];
  const possible = LAST_TOUR_DEAL - countOf(map, "x");
  Object.assign(byId("tour-progress"), { max: possible, value: won });
  setText(byId("tour-won"), won.toLocaleString("en"));
  const elsewhere = start > 1 ? ` · 1 to ${(start - 1).toLocaleString("en")} won elsewhere` : "";
  setText(byId("tour-of"), `of ${counted(possible, "deal")} won${elsewhere}`);
  setText(byId("tour-lost"), lost.toLocaleString("en"));
  setText(byId("tour-rate"), won + lost ? formatPercent(won / (won + lost)) : "–");
  setText(byId("tour-stars"), three_stars.toLocaleString("en"));
  setText(byId("tour-run"), longest_run.toLocaleString("en"));
  showBest(byId("tour-time"), best_time_ms, formatTenths);
  showBest(byId("tour-moves"), fewest_moves, String);
}

/** @type {(place: HTMLElement, best: TourBest | null | undefined, write: (value: number) => string) => void} */
function showBest(place, best, write) {
  if (!best) return setText(place, "–");
  const link = make("a", { href: `/games/${best.game}/replay` }, write(best.value));
  const where = make("small", {}, ` #${best.deal}`);
  if (place.textContent !== `${link.textContent}${where.textContent}`)
    place.replaceChildren(link, where);
}

function showRules() {
  for (const link of byId("rules-picker").querySelectorAll("a")) {
    const isChosen = link.dataset.rules === rules.key;
    link.ariaCurrent = isChosen ? "page" : null;
    if (isChosen && !rules.difficulty) setText(byId("other-games"), link.textContent ?? "");
  }
}

byId("bookmark-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const deal = typedDeal(byId("bookmark-deal", HTMLInputElement).value);
  const range = `1 to ${LAST_TOUR_DEAL.toLocaleString("en")}`;
  setText(byId("bookmark-error"), deal ? "" : `Give a deal number from ${range}.`);
  setText(byId("bookmark-note"), "");
  if (!deal) return;
  await moveBookmark(rules, { deal, won_before: byId("won-before", HTMLInputElement).checked });
  const { bookmark } = tourOf(rules);
  const notes = [
    bookmark
      ? `Your bookmark is at ${dealLabel(bookmark)}`
      : "No deal from there on is left to win",
    bookmark && bookmark !== deal && ", the first from there that is left to win",
    waitingBookmarks()[rules.key] ? ". The server will be told when it can be reached." : ".",
  ];
  setText(byId("bookmark-note"), notes.filter(Boolean).join(""));
  turnTo(bookmark ?? deal);
});

// A win that was waiting here takes the server a moment to verify.
addEventListener("winsubmitted", () => refreshIn(POLL_MS));
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
showRules();
shelfIsReady().then(() => {
  show();
  refresh();
});
