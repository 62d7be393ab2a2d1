/** Shows a pasted board as the server understands it, and asks when it reads two ways. */

/** @import { BoardReading, UnderstoodBoard } from "api" */
import { make, setText } from "../dom.js";
import { ApiError, post } from "../rest.js";
import { boardPicture } from "./picture.js";

const TYPING_PAUSE_MS = 400;
const LINES = { columns: "Each line is a column", rows: "Each line is a row" };
const QUESTION = "Are the lines columns or rows? The text does not show.";

export class BoardPreview {
  #input;
  #output;
  #problem;
  #rules;
  #timer = 0;
  /** The last request's body, and its answer. */
  #asked = "";
  #answered = Promise.resolve();
  /** Null while the player has yet to choose. @type {string | null | undefined} */
  #lines;

  /**
   * @param {HTMLTextAreaElement} input
   * @param {HTMLElement} output
   * @param {HTMLElement} problem Where to say what is wrong with the board.
   * @param {() => Record<string, string>} rules As a request names them.
   */
  constructor(input, output, problem, rules) {
    this.#input = input;
    this.#output = output;
    this.#problem = problem;
    this.#rules = rules;
    input.addEventListener("input", (event) => {
      const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
      clearTimeout(this.#timer);
      if (isPasted) this.refresh().then(() => output.scrollIntoView({ block: "nearest" }));
      else this.#timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    });
  }

  /** Not trimmed, since a row's first spaces may place its cards. */
  get text() {
    return this.#input.value.trim() ? this.#input.value : undefined;
  }

  /** Brings the picture up to date with the text and the rules. */
  refresh() {
    const body = { board: this.text, ...this.#rules() };
    const asked = JSON.stringify(body);
    if (asked !== this.#asked) {
      this.#asked = asked;
      this.#lines = undefined;
      this.#answered = this.#ask(body, asked);
    }
    return this.#answered;
  }

  /** The fields that ask for the board on show. Null if the player has yet to choose one. */
  async fields() {
    await this.refresh();
    if (this.#lines !== null) return { board: this.text, lines: this.#lines };
    this.#output.querySelector("input")?.focus();
    setText(this.#problem, "Choose whether each line is a column or a row.");
    return null;
  }

  /** @type {(body: {board?: string}, asked: string) => Promise<void>} */
  async #ask(body, asked) {
    const answer = body.board && (await post("/boards", body).catch(asAnswer));
    if (asked !== this.#asked) return;
    const isRefused = answer instanceof ApiError;
    if (isRefused && answer.isPassing) this.#asked = "";
    setText(this.#problem, isRefused ? answer.message : "");
    if (isRefused || !answer) this.#output.replaceChildren();
    else this.#show(answer);
  }

  /** @param {UnderstoodBoard} understood */
  #show({ rules, lines, readings }) {
    this.#lines = lines;
    const cells = `${rules.cells} ${rules.cells === 1 ? "cell" : "cells"}`;
    const heading = lines ? `Read as ${rules.name}, with ${cells}` : QUESTION;
    const isChoice = readings.length > 1 || !lines;
    const options = readings.map((reading) =>
      make(
        "div",
        { className: "reading" },
        isChoice ? this.#option(reading) : make("small", {}, LINES[reading.lines]),
        boardPicture(reading.board, rules),
      ),
    );
    this.#output.replaceChildren(make("fieldset", {}, make("legend", {}, heading), ...options));
  }

  /** @param {BoardReading} reading */
  #option({ lines }) {
    const radio = make("input", { type: "radio", name: "lines", checked: lines === this.#lines });
    radio.addEventListener("change", () => {
      this.#lines = lines;
      setText(this.#problem, "");
    });
    return make("label", { className: "tick" }, radio, LINES[lines]);
  }
}

/** @param {unknown} error */
function asAnswer(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
