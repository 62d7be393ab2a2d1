from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from game.engine.actions import Command, parse_action
from game.engine.autoplay import safe_moves
from game.engine.deals import deal_board
from game.engine.errors import IllegalError
from game.engine.formats.positions import require_built_foundations
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.state import GameState
from game.engine.variants import MEDIUM
from tests.engine.helpers import every_rule_set, refused, starting_points
from tests.engine.samples import WINNING_LOG

START = deal_board(1, MEDIUM)


def after(*log):
    state = GameState.begin(START, MEDIUM)
    for action in log:
        state = state.after(parse_action(action))
    return state


def test_one_undo_takes_back_a_move_and_its_auto_play():
    assert after(*WINNING_LOG[:2]).board.cards_home == 3
    assert after(*WINNING_LOG[:2], "undo").board == after(WINNING_LOG[0]).board


def test_redo_replays_steps_in_their_order():
    state = after(*WINNING_LOG[:2], "undo", "undo", "redo", "redo")
    assert state.board == after(*WINNING_LOG[:2]).board


@pytest.mark.parametrize(
    ("log", "moves"),
    [
        (WINNING_LOG[:2], 5),
        ([*WINNING_LOG[:2], "undo"], 5),
        ([*WINNING_LOG[:2], "undo", "redo"], 9),
        ([*WINNING_LOG[:2], "restart", "t1-c1"], 6),
        (["hint", "pause", "resume"], 0),
        (WINNING_LOG, 104),
    ],
)
def test_every_move_counts_and_nothing_is_taken_off(log, moves):
    assert after(*log).moves == moves


def test_a_run_counts_as_one_move():
    before = WINNING_LOG[: WINNING_LOG.index("t3-t6x2")]
    assert after(*before, "t3-t6x2").moves == after(*before).moves + 1


@pytest.mark.parametrize("between", [["hint"], ["pause", "resume"]])
def test_a_hint_or_pause_keeps_redo(between):
    assert after("t1-c1", "undo", *between, "redo").board == after("t1-c1").board


def test_restart_returns_to_the_deal():
    assert after("t1-c1", "t2-c2", "restart").board == START


@pytest.mark.parametrize(
    ("assists", "stars"),
    [
        ([], 3),
        (["pause", "resume"], 3),
        (["hint"], 2),
        (["restart"], 2),
        (["t1-c1", "undo", "hint", "restart"], 2),
        (["t1-c1", "undo", "redo", "undo", "redo", "undo"], 2),
        (["t1-c1", "undo", "hint", "hint", "restart"], 1),
    ],
)
def test_stars_fall_with_undos_hints_and_restarts(assists, stars):
    state = after(*assists, *WINNING_LOG)
    assert (state.won, state.stars) == (True, stars)


@pytest.mark.parametrize("log", [["resign"], ["timeout"], ["pause", "resign"]])
def test_resigning_or_running_out_of_time_loses(log):
    state = after(*log)
    assert (state.lost, state.won, state.paused) == (True, False, False)


@pytest.mark.parametrize(
    ("log", "action", "code"),
    [
        ([], "undo", "nothing_to_undo"),
        (["t1-c1", "restart"], "undo", "nothing_to_undo"),
        ([], "redo", "nothing_to_redo"),
        (["t1-c1", "undo", "t2-c1"], "redo", "nothing_to_redo"),
        (["t1-c1", "undo", "restart"], "redo", "nothing_to_redo"),
        ([], "resume", "not_paused"),
        (["pause"], "pause", "paused"),
        (["pause"], "t1-c1", "paused"),
        (["pause"], "hint", "paused"),
        (["hint", "hint", "restart", "hint"], "hint", "no_hints_left"),
        (["resign"], "t1-c1", "game_over"),
        (WINNING_LOG, "undo", "game_over"),
        ([], "t1-c1 t1-f", "not_next_home"),
    ],
)
def test_actions_that_the_state_does_not_allow(log, action, code):
    state = after(*log)
    with refused(code):
        state.after(parse_action(action))


def random_action(state, rng):
    moves = list(legal_moves(state.board, state.rules))
    if state.paused:
        return Command.RESUME
    if not moves or rng.random() < 0.3:
        commands = [Command.UNDO, Command.REDO, Command.PAUSE, Command.HINT, Command.RESTART]
        return rng.choices(commands, weights=[8, 8, 2, 2, 1])[0]
    move = rng.choice(moves)
    return (move, *safe_moves(apply_move(state.board, move, state.rules), state.rules))


@every_rule_set
def test_no_sequence_of_actions_loses_or_doubles_a_card(rules):
    rng, pack = Random(4), sorted(rules.pack)
    counts = Counter()
    for start in starting_points(rules, rng):
        state = GameState.begin(start, rules)
        for _ in range(100):
            with suppress(IllegalError):
                state = state.after(random_action(state, rng))
            assert sorted(state.board.cards()) == pack
            require_built_foundations(state.board, rules)
        counts.update(moves=state.moves, undos=state.undos)
    assert min(counts.values()) > 0
