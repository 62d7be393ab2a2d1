import { byId } from "../dom.js";
import { copyFor } from "../sharing.js";

const [field, button] = [byId("embed-snippet", HTMLTextAreaElement), byId("embed-copy")];
field.addEventListener("focus", () => field.select());
button.addEventListener("click", () => copyFor(button, field.value));
