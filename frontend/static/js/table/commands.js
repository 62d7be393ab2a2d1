/** What the toolbar's buttons and the keyboard's shortcuts do. */

/** @import { Advice } from "../net/session.js" */
/** @import { Launcher, GameRequest } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { moveInWords, reasonInWords } from "../board/words.js";
import { confirmed } from "../confirm.js";
import { byId } from "../dom.js";
import { finishingMoves, safeMoves } from "../engine/autoplay.js";
import { EngineError } from "../engine/errors.js";
import { parseMove } from "../engine/moves.js";
import { counted } from "../format.js";
import { ApiError, isUnreachable, queryString, rulesQuery } from "../rest.js";
import { hintsLeft } from "./facts.js";
import { narrate, tell } from "./messages.js";
import { sound } from "./sound.js";
import { statusInWords } from "./status.js";

/** @typedef {ReturnType<typeof createCommands>} Commands */

/**
 * Shows an error that is the player's to know about. Any other is a fault, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError || error instanceof EngineError)) throw error;
  tell(error.message);
}

/**
 * @param {Table} table
 * @param {Launcher} launcher
 */
export function createCommands(table, launcher) {
  /** @param {GameRequest} asked */
  const start = (asked) => launcher.start(asked).catch(explain);
  /** The latest hint, which is shown again for nothing while its position stands. */
  let advice = { position: "", answer: /** @type {Promise<Advice> | null} */ (null) };

  /** @type {(action: string, words: string) => boolean} */
  function act(action, words) {
    try {
      table.session?.act(action);
      narrate(words);
      sound("move");
      return true;
    } catch (error) {
      explain(error);
      return false;
    }
  }

  /** @param {string} [difficulty] That of the game on the table by default. */
  function deal(difficulty) {
    if (launcher.way) return void launcher.way.next(difficulty).catch(explain);
    const game = table.session?.game;
    const { nextMode: mode, nextGrade: grade } = launcher;
    start({ mode, grade, ...(difficulty || !game ? { difficulty } : rulesQuery(game.rules)) });
  }

  const currentPosition = () => JSON.stringify([table.session?.game.id, table.view?.board]);

  return {
    undo: () => table.playable && act("undo", "Move undone."),
    redo: () => table.playable && act("redo", "Move redone."),

    auto() {
      const state = table.playable;
      if (!state) return;
      const moves = finishingMoves(state.board, state.rules) ?? safeMoves(state.board, state.rules);
      if (!moves.length) return tell("No card can safely go home yet.");
      try {
        table.sweep(moves);
      } catch (error) {
        explain(error);
      }
    },

    async hint() {
      const { session, playable: state } = table;
      if (!session || !state) return;
      const position = currentPosition();
      if (advice.position !== position || !advice.answer) {
        if (!hintsLeft(session) && session.log.at(-1) !== "hint")
          return tell("No hints are left in this game.");
        tell("Looking for a move…", { stay: true });
        advice = { position, answer: session.hint() };
      }
      try {
        const hint = await /** @type {Promise<Advice>} */ (advice.answer);
        if (!hint.move) advice.answer = null;
        const isLate = currentPosition() !== position;
        if (!hint.move) return isLate || tell(noHintReason(hint), { stay: true });
        const move = parseMove(hint.move);
        if (isLate) {
          return tell(`The hint for before your move: ${moveInWords(move, state.board)}.`, {
            stay: true,
          });
        }
        table.release();
        table.view?.markMove(move);
        const why = hint.reason ? ` ${reasonInWords(hint.reason)}` : "";
        tell(`Hint: ${moveInWords(move, state.board)}.${why}`);
      } catch (error) {
        advice.answer = null;
        if (isOvertaken(error)) tell("A move reached the server first. That cost no hint.");
        else explain(error);
      }
    },

    async pause() {
      const { session } = table;
      if (!session?.mine || session.isOver) return;
      if (session.awaited.what) return tell(`One moment: ${session.awaited.what} is on its way.`);
      const { terms } = session.game;
      if (!terms.pause) return tell(`A ${terms.name} cannot be paused.`);
      const pausing = !session.state?.paused;
      try {
        await session.setPaused(pausing);
        narrate(pausing ? "Paused. The cards are hidden." : "Resumed.");
      } catch (error) {
        if (isOvertaken(error)) return tell("The game had changed meanwhile. Try again.");
        if (!isUnreachable(error)) return explain(error);
        tell(
          `The server keeps the clock, and cannot be reached to ${pausing ? "stop" : "start"} it.`,
        );
      }
    },

    async restart() {
      const { session } = table;
      if (!session?.mine) return;
      const { ranked, restart } = session.game.terms;
      if (!session.isOver && ranked) {
        const rewinds = restart === "rewinds";
        if (!(await confirmed(rewinds ? REWIND : RESTART_SOLO)) || session.isOver) return;
        if (rewinds) return act("restart", "Back at the start.");
        if (!act("resign", "You gave up.")) return;
      }
      await start({ mode: "practice", from: { session, actions: 0 } });
    },

    async resign() {
      const { session } = table;
      if (!session?.mine || session.isOver) return;
      const question = launcher.way?.givingUp ?? (session.game.race ? FORFEIT : GIVE_UP);
      if (await confirmed(question)) act("resign", "You gave up.");
    },

    /** Continues a game that is lost, or cannot be resumed, from where it stopped. */
    carryOn() {
      const { session } = table;
      if (session) start({ mode: "practice", from: { session, actions: session.log.length } });
    },

    deal,

    /** New deal from the keyboard, where it may have been a slip of the finger. */
    async abandon() {
      const terms = table.session?.game.terms;
      const willBeAsked = launcher.way || terms?.live || terms?.one_at_a_time;
      if (willBeAsked || !table.playable?.moves || (await confirmed(ABANDON))) deal();
    },

    async share() {
      const game = table.session?.game;
      if (!game?.deal)
        return tell(
          "A ranked deal has no link until its game or race is over, and a pasted board has none.",
        );
      const link = `${location.origin}/deal/${game.deal}?${queryString(rulesQuery(game.rules))}`;
      try {
        await navigator.clipboard.writeText(link);
        tell("The link to this deal is copied.");
      } catch {
        tell(link, { stay: true });
      }
    },

    report: () => table.session && narrate(statusInWords(table.session)),
    keys: () => byId("keys", HTMLDialogElement).showModal(),
  };
}

/** Whether another action took the number that was asked for. @param {unknown} error */
const isOvertaken = (error) => error instanceof ApiError && error.code === "conflict";

/** @param {Advice} hint */
function noHintReason({ verdict, undos }) {
  if (verdict !== "impossible") return "No good move was found. That cost no hint.";
  const remedy = undos ? ` Undo ${counted(undos, "time")} to get back to one that can.` : "";
  return `This position cannot be won.${remedy} That cost no hint.`;
}

const REWIND = {
  title: "Back to the start?",
  text: "The cards go back as they were dealt. The clock runs on, and it counts like one undo.",
  verb: "Restart",
};
const RESTART_SOLO = {
  title: "Restart as practice?",
  text: "This ranked game is lost, and the same deal opens as practice.",
  verb: "Restart",
};
const FORFEIT = {
  title: "Give up this race?",
  text: "You have one attempt at it, and cannot come back. Leaving the page keeps it open.",
  verb: "Give up",
};
const ABANDON = {
  title: "Deal a new game?",
  text: "You are in the middle of this one.",
  verb: "New deal",
};
const GIVE_UP = { title: "Give up?", text: "The game counts as lost.", verb: "Give up" };
