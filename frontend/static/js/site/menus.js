import { closeWhenLeft } from "../dismissal.js";

for (const menu of document.querySelectorAll("details.drop-down")) closeWhenLeft(menu);
