from django.apps import AppConfig

from accounts.signals import guest_merging
from game.play.signals import game_verified


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from game.races.rooms import adopt_memberships
        from game.races.running import note_win

        guest_merging.connect(adopt_memberships)
        game_verified.connect(note_win)
