from datetime import timedelta
from random import Random

from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.play.verification.rulings import remove_win
from leaderboards.models import Result, Streak, Tally
from leaderboards.rebuilding import _wrong_records


def test_after_each_removal_the_boards_are_as_if_rebuilt(records, clock):
    clock.shift(timedelta(days=2))  # So that the week has several days.
    chance, wins = Random(1), []
    for index in range(30):
        mode = ("daily", "solo", "practice")[index % 3]
        figures = {
            "stars": chance.choice((2, 3)),
            "time_ms": chance.choice((50_000, 60_000)),
            "moves": chance.choice((80, 90)),
            "days_ago": index // 3 if mode == "daily" else chance.choice((0, 0, 2, 8, 40)),
            "origin": chance.choice(("played", "submitted")) if mode == "practice" else "played",
        }
        wins.append(records.win("ann", mode=mode, deal=chance.choice((1, 2)), **figures))
    chance.shuffle(wins)
    for win in wins:
        remove_win(win)
        assert _wrong_records(win.player, {}) == []
    assert not any(model.objects.exists() for model in (Result, Streak, Tally))


def test_a_removal_makes_as_many_queries_for_a_longer_history(records):
    def queries_with(name, games):
        wins = records.solos(name, *[60] * games)
        with CaptureQueriesContext(connection) as queries:
            remove_win(wins[0])
        return len(queries)

    assert queries_with("ann", 8) == queries_with("bob", 24)
