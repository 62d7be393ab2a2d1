from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.play.models import Game, LogEntry, Status
from leaderboards.models import Result, Streak, Tally
from leaderboards.recording import record_wins


def test_recording_a_win_takes_six_queries_however_long_the_history(
    records, django_assert_num_queries
):
    for days_ago in range(20, 0, -1):
        records.win("ann", days_ago=days_ago)
    game = records.game("ann", Status.WON, stars=3, time_ms=60_000, moves=90)
    with django_assert_num_queries(6):
        record_wins([game])


def rebuild(*options):
    output = StringIO()
    call_command("rebuild_leaderboards", *options, stdout=output)
    return output.getvalue()


def boards(player):
    return [player.get(f"/leaderboards/{kind}").json() for kind in ("daily", "global", "streaks")]


def test_rebuilding_restores_whatever_was_damaged(player, rival):
    player.win(player.start("daily"), undos=1)
    rival.win(rival.start("daily"), seconds=1)
    right = boards(player)
    assert rebuild("--check") == "Players checked: 2. All match their logs.\n"

    for damage, named in (
        (lambda: Result.objects.all().delete(), "wrong results"),
        (lambda: Tally.objects.update(stars=99), "wrong tallies"),
        (lambda: Streak.objects.update(length=7), "wrong streak"),
        (lambda: Game.objects.filter(stars=2).update(stars=3), "differs from its log in stars"),
    ):
        damage()
        damaged = boards(player)
        with pytest.raises(CommandError, match="Differing from their logs: 1"):
            rebuild("--check")
        assert boards(player) == damaged
        assert named in rebuild()
        assert boards(player) == right
        assert "All match" in rebuild("--check")


def test_a_win_whose_log_does_not_replay_loses_its_place(player):
    won = player.win(player.start("daily"))
    LogEntry.objects.filter(seq=1).update(action="c1-f")
    rebuild()
    assert player.game(won)["status"] == "rejected"
    assert [board["results"] for board in boards(player)] == [[], [], []]
