from django.apps import AppConfig
from django.db.models.signals import post_migrate

from game.play.signals import games_amended, games_verified
from game.races.signals import ratings_changed


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.recording import announce_ratings, rebuild_player, record_wins
        from leaderboards.storage import tune_tables

        games_verified.connect(record_wins)
        games_amended.connect(rebuild_player)
        ratings_changed.connect(announce_ratings)
        post_migrate.connect(tune_tables, sender=self)
