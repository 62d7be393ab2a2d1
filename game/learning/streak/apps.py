from django.apps import AppConfig

from game.play.signals import games_adopted, games_lost, games_verified, win_ruled_on
from game.play.terms import STREAK


class StreakConfig(AppConfig):
    name = "game.learning.streak"

    def ready(self) -> None:
        from game.learning.streak import counting
        from game.learning.streak.climbing import start_rung
        from game.play.starting import STARTERS

        STARTERS[STREAK.key] = start_rung
        games_verified.connect(counting.count_wins)
        games_lost.connect(counting.count_games)
        games_adopted.connect(counting.follow_adoption)
        win_ruled_on.connect(counting.count_ruling)
