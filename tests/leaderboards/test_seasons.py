from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from accounts.backlog import follow_change
from accounts.managing import delete_player
from game.play.models import Status
from game.play.verification.rulings import remove_win
from game.races.core.points import points_for
from leaderboards.models import DailyPoints, StaleDaily
from tests.support.accounts import PASSWORD, signed_up


@pytest.fixture
def season(records, worker):
    def season(**query):
        worker.run("results.")
        worker.call("analysis.sweep_seasons")
        rows = records.board("season", **query)["results"]
        return [(row["username"], row["points"], row["days"]) for row in rows]

    return season


def test_a_half_is_rounded_up():
    assert [points_for(rank, 8) for rank in (1, 2, 4, 8)] == [100, 88, 63, 13]


def test_points_go_by_rank_among_all_who_made_a_move(records, season):
    records.win("second", time_ms=70_000)
    assert season() == [("second", 100, 1)]
    records.win("first", time_ms=60_000)
    records.game("lost", Status.LOST)
    records.game("looked", Status.PLAYING, moves=0)
    assert season() == [("first", 100, 1), ("second", 67, 1)]
    records.game("playing", Status.PLAYING)
    assert season() == [("first", 100, 1), ("second", 75, 1)]
    assert season(difficulty="hard") == []


def test_the_best_twenty_days_count(records, season, clock):
    clock.move_to(datetime(2027, 3, 25, 12, tzinfo=UTC))
    for days_ago in range(26):
        records.win("steady", days_ago=days_ago)
        if days_ago < 7:
            records.win("star", time_ms=50_000, days_ago=days_ago)
    assert season() == [("steady", 18 * 100 + 2 * 50, 20), ("star", 700, 7)]
    assert season(month="2027-02") == [("steady", 100, 1)]
    assert StaleDaily.objects.count() == 1


def test_a_closed_day_follows_a_ruling_a_ban_and_a_deletion(records, season, clock):
    cheat = records.win("cheat", time_ms=50_000)
    records.win("first", time_ms=60_000)
    records.win("second", time_ms=70_000)
    losers = [records.game(name, Status.LOST).player for name in ("banned", "gone")]
    clock.shift(timedelta(days=3))
    assert season()[2] == ("second", 60, 1)
    remove_win(cheat)
    assert season() == [("first", 100, 1), ("second", 80, 1)]
    losers[0].is_active = False
    losers[0].save()
    with transaction.atomic():
        follow_change(losers[0])
    assert season()[1] == ("second", 75, 1)
    delete_player(losers[1])
    assert season()[1] == ("second", 67, 1)
    assert not StaleDaily.objects.exists()


def test_a_guests_days_join_the_accounts(player, rival, records, season):
    signed_up(player, "Ann")
    records.win("Ann", days_ago=2)
    records.win(rival.username, days_ago=1)
    assert len(season()) == 2
    rival.post("/auth/login", username="Ann", password=PASSWORD)
    assert season() == [("Ann", 200, 2)]


def test_bots_have_a_season_of_their_own(records, season):
    records.player("bot", is_bot=True)
    records.win("bot", time_ms=50)
    records.win("person")
    assert (season(), season(bots="true")) == ([("person", 100, 1)], [("bot", 100, 1)])


def test_rebuilding_restores_the_points(player, season, clock):
    player.win(player.start("daily"))
    clock.shift(timedelta(days=2))
    right = season()
    call_command("rebuild_leaderboards", "--check")
    DailyPoints.objects.update(points=1)
    with pytest.raises(CommandError):
        call_command("rebuild_leaderboards", "--check")
    call_command("rebuild_leaderboards")
    assert season() == right == [(player.username, 100, 1)]
    call_command("rebuild_leaderboards", "--check")
