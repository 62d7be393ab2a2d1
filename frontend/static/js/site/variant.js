import { BoardView } from "../board/view.js";
import { byId, pageData } from "../dom.js";

const { rules, board } = pageData("sample");
new BoardView(byId("sample-board"), rules, board, { deal: true });
