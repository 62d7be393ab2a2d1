from datetime import timedelta

from django.core.management import call_command

from leaderboards.models import Tally


def test_only_the_boards_of_periods_that_are_over_are_purged(player, worker, clock):
    def periods():
        worker.call("analysis.purge_tallies")
        call_command("rebuild_leaderboards", "--check")
        return {board.split("/")[1] for board in Tally.objects.values_list("board", flat=True)}

    player.win(player.start("solo"))  # On Tuesday 9 March.
    assert periods() == {"day", "week", "month", "all", "deal"}
    clock.shift(timedelta(days=5))
    assert periods() == {"week", "month", "all", "deal"}
    clock.shift(timedelta(days=17))
    assert periods() == {"month", "all", "deal"}
    clock.shift(timedelta(days=1))
    assert periods() == {"all", "deal"}
