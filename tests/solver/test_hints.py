import random
from itertools import pairwise

import pytest

from game.engine.autoplay import eager_moves, safe_moves
from game.engine.deals import deal_board
from game.engine.moves import HOME
from game.engine.options import legal_moves
from game.engine.referee import apply_move, apply_moves
from game.engine.state import GameState
from game.engine.variants import HARD, MEDIUM, RULE_SETS
from game.solver import Budget, Hint, Verdict, find_hint, hints, prove, solve, solve_short
from tests.solver.small_games import in_order


def no_moves(board, rules):
    return []


def begin(number, rules):
    return GameState.begin(deal_board(number, rules), rules)


def play(state, move, auto_play=no_moves):
    after = apply_move(state.board, move, state.rules)
    return state.after((move, *auto_play(after, state.rules)))


def careless(state, steps, seed):
    chance = random.Random(seed)
    for _ in range(steps):
        if moves := list(legal_moves(state.board, state.rules)):
            state = play(state, chance.choice(moves), safe_moves)
    return state


def follow_hints(state, auto_play):
    """Plays hints until there are none. The engine would refuse one that the table would."""
    met, line = {in_order(state.board)}, ()
    while not state.won and (hint := find_hint(state, line)).move:
        state, line = play(state, hint.move, auto_play), hint.line
        assert in_order(state.board) not in met
        met.add(in_order(state.board))
    return state


@pytest.mark.parametrize("auto_play", [no_moves, safe_moves])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_following_hints_wins_without_a_loop(rules, auto_play):
    states = (careless(begin(number, rules), 2, number) for number in range(1, 200))
    state = next(state for state in states if solve(state.board, rules, Budget(4000)).moves)
    assert follow_hints(state, auto_play).won


@pytest.mark.parametrize("number", range(1, 6))
def test_with_eager_auto_play_hints_end_in_a_win_or_say_that_it_lost_the_game(number):
    state = follow_hints(begin(number, HARD), eager_moves)
    assert state.won or find_hint(state).undos == 1


@pytest.mark.parametrize("number", range(1, 5))
def test_hints_make_no_aimless_moves(number):
    state = begin(number, MEDIUM)
    line = find_hint(state).line
    assert len(line) <= len(solve_short(state.board, MEDIUM, Budget(50_000)).moves) + 8
    board = state.board
    for first, second in pairwise(line):
        if HOME not in (first.target, second.target):
            goal = in_order(apply_moves(board, (first, second), MEDIUM))
            at_once = (apply_move(board, move, MEDIUM) for move in legal_moves(board, MEDIUM))
            assert goal not in map(in_order, at_once)
        board = apply_move(board, first, MEDIUM)


@pytest.mark.parametrize("rules", [MEDIUM, RULE_SETS["big"]], ids=["one deck", "two decks"])
def test_a_known_line_survives_safe_auto_play_with_no_new_search(rules, monkeypatch):
    state = begin(2, rules)
    hint = find_hint(state)
    monkeypatch.setattr(hints, "HINT_BUDGET", Budget(0))
    while not (state := play(state, hint.move, safe_moves)).won:
        hint = find_hint(state, hint.line)
        assert apply_moves(state.start, hint.line, rules).is_won


def test_a_line_that_the_player_has_left_is_replaced():
    state = begin(1, MEDIUM)
    line = find_hint(state).line
    for move in legal_moves(state.board, MEDIUM):
        hint = find_hint(play(state, move), line)
        assert hint.line[:2] == (move, hint.move)
        assert apply_moves(state.start, hint.line, MEDIUM).is_won


def test_a_lost_position_gets_the_fewest_undos_that_save_it():
    counts = set()
    for number in range(1, 40):
        state = careless(begin(number, MEDIUM), 12, number)
        hint = find_hint(state)
        if hint.verdict is Verdict.IMPOSSIBLE:
            boards = [state.board, *(taken.before for taken in reversed(state.undo_stack))]
            assert hint.move is None
            assert prove(boards[hint.undos], MEDIUM).verdict is Verdict.WINNABLE
            assert prove(boards[hint.undos - 1], MEDIUM).verdict is Verdict.IMPOSSIBLE
            counts.add(hint.undos)
    assert len(counts) > 2


def test_no_undo_saves_an_impossible_deal():
    assert find_hint(careless(begin(169, HARD), 3, 0)) == Hint(Verdict.IMPOSSIBLE)


def test_a_hint_that_gives_up_says_unknown(monkeypatch):
    monkeypatch.setattr(hints, "HINT_BUDGET", Budget(5))
    assert find_hint(begin(1, MEDIUM)) == Hint(Verdict.UNKNOWN)
