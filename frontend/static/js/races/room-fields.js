/** The controls of races/room_fields.html. */

/** @import { Room } from "./types.js" */
import { byId } from "../dom.js";

const rules = byId("rules", HTMLSelectElement);
const daily = byId("daily", HTMLInputElement);
const listed = byId("listed", HTMLInputElement);

const field = () => rules.selectedOptions[0].dataset.field ?? "";

function allowDaily() {
  daily.disabled = field() !== "difficulty";
  daily.checked &&= !daily.disabled;
}
rules.addEventListener("change", allowDaily);

export const chosenSettings = () => ({
  [field()]: rules.value,
  daily: daily.checked,
  listed: listed.checked,
});

/** @param {Room} room */
export function showSettings(room) {
  rules.value = room.rules.key;
  daily.checked = room.daily;
  listed.checked = room.listed;
  allowDaily();
}
