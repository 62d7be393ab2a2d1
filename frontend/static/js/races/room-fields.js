/** The controls of races/room_fields.html. */

/** @import { Room } from "api" */
import { byId, setText } from "../dom.js";

const name = byId("room-name", HTMLInputElement);
const rules = byId("rules", HTMLSelectElement);
const daily = byId("daily", HTMLInputElement);
const listed = byId("listed", HTMLInputElement);
const openBoards = byId("open-boards", HTMLInputElement);

const field = () => rules.selectedOptions[0].dataset.field ?? "";

function allowDaily() {
  daily.disabled = field() !== "difficulty";
  if (!daily.disabled) setText(byId("no-daily"), "");
  else if (daily.checked) {
    daily.checked = false;
    setText(byId("no-daily"), "This game has no daily, so the room will race fresh deals.");
  }
}
rules.addEventListener("change", allowDaily);

export const chosenName = () => ({ name: name.value });

export const chosenRace = () => ({
  [field()]: rules.value,
  daily: daily.checked,
  listed: listed.checked,
  open_boards: openBoards.checked,
});

/** @param {Room} room */
export function showSettings(room) {
  if (document.activeElement !== name) name.value = room.name ?? "";
  rules.value = room.rules.key;
  daily.checked = room.daily;
  listed.checked = room.listed;
  openBoards.checked = room.open_boards;
  allowDaily();
}
