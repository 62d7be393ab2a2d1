import random

import pytest

from game.engine.deals import deal_board
from game.engine.moves import parse_move
from game.engine.options import legal_moves
from game.engine.referee import apply_move, apply_moves
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS
from game.reviews.analysis import inquiry
from game.reviews.analysis.findings import findings_of
from game.solver import Outcome, Verdict, solve
from tests.engine.helpers import every_rule_set, scattered, wander
from tests.engine.samples import WINNING_LOG
from tests.reviews.games import BLUNDER, BLUNDER_SEQ, SOUND_OPENING, START, THROWN, inquire, review


def verdicts(found):
    return [position["verdict"] for position in found["positions"]]


def losing(found):
    moves = found["key_moves"]
    return [(move["seq"], move["taken_back"]) for move in moves if move["kind"] == "losing"]


def can_be_won(board, rules):
    """Tries every legal move, with none of the solver's pruning."""
    seen, waiting = set(), [board]
    while waiting:
        board = waiting.pop()
        if board.is_won:
            return True
        key = tuple(sorted(board.columns)), frozenset(board.cells)
        if key not in seen:
            seen.add(key)
            waiting += (apply_move(board, move, rules) for move in legal_moves(board, rules))
    return False


def test_the_losing_move_is_the_first_after_which_the_game_could_not_be_won():
    found = review(THROWN)

    assert found["losing_seq"] == BLUNDER_SEQ
    assert verdicts(found) == ["winnable"] * BLUNDER_SEQ + ["impossible"] * 4
    assert not can_be_won(replay(START, MEDIUM, THROWN[:BLUNDER_SEQ]).state.board, MEDIUM)
    move = found["key_moves"][-1]
    assert (move["kind"], move["played"], move["cost"]) == ("losing", BLUNDER, None)
    saved = replay(START, MEDIUM, [*SOUND_OPENING, move["better"]]).state.board
    assert solve(saved, MEDIUM).verdict == "winnable"


@pytest.mark.parametrize(
    ("log", "losing_seq", "blunders"),
    [
        ([BLUNDER, "undo", "resign"], None, [(19, True)]),
        ([BLUNDER, "restart", "t6-c1", "resign"], None, [(19, True)]),
        ([BLUNDER, "undo", "hint", "redo", "resign"], 22, [(22, False)]),
        ([BLUNDER, "t4-t2", "undo", "pause", "timeout"], 19, [(19, False)]),
        ([BLUNDER, "restart", *SOUND_OPENING, BLUNDER], 39, [(39, False)]),
    ],
    ids=["undone", "restarted", "redone", "undone too little", "repeated"],
)
def test_a_blunder_loses_the_game_only_if_it_stands(log, losing_seq, blunders):
    found = review([*SOUND_OPENING, *log])

    assert (found["losing_seq"], losing(found)) == (losing_seq, blunders)
    assert found["lost_within"] is None


def test_no_move_loses_a_deal_that_was_never_winnable():
    found = review(["t1-c1", "t2-c2", "resign"], deal_board(11982, MEDIUM))

    assert verdicts(found) == ["impossible"] * 4
    assert (found["losing_seq"], found["lost_within"], found["key_moves"]) == (None, None, [])


def test_without_proof_the_review_names_a_stretch_and_no_move(monkeypatch):
    hard_to_tell = replay(START, MEDIUM, THROWN[:BLUNDER_SEQ]).state.board
    log = [*SOUND_OPENING, BLUNDER, "t4-t2", "resign"]

    def giving_up(board, rules, budget):
        return Outcome(Verdict.UNKNOWN) if board == hard_to_tell else solve(board, rules, budget)

    monkeypatch.setattr("game.solver.solve", giving_up)
    monkeypatch.setattr("game.solver.solve_short", giving_up)
    found = review(log)

    assert verdicts(found)[BLUNDER_SEQ - 1 :] == ["winnable", "unknown", "impossible", "impossible"]
    assert (found["losing_seq"], losing(found)) == (None, [])
    assert found["lost_within"] == {"first_seq": BLUNDER_SEQ, "last_seq": BLUNDER_SEQ + 1}


@pytest.mark.parametrize("number", [210, 282])
def test_a_search_that_gives_up_says_unknown(number, monkeypatch):
    rules = RULE_SETS["onecell"]
    start = deal_board(number, rules)
    assert verdicts(review(["resign"], start, rules)) == ["winnable"] * 2

    for name in ("NARROW", "WIDE", "PROOF"):
        monkeypatch.setattr(inquiry, name, 20)
    assert verdicts(review(["resign"], start, rules)) == ["unknown"] * 2


def test_a_roundabout_win_has_detours_and_a_shorter_finish():
    found = review(WINNING_LOG)

    left = [position["moves_left"] for position in found["positions"]]
    assert left[0] < 90
    for seq, moves_left in enumerate(left):
        assert moves_left <= len(" ".join(WINNING_LOG[seq:]).split())
    assert found["key_moves"]
    for move in found["key_moves"]:
        seq, played = move["seq"], move["played"].split()
        assert (move["kind"], move["played"]) == ("detour", WINNING_LOG[seq - 1])
        assert move["cost"] == len(played) + left[seq] - left[seq - 1] >= 2
        assert move["better"] != played[0]


def test_no_detour_is_claimed_where_the_wide_search_gave_up(monkeypatch):
    monkeypatch.setattr(inquiry, "WIDE", 5)

    assert review(WINNING_LOG[:14])["key_moves"] == []


def test_a_move_that_changes_nothing_costs_only_itself():
    found = review(["t1-c1", "c1-c2", "resign"])

    assert found["positions"][2]["moves_left"] == found["positions"][1]["moves_left"]
    assert 2 not in [move["seq"] for move in found["key_moves"]]


def test_an_illegal_log_is_reviewed_as_far_as_it_is_legal():
    assert verdicts(review(["t1-c1", "t2-c1", "t3-c2"])) == ["winnable"] * 2


@every_rule_set
def test_every_finish_wins_and_every_better_move_is_legal(rules):
    rng = random.Random(rules.key)
    start = scattered(rules, rng, most_left=6)
    course = inquire([str(move) for move, _ in wander(start, rules, rng, 10)], start, rules).course

    for position in course.positions:
        assert position.verdict != "unknown"
        if position.finish:
            moves = list(position.finish.moves())
            assert len(moves) == position.finish.length
            assert apply_moves(position.board, moves, rules).is_won
        else:
            assert solve(position.board, rules).verdict == "impossible"
    for move in findings_of(course)["key_moves"]:
        assert parse_move(move["better"]) in legal_moves(course.stops[move["seq"] - 1].board, rules)
