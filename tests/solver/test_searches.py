import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from game.engine.board import Board
from game.engine.cards import ACE, KING, Card
from game.engine.deals import LAST_DEAL, deal_board
from game.engine.errors import MalformedError
from game.engine.foundations import base_rank
from game.engine.referee import apply_moves
from game.engine.variants import MEDIUM, RULE_SETS
from game.solver import Budget, Outcome, Verdict, prove, solve, solve_short, survey
from game.solver.encoding import EncodedBoard

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
every_search = pytest.mark.parametrize("search", [solve, solve_short, prove])
NARROW = Budget(positions=10_000)
FIRST = deal_board(1, MEDIUM)
IMPOSSIBLE = deal_board(11982, MEDIUM)


def wins(board, outcome, rules):
    return outcome.verdict is Verdict.WINNABLE and apply_moves(board, outcome.moves, rules).is_won


def winnable_board(rules):
    boards = (deal_board(number, rules) for number in range(1, 100))
    return next(
        board
        for board in boards
        if all(search(board, rules, Budget(4000)).moves for search in (solve, prove))
    )


@every_search
@every_rule_set
def test_a_solution_wins_from_the_deal_and_from_the_middle_of_a_game(search, rules):
    board = winnable_board(rules)
    outcome = search(board, rules, NARROW)
    assert wins(board, outcome, rules)
    later = apply_moves(board, outcome.moves[: len(outcome.moves) // 3], rules)
    assert wins(later, search(later, rules, NARROW), rules)


@every_rule_set
def test_a_short_solution_is_shorter(rules):
    board = winnable_board(rules)
    assert len(solve_short(board, rules, NARROW).moves) < len(solve(board, rules, NARROW).moves)


def test_a_wider_beam_finds_shorter_solutions():
    def total_moves(budget):
        boards = (deal_board(number, MEDIUM) for number in range(1, 5))
        return sum(len(solve_short(board, MEDIUM, budget).moves) for board in boards)

    assert total_moves(None) < total_moves(NARROW) < total_moves(Budget(1000))


@every_search
def test_a_won_game_needs_no_moves(search):
    won = apply_moves(FIRST, solve(FIRST, MEDIUM).moves, MEDIUM)
    assert search(won, MEDIUM) == Outcome(Verdict.WINNABLE, (), 0)


@every_search
def test_a_lost_game_is_proved_lost(search):
    outcome = search(IMPOSSIBLE, MEDIUM)
    assert (outcome.verdict, outcome.moves) == (Verdict.IMPOSSIBLE, ())


@every_search
@pytest.mark.parametrize(
    "budget", [Budget(0), Budget(5000), Budget(10**6, 10**6), Budget(10**6, 0)]
)
def test_a_search_that_gives_up_says_unknown(search, budget):
    assert search(IMPOSSIBLE, MEDIUM, budget).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("number", [210, 282])
def test_one_cell_deals_that_hasty_searches_call_lost(number):
    rules = RULE_SETS["onecell"]
    board = deal_board(number, rules)
    assert wins(board, solve(board, rules), rules)
    verdicts = {solve(board, rules, Budget(2**power)).verdict for power in range(20)}
    assert verdicts == {Verdict.UNKNOWN, Verdict.WINNABLE}


@every_search
@pytest.mark.parametrize("key", ["medium", "selective", "triple"])
@pytest.mark.parametrize("positions", [1, 30, 700, 9000])
def test_a_search_keeps_to_its_positions(search, key, positions):
    rules = RULE_SETS[key]
    assert search(deal_board(3, rules), rules, Budget(positions)).positions <= positions


@pytest.mark.parametrize(("search", "board"), [(prove, IMPOSSIBLE), (solve_short, FIRST)])
def test_a_search_keeps_to_its_memory(search, board):
    budget = Budget(positions=10**7, memory_bytes=4 * 10**6)
    search(board, MEDIUM, NARROW)
    tracemalloc.start()
    search(board, MEDIUM, budget)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert budget.memory_bytes / 2 < peak <= budget.memory_bytes


@pytest.mark.parametrize("cells", range(11))
def test_any_number_of_cells(cells):
    rules = replace(MEDIUM, cells=cells)
    board = deal_board(164, rules)
    assert wins(board, solve_short(board, rules, NARROW), rules)


def test_the_solver_chooses_a_base_rank_that_wins():
    rules = replace(RULE_SETS["selective"], cells=1)
    boards = [deal_board(number, rules) for number in range(1, 6)]
    ends = [apply_moves(board, solve(board, rules, NARROW).moves, rules) for board in boards]
    assert {base_rank(end, rules) for end in ends if end.is_won} - {ACE}


def test_searches_on_several_threads_do_not_disturb_each_other():
    def search(number):
        return solve_short(deal_board(number, MEDIUM), MEDIUM, NARROW)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, range(1, 9))) == list(map(search, range(1, 9)))


def test_moves_that_do_not_win_are_never_returned(monkeypatch):
    decode = EncodedBoard.decode
    monkeypatch.setattr(EncodedBoard, "decode", lambda self, line: decode(self, line)[:-1])
    with pytest.raises(RuntimeError, match="do not win"):
        solve(FIRST, MEDIUM)


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (FIRST, RULE_SETS["hard"]),
        (FIRST._replace(cells=(FIRST.columns[0][0], None, None, None)), MEDIUM),
        (FIRST._replace(cells=(None,) * 11), replace(MEDIUM, cells=11)),
    ],
    ids=["too many cells for the rules", "a doubled card", "too many cells for the solver"],
)
def test_a_board_that_does_not_fit_is_refused(board, rules):
    with pytest.raises(ValueError, match="cells"):
        solve(board, rules)


@every_rule_set
def test_a_survey_gives_the_verdicts_of_solve(rules):
    numbers, budget = range(1, 7), Budget(50_000)
    for number, verdict in zip(numbers, survey(numbers, rules, budget), strict=True):
        assert verdict is solve(deal_board(number, rules), rules, budget).verdict


@pytest.mark.parametrize("number", [0, LAST_DEAL + 1])
def test_a_survey_refuses_a_number_that_names_no_deal(number):
    with pytest.raises(MalformedError):
        list(survey([1, number], MEDIUM))


@every_search
def test_a_run_that_wraps_round_is_never_moved_onto_itself(search):
    """With 26 cards, its first would fit on its last. The solver then never came back."""
    rules = RULE_SETS["selective"]
    run = [Card(KING - n % KING, "SH"[n % 2]) for n in range(2 * KING)]
    clubs, diamonds = ([Card(rank, suit) for rank in range(ACE, KING + 1)] for suit in "CD")
    home = {"C": tuple(clubs), "D": tuple(diamonds)}
    board = Board(
        (tuple(run), *[()] * (rules.columns - 1)),
        (None,) * rules.cells,
        tuple(home.get(suit, ()) for suit in rules.foundation_suits),
    )
    assert wins(board, search(board, rules, NARROW), rules)
