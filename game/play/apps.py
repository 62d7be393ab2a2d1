from django.apps import AppConfig

from accounts.signals import access_revoked, guest_merging


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.play.live.access import announce_revocation
        from game.play.merging import adopt_games

        access_revoked.connect(announce_revocation)
        guest_merging.connect(adopt_games)
