import { byId } from "../dom.js";
import { train } from "../puzzles/training.js";
import { Trainer } from "../trainer/trainer.js";

train(new Trainer(byId("board")), location.pathname.split("/")[2] ?? "next");
