/** Losing moves and detours: listed, marked in the move list, and drawn when their turn comes. */

/** @import { ReplayPlayer } from "../replay/player.js" */
/** @import { KeyMove } from "api" */
import { lossInWords, moveInWords, reasonInWords } from "../board/words.js";
import { byId, make, setText } from "../dom.js";
import { parseMove, parseStep } from "../engine/moves.js";
import { moveNumbers } from "../replay/timeline.js";
import { Arrows } from "./arrows.js";
import { judgementOf, signOf } from "./words.js";

/**
 * A key move is shown on the position before it, where there was still a choice.
 * @param {ReplayPlayer} player
 * @param {KeyMove[]} moves
 */
export function showKeyMoves(player, moves) {
  /** @param {KeyMove} move */
  const numberOf = (move) => moveNumbers(player.timeline, move.seq).first;
  /** @param {KeyMove} move */
  const titleOf = (move) => `Move ${numberOf(move)}: ${judgementOf(move)}`;
  const arrows = new Arrows(player.view);
  // On a phone the panel is out of sight while the board is in it.
  const callout = make("p", { className: "ending callout", ariaHidden: "true" });
  player.view.element.closest(".run")?.append(callout);
  const buttons = moves.map((move) => {
    player.lists[0].links[move.seq].querySelector(".what")?.after(sign(move));

    const noun = make("span", { className: "visually-hidden" }, "Move ");
    const button = make("button", { title: titleOf(move) }, noun, `${numberOf(move)} `, sign(move));
    button.classList.toggle("taken-back", move.taken_back);
    button.addEventListener("click", () => player.seek(move.seq - 1));
    return button;
  });
  byId("review-moves").replaceChildren(...buttons);
  byId("review-lessons").hidden = !moves.length;

  function follow() {
    const index = moves.findIndex(({ seq }) => seq === player.seq + 1);
    for (const [each, button] of buttons.entries()) {
      button.ariaCurrent = each === index ? "true" : null;
    }
    byId("review-advice").hidden = callout.hidden = index < 0;
    byId("review-prompt").hidden = index >= 0;
    if (index < 0) arrows.show([]);
    else explain(moves[index]);
  }

  /** @param {KeyMove} move */
  function explain(move) {
    const { board } = player.view;
    const [played, ...swept] = parseStep(move.played);
    const better = parseMove(move.better);
    // Then the fault lay in the cards that went home after it.
    const isSame = move.played.startsWith(`${move.better} `);
    const also = swept.length ? `, then ${swept.length} home` : "";
    setText(byId("review-played"), `${moveInWords(played, board)}${also}: ${judgementOf(move)}.`);
    setText(
      byId("review-better"),
      isSame ? "The same, without sending those cards home." : `${moveInWords(better, board)}.`,
    );
    const loss = move.loss ? lossInWords(move.loss) : "";
    const reason = move.reason && !isSame ? reasonInWords(move.reason) : "";
    setText(byId("review-loss"), loss);
    setText(byId("review-reason"), reason);
    setText(callout, `${titleOf(move)}. ${loss} Green is better. ${loss ? "" : reason}`);
    arrows.show([
      { move: played, kind: "bad" },
      { move: better, kind: "good" },
    ]);
  }

  follow();
  player.addEventListener("position", follow);
}

/** @param {KeyMove} move */
const sign = (move) => make("span", { className: `sign ${move.kind}` }, signOf(move));
