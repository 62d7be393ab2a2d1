from django.apps import AppConfig

from accounts.signals import player_leaving
from game.play.signals import game_verified, games_amended


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.recording import announce_departure, rebuild_player, record_win

        game_verified.connect(record_win)
        games_amended.connect(rebuild_player)
        player_leaving.connect(announce_departure)
