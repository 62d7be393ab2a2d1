"""The solver's pruning and the engine's safe auto-play, against a search that prunes nothing."""

import random
from dataclasses import replace

import pytest

from game.engine.autoplay import eager_moves, safe_moves
from game.engine.deals import deal_board
from game.engine.referee import apply_moves
from game.engine.variants import RULE_SETS
from game.solver import Budget, Verdict, prove, solve_short
from tests.solver.small_games import explore, solved_games

GAMES = 5
# These need more games before one of them punishes a hasty move to a foundation.
FEWEST_GAMES = {"medium": 18, "double": 13}
sizes = pytest.mark.parametrize("count", [GAMES, pytest.param(40, marks=pytest.mark.slow)])
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
SMALL = Budget(positions=20_000, memory_bytes=3 * 10**6)


def games_of(rules, count):
    return solved_games(rules, max(count, FEWEST_GAMES.get(rules.key, 0)))


def some(boards, count):
    return random.Random(0).sample(boards, min(count, len(boards)))


def games_lost_by(auto_play, rules, count):
    return [
        board
        for game in games_of(rules, count)
        for board in game.distances
        if game.fewest_moves(apply_moves(board, auto_play(board, game.rules), game.rules)) is None
    ]


@sizes
@every_rule_set
def test_verdicts_are_those_of_an_unpruned_search(rules, count):
    verdicts = set()
    for game in games_of(rules, count):
        lost = [board for board in game.boards if board not in game.distances]
        # Positions far from the win are where a missing move would show.
        winnable = list(game.distances)[len(game.distances) // 2 :]
        for boards, truth in (
            (some(lost, 2), Verdict.IMPOSSIBLE),
            (some(winnable, 15), Verdict.WINNABLE),
        ):
            for board in boards:
                assert prove(board, game.rules, SMALL).verdict is truth, board.to_json()
                verdicts.add(truth)
    assert verdicts == {Verdict.WINNABLE, Verdict.IMPOSSIBLE}


@sizes
@every_rule_set
def test_safe_auto_play_never_loses_a_game(rules, count):
    assert games_lost_by(safe_moves, rules, count) == []


@pytest.mark.parametrize("key", ["medium", "double", "big", "selective", "inverted", "chinese"])
def test_the_small_games_do_catch_an_unsafe_auto_play(key):
    assert games_lost_by(eager_moves, RULE_SETS[key], GAMES)


@every_rule_set
def test_a_beam_that_holds_every_position_finds_the_shortest_win(rules):
    for game in games_of(rules, GAMES):
        for board in list(game.distances)[-2:]:
            assert (
                len(solve_short(board, game.rules, Budget(20_000)).moves) == game.distances[board]
            )


def test_a_deal_with_no_base_rank_is_lost_only_if_every_choice_is():
    rules = replace(RULE_SETS["selective"], cells=0, columns=4)
    games = [explore(deal_board(number, rules), rules) for number in range(1, 6)]
    for game in games:
        assert not game.distances
        assert prove(game.boards[0], rules).verdict is Verdict.IMPOSSIBLE
