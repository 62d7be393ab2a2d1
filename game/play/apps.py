from django.apps import AppConfig

from accounts.signals import guest_merging


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.play.merging import adopt_games

        guest_merging.connect(adopt_games)
