from django.apps import AppConfig

from game.play.signals import games_verified, win_ruled_on


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        from events.wins import publish_cleared_win, publish_wins

        games_verified.connect(publish_wins)
        win_ruled_on.connect(publish_cleared_win)
