from django.apps import AppConfig

from game.play.signals import win_ruled_on


class SocialConfig(AppConfig):
    name = "game.social"

    def ready(self) -> None:
        # Importing a kind of notice registers it, and every process must know them all.
        from game.social.clubs import notices  # noqa: F401
        from game.social.friends import rooms, ties  # noqa: F401
        from game.social.inbox.verdicts import tell_verdict

        win_ruled_on.connect(tell_verdict)
