/** A room's members, and the dialog in which its host deals with one. */

/** @import { Member, Room } from "api" */
import { byId, make, setText } from "../dom.js";
import { nameOf, stateOf } from "./words.js";

const dialog = byId("member", HTMLDialogElement);

/** The username of the member whom the dialog is about. */
export const chosenMember = () => ({ username: dialog.dataset.username });

/** @param {Room} room */
export function showMembers({ members, size, me }) {
  const list = byId("members");
  const focused = list.querySelector(":focus")?.ariaLabel;
  setText(byId("headcount"), `${members.length} of ${size}`);
  list.replaceChildren(...members.map((member) => memberItem(member, me)));
  [...list.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}

/** @type {(member: Member, me: Member | null) => HTMLElement} */
function memberItem(member, me) {
  const badges = [member.host && "Host", member.bot && "Bot"].filter((badge) => badge !== false);
  const item = make(
    "li",
    { className: member.username === me?.username ? "me" : "" },
    make("b", { title: member.username }, nameOf(member)),
    ...badges.map((badge) => make("span", { className: "badge" }, badge)),
    make("span", { className: "state" }, stateOf(member)),
  );
  item.dataset.state = stateOf(member);
  if (me?.host && !member.host && !member.owner) item.append(manageButton(member, me));
  return item;
}

/** @type {(member: Member, host: Member) => HTMLElement} */
function manageButton(member, host) {
  const ariaLabel = `Manage ${nameOf(member)}`;
  const button = make("button", { type: "button", className: "button", ariaLabel }, "Manage");
  button.onclick = () => {
    dialog.dataset.username = member.username;
    setText(byId("member-title"), nameOf(member));
    byId("handing-over").hidden = !host.owner;
    dialog.showModal();
  };
  return button;
}
