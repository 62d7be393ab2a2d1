from django.apps import AppConfig

from game.play.signals import games_adopted, games_lost, games_verified, win_ruled_on


class TourConfig(AppConfig):
    name = "game.learning.tour"

    def ready(self) -> None:
        from game.learning.tour import recording

        games_verified.connect(recording.note_wins)
        games_lost.connect(recording.note_losses)
        games_adopted.connect(recording.note_again)
        win_ruled_on.connect(recording.note_ruling)
