import { byId, pageData } from "../dom.js";
import { revisit } from "../puzzles/mistakes.js";
import { Trainer } from "../trainer/trainer.js";

revisit(new Trainer(byId("board")), pageData("mistakes"));
