from django.apps import AppConfig

from accounts.signals import access_revoked


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.live.access import announce_revocation

        access_revoked.connect(announce_revocation)
