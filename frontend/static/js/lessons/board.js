/** The trainer's board, for someone who has not yet heard of runs. */

/** @import { Move } from "../engine/moves.js" */
/** @import { Grip } from "../table/choices.js" */
import { cardName } from "../board/words.js";
import { pileAt } from "../engine/board.js";
import { HOME } from "../engine/moves.js";
import { topRun } from "../engine/options.js";
import { tell } from "../table/messages.js";
import { Trainer } from "../trainer/trainer.js";

export class LessonBoard extends Trainer {
  /** @param {Move} move */
  play(move) {
    return this.#isFree(move) && super.play(move);
  }

  /** @param {Grip} grip */
  send(grip) {
    return this.#isFree(grip) && super.send(grip);
  }

  /** @param {Grip} grip */
  hold(grip) {
    if (this.#isFree(grip)) super.hold(grip);
  }

  /** Says so if a card is covered. The referee would say only that the cards are not a run. */
  #isFree(/** @type {Grip} */ { source, size }) {
    const position = this.playable;
    if (!position || source === HOME) return true;
    const pile = pileAt(position.board, source);
    if (size > pile.length || size <= topRun(pile, position.rules).length) return true;
    const [covered, last] = [pile[pile.length - size], pile[pile.length - 1]].map(cardName);
    tell(`The ${covered} is covered, so it cannot move yet. The ${last} has to go first.`);
    return false;
  }
}
