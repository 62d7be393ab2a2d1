/**
 * Who is at this browser, and whose page this is. A page is one player's for life: when the browser
 * turns out to be someone else's, the page goes.
 */

import { showBanner, showBannerNext } from "../banner.js";
import { byId, setText } from "../dom.js";
import { ApiError, get, orNull, post } from "../rest.js";
import { load, save } from "../storage.js";
import { heirOf, takeDepartures } from "./departures.js";
import { dropCopiesExceptOn, handOver, shelfOf } from "./shelves.js";
import { claimUnowned, sortUnowned } from "./unowned.js";

/** @typedef {{id: number | null, username: string | null}} Identity Both are null for nobody. */
/** @typedef {number | null | undefined} PlayerId Null is nobody, and undefined not known. */

const SIGNED_OUT =
  "You are no longer signed in. Sign in again, if you have an account: your moves are kept.";

/** @returns {PlayerId} */
const lastKnown = () => load("player", /** @type {PlayerId} */ (undefined));

/** @type {PlayerId} */
let owner;
let claiming = Promise.resolve();
let isLeaving = false;
let cameWithPlayer = false;

export const pageOwner = () => owner;

/** Whether the server named a player as it made this page, which is no stored copy. */
export const pageCameWithPlayer = () => cameWithPlayer && !isLeaving;

/** Whether the page's player is still the one at the browser, as far as the browser knows. */
export const ownerIsHere = () => !owner || heirOf(owner) === lastKnown();

/** Resolves once all that is the player's is on their shelf. */
export const shelfIsReady = () => claiming;

/** Makes the visitor a guest if they are nobody. Throws an ApiError if they are not who they were. */
export async function ensurePlayer() {
  // A player whose session has ended must not come back as a new guest.
  const { username } = await (owner ? whoAmI() : ask(() => post("/auth/session")));
  setText(byId("account-name"), username ?? "");
  byId("account", HTMLAnchorElement).href = "/account";
}

/** The server's word on who the visitor is. Throws as `ensurePlayer` does. */
export const whoAmI = () => ask(() => get("/me"));

/** Whether the server can be reached, and takes the visitor for the page's player. */
export const confirmPlayer = async () => (await whoAmI().catch(orNull)) !== null;

/**
 * @param {() => Promise<Identity>} question
 * @returns {Promise<Identity>}
 */
async function ask(question) {
  if (isLeaving) throw playerChanged();
  const before = lastKnown();
  const visitor = await question();
  // The answer may be older than what has been learned meanwhile.
  if (![before, visitor.id].includes(lastKnown())) return ask(question);
  learn(visitor);
  if (isLeaving) throw playerChanged();
  return visitor;
}

const playerChanged = () => new ApiError(401, { code: "player_changed", message: SIGNED_OUT });

/** @param {Identity} visitor */
function learn(visitor) {
  const before = lastKnown();
  const hasLapsed = !takeDepartures().includes(before ?? 0) && before && visitor.id === null;
  if (hasLapsed) (owner ? showBannerNext : showBanner)(SIGNED_OUT);
  sortUnowned(visitor);
  remember(visitor.id);
  claiming = claiming.then(() => claimUnowned(visitor));
}

/** @param {number | null} id */
function remember(id) {
  dropCopiesExceptOn(shelfOf(id));
  save("player", id);
  follow();
}

/** Brings the page into line with who is at the browser. */
function follow() {
  const id = lastKnown();
  if (id === undefined || id === owner || isLeaving) return;
  if (!owner) {
    owner = id;
    if (id !== null) handOver(shelfOf(null), shelfOf(id));
    return;
  }
  isLeaving = true;
  document.body.style.display = "none";
  const { pathname, search } = location;
  if (ownerIsHere()) return location.replace(pathname + search);
  const mayReturn = id === null && heirOf(owner) === owner && /^\/games\/\w+$/.test(pathname);
  if (mayReturn) showBannerNext(SIGNED_OUT);
  // Any other address may be the last player's own, as a room's is.
  location.replace(mayReturn ? `/signin?next=${pathname}` : "/");
}

/** For a page that may be out of date: goes by what the browser knows, and then asks. */
function catchUp() {
  const left = takeDepartures();
  const id = lastKnown();
  if (id && left.includes(id)) {
    const heir = heirOf(id);
    remember(heir === id || heir === "deleted" ? null : heir);
  }
  follow();
  confirmPlayer();
}

function begin() {
  const { player, name = null } = document.body.dataset;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // The offline page and the page for a server error do not say.
  if (player === undefined) return catchUp();
  const id = player ? Number(player) : null;
  // The back button shows a stored copy.
  if (arrival?.type !== "back_forward" || lastKnown() === undefined) {
    cameWithPlayer = id !== null && arrival?.type !== "back_forward";
    return learn({ id, username: name });
  }
  owner = id;
  catchUp();
}

begin();
addEventListener("storage", follow);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
addEventListener("online", confirmPlayer);
document.addEventListener("visibilitychange", () => document.hidden || confirmPlayer());
