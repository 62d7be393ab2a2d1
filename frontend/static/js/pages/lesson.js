import { byId, pageData } from "../dom.js";
import { LessonBoard } from "../lessons/board.js";
import { teach } from "../lessons/lesson.js";

teach(new LessonBoard(byId("board")), pageData("lesson"));
