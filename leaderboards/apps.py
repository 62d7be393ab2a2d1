from django.apps import AppConfig
from django.db.models.signals import post_migrate

from game.learning.streak.signals import ladder_changed
from game.play.signals import deal_analysed, games_adopted, games_lost, games_verified, win_ruled_on
from game.races.signals import ratings_changed


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.recording import announce_board_change, record_games, record_wins
        from leaderboards.staleness import mark_averages, mark_averages_on
        from leaderboards.storage import tune_tables
        from leaderboards.withdrawing import follow_ruling

        games_verified.connect(record_wins)
        games_adopted.connect(record_games)
        games_lost.connect(mark_averages)
        deal_analysed.connect(mark_averages_on)
        win_ruled_on.connect(follow_ruling)
        ratings_changed.connect(announce_board_change)
        ladder_changed.connect(announce_board_change)
        post_migrate.connect(tune_tables, sender=self)
