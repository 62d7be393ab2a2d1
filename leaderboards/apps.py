from django.apps import AppConfig
from django.db.models.signals import post_migrate

from accounts.signals import player_leaving
from game.play.signals import games_amended, games_verified


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.recording import announce_departure, rebuild_player, record_wins
        from leaderboards.storage import tune_tables

        games_verified.connect(record_wins)
        games_amended.connect(rebuild_player)
        player_leaving.connect(announce_departure)
        post_migrate.connect(tune_tables, sender=self)
