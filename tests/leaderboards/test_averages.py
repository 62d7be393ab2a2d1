from datetime import timedelta
from itertools import product
from random import Random

import pytest
from django.core.management import call_command

from game.play.deals.analysis import analyse_deal
from game.play.models import Deal
from game.play.verification.rulings import remove_win
from leaderboards.averaging import Go, need_after
from leaderboards.models import Average, BestAverage
from leaderboards.rebuilding import _wrong_records
from tests.support.accounts import PASSWORD, signed_up


@pytest.fixture
def best(records, worker):
    def best(figure="time_ms", **query):
        worker.call("analysis.sweep_averages")
        return [row[figure] for row in records.board("averages", **query)["results"]]

    return best


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        ((63, 72, 59, 68, 61), [64_000]),
        ((63, 72, 59, 68, None), [67_667]),
        ((63, None, 59, 68, None), []),
        ((63, 72, 59, 68), []),
        ((99, 63, 72, 59, 68, 61, 99, 99), [64_000]),
    ],
)
def test_the_best_and_the_worst_are_dropped(records, best, seconds, expected):
    records.solos("ann", *seconds)
    assert best() == expected


@pytest.mark.parametrize("blemish", [{"stars": 2}, {"was_paused": True}, {"flag_reason": "Fast."}])
def test_a_win_that_is_not_clean_is_the_worst(records, best, blemish):
    records.solos("ann", 63, 72)
    records.solos("ann", 10, **blemish)
    records.solos("ann", 59, 68)
    assert best() == [67_667]
    assert best("times_ms") == [[63_000, 72_000, None, 59_000, 68_000]]


def test_other_games_are_none_of_the_five(records, best):
    games = []
    for seconds in (63, 72, 59, 68, 61):
        games += records.solos("ann", seconds)
        records.solos("ann", None, rules="hard")
        records.win("ann", mode="practice", time_ms=1000)
    assert (best(), best("games")) == ([64_000], [[game.pk for game in games]])


def test_a_skipped_deal_is_one_of_the_five_and_so_is_a_removed_win(player, records, best):
    def win(seconds):
        return player.win(player.start("solo"), seconds=seconds)

    first = [win(63), win(72)]
    skipped = player.start("solo")
    player.clock.shift(timedelta(seconds=1))
    last = [win(59), win(68)]
    assert best("games") == [[game["id"] for game in (*first, skipped, *last)]]
    remove_win(records.player(player.username).games.get(pk=last[0]["id"]))
    assert best() == []


def test_resigning_the_fifth_makes_an_average(player, best):
    for seconds in (63, 72, 59, 68):
        player.win(player.start("solo"), seconds=seconds)
    fifth = player.start("solo")
    assert best() == []
    player.act(fifth, "resign")
    assert best() == [pytest.approx(67_667, abs=1000)]


def test_the_board_by_par_follows_a_par_that_comes_late(records, best):
    records.solos("ann", 60, 60, 60, 60, par=80, moves=300)
    (late,) = records.solos("ann", 60, moves=300)
    assert (best("over_par"), best(order="par")) == ([None], [])
    analyse_deal(late.deal_id)
    assert Deal.objects.get(pk=late.deal_id).par
    assert best("over_par") == best("over_par", order="par") == [220]


def test_each_board_has_the_five_that_were_best_for_it(records, best, clock):
    records.solos("ann", *[50] * 5, par=80, moves=100)
    records.solos("ann", None, None)
    clock.shift(timedelta(days=1))
    records.solos("ann", *[70] * 5, par=80, moves=79)
    assert (best(), best("over_par")) == ([50_000], [20])
    assert (best(order="par"), best("over_par", order="par")) == ([70_000], [-1])
    assert (best(period="day"), best(date="2027-03-09")) == ([70_000], [50_000])


def test_a_guests_games_break_no_average_of_the_accounts(player, rival, records, best):
    signed_up(player, "Ann")
    for seconds in (63, 72, 59, 68, 61):
        records.solos("Ann", seconds)
        records.solos(rival.username, None)
    records.solos(rival.username, 90, 90, 90, 90)
    assert best("username") == ["Ann", rival.username]
    assert rival.post("/auth/login", username="Ann", password=PASSWORD).status_code == 200
    player.worker.run("results.")
    assert (best(), Average.objects.count()) == ([64_000], 2)
    assert _wrong_records(records.player("Ann"), {}) == []


def test_after_each_change_the_averages_are_as_if_rebuilt(records, worker, clock):
    chance, wins = Random(2), []
    for _ in range(30):
        clock.shift(timedelta(days=chance.choice((0, 0, 0, 3))))
        seconds = chance.choice((50, 50, 60, 70, 80, None))
        games = records.solos("ann", seconds, par=chance.choice((78, 80, 82, 84, None)))
        wins += games if seconds else []
    worker.call("analysis.sweep_averages")
    assert Average.objects.count() > 10
    chance.shuffle(wins)
    for win in wins:
        assert _wrong_records(win.player, {}) == []
        remove_win(win)
    assert not (Average.objects.exists() or BestAverage.objects.exists())


def test_rebuilding_restores_them(player, best):
    for seconds in (63, 72, 59, 68, 61):
        player.win(player.start("solo"), seconds=seconds)
    right = best()
    BestAverage.objects.update(time_ms=1)
    call_command("rebuild_leaderboards")
    assert best() == right != []


def test_what_the_next_deal_needs_is_exactly_what_makes_a_new_best():
    def average(times):
        known = sorted(filter(None, times))
        return round(sum(known[1:4]) / 3) if len(known) >= 4 else None

    for four, best_ms in product(product((10, 14, 21, None), repeat=4), (10, 13, 16, 22)):
        need = need_after([Go("", time) for time in four], best_ms)
        for time in (*range(1, 50), None):
            beats = (average([*four, time]) or 99) < best_ms
            assert beats == bool(need.is_certain or (time and time < (need.under_ms or 0)))


@pytest.mark.parametrize(
    ("times", "wins"),
    [
        ((), 5),
        ((60,), 4),
        ((None,), 4),
        ((60, 60, None, 60), 1),
        ((60, None, None, 60), 3),
        ((None, None, 60, 60), 2),
    ],
)
def test_how_many_wins_an_average_still_needs(times, wins):
    assert need_after([Go("", time) for time in times], None).wins == wins
