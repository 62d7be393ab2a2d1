from django.apps import AppConfig

from accounts.signals import guest_merging, player_changed
from game.play.signals import games_verified


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from game.races.ratings import unrate_new_bot
        from game.races.rooms import adopt_memberships
        from game.races.running import note_wins

        guest_merging.connect(adopt_memberships)
        player_changed.connect(unrate_new_bot)
        games_verified.connect(note_wins)
