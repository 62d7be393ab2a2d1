/** What the toolbar's buttons and the keyboard's shortcuts do. */

/** @import { Hint } from "../net/types.js" */
/** @import { Launcher, Order } from "./launcher.js" */
/** @import { Table } from "./table.js" */
import { moveInWords } from "../board/words.js";
import { byId } from "../dom.js";
import { finishingMoves, safeMoves } from "../engine/autoplay.js";
import { EngineError } from "../engine/errors.js";
import { parseMove } from "../engine/moves.js";
import { counted } from "../format.js";
import { ApiError, queryString, rulesQuery } from "../net/api.js";
import { hintsLeft, isRace } from "./facts.js";
import { confirmed, narrate, tell } from "./messages.js";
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
  /** @param {Order} order */
  const start = (order) => launcher.start(order).catch(explain);
  /** The latest hint, which is shown again for nothing while its position stands. */
  let advice = { position: "", answer: /** @type {Promise<Hint> | null} */ (null) };

  /** @type {(action: string, words: string) => void} */
  function act(action, words) {
    try {
      table.session?.act(action);
      narrate(words);
      sound("move");
    } catch (error) {
      explain(error);
    }
  }

  /** @param {string} [difficulty] That of the game on the table by default. */
  async function deal(difficulty) {
    if (isRacingLive() && !(await confirmed(WALK_OFF))) return;
    const rules = table.session?.game.rules;
    start({ mode: "solo", ...(difficulty || !rules ? { difficulty } : rulesQuery(rules)) });
  }

  const isRacingLive = () => table.playable && table.session?.game.mode === "race";
  const currentPosition = () => JSON.stringify([table.session?.game.id, table.view?.board]);

  return {
    undo: () => table.playable && act("undo", "Move undone."),
    redo: () => table.playable && act("redo", "Move redone."),

    auto() {
      const state = table.playable;
      if (!state) return;
      const moves = finishingMoves(state.board, state.rules) ?? safeMoves(state.board, state.rules);
      if (moves.length) table.sweep(moves);
      else tell("No card can safely go home yet.");
    },

    async hint() {
      const { session, playable: state } = table;
      if (!session || !state) return;
      const position = currentPosition();
      if (advice.position !== position || !advice.answer) {
        if (!hintsLeft(session)) return tell("No hints are left in this game.");
        tell("Looking for a move…", { stay: true });
        advice = { position, answer: session.hint() };
      }
      try {
        const hint = await /** @type {Promise<Hint>} */ (advice.answer);
        if (!hint.move) advice.answer = null;
        if (currentPosition() !== position) return;
        if (!hint.move) return tell(noHintReason(hint), { stay: true });
        const move = parseMove(hint.move);
        table.release();
        table.view?.markMove(move);
        tell(`Hint: ${moveInWords(move, state.board)}.`);
      } catch (error) {
        advice.answer = null;
        explain(error);
      }
    },

    pause() {
      const { session } = table;
      if (!session?.mine || session.isOver) return;
      if (isRace(session.game)) tell("A race cannot be paused.");
      else if (session.state?.paused) act("resume", "Resumed.");
      else act("pause", "Paused. The cards are hidden.");
    },

    async restart() {
      const { session } = table;
      if (!session?.mine) return;
      const { game } = session;
      if (!session.isOver && game.mode !== "practice") {
        if (!(await confirmed(isRace(game) ? REWIND : RESTART_SOLO)) || session.isOver) return;
        if (isRace(game)) return act("restart", "Back at the start.");
        session.act("resign");
      }
      await start({ mode: "practice", from: { session, actions: 0 } });
    },

    async resign() {
      const { session } = table;
      if (!session?.mine || session.isOver) return;
      if (await confirmed(isRace(session.game) ? FORFEIT : GIVE_UP)) act("resign", "You gave up.");
    },

    /** Continues a lost game from where it stopped. */
    carryOn() {
      const { session } = table;
      if (session) start({ mode: "practice", from: { session, actions: session.log.length - 1 } });
    },

    deal,

    /** New deal from the keyboard, where it may have been a slip of the finger. */
    async abandon() {
      if (isRacingLive() || !table.playable?.moves || (await confirmed(ABANDON))) deal();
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

/** @param {Hint} hint */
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
const WALK_OFF = {
  title: "Leave the race?",
  text: "Its clock runs on without you, and your game is lost when the race ends.",
  verb: "New deal",
};
const ABANDON = {
  title: "Deal a new game?",
  text: "You are in the middle of this one.",
  verb: "New deal",
};
const GIVE_UP = { title: "Give up?", text: "The game counts as lost.", verb: "Give up" };
