from django.apps import AppConfig
from django.db.models.signals import post_migrate

from game.play.signals import games_adopted, games_verified, win_ruled_on
from game.races.signals import ratings_changed


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.recording import announce_ratings, record_adopted, record_wins
        from leaderboards.storage import tune_tables
        from leaderboards.withdrawing import follow_ruling

        games_verified.connect(record_wins)
        games_adopted.connect(record_adopted)
        win_ruled_on.connect(follow_ruling)
        ratings_changed.connect(announce_ratings)
        post_migrate.connect(tune_tables, sender=self)
