import json
import random

from benchmarks.review import endless
from game.engine.variants import MEDIUM
from game.reviews.analysis import inquiry
from game.reviews.analysis.course import Course
from game.reviews.analysis.findings import findings_of
from game.solver import Outcome, Verdict
from tests.reviews.games import START, THROWN, inquire


def test_progress_never_runs_backwards():
    shares = list(inquiry.Inquiry(Course(START, MEDIUM, THROWN)).run())

    assert len(shares) > 10
    assert shares == sorted(shares)
    assert 0 < shares[0] <= shares[-1] <= 1


def test_notes_spare_every_search_and_change_nothing():
    first = inquire(THROWN)
    again = inquire(THROWN, notes=json.loads(json.dumps(first.notes)))

    assert first.spent > 0 == again.spent
    assert findings_of(again.course) == findings_of(first.course)


def test_positions_after_a_lost_one_are_not_searched():
    searched = {int(key.partition(":")[0]) for key in inquire(THROWN).notes}

    assert max(searched) == 19


def test_the_longest_log_has_a_bounded_cost_even_if_every_search_gives_up(monkeypatch):
    log = endless(START, MEDIUM, random.Random(1))[:-1]

    def giving_up(board, rules, budget):
        return Outcome(Verdict.UNKNOWN, positions=budget.positions)

    monkeypatch.setattr("game.solver.solve", giving_up)
    monkeypatch.setattr("game.solver.solve_short", giving_up)
    done = inquire(log)

    assert len(done.course.stops) > 4500
    assert len(done.course.positions) > 1000
    assert 3_000_000 < done.spent <= 4_400_000
