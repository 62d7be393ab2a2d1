from django.apps import AppConfig

from game.play.signals import games_verified, race_listed, seat_viewed, win_ruled_on
from game.play.terms import DAILY
from game.races.signals import race_ended


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from game.play.starting import STARTERS
        from game.races.core.audience import games_of_race, sight_of_seat
        from game.races.core.running import note_ruling, note_wins
        from game.races.dailies.schedule import start_daily
        from game.races.ratings.rerating import follow_ruling, rate_ended_race
        from game.races.rooms.presence import announce_ending

        games_verified.connect(note_wins)
        win_ruled_on.connect(note_ruling)
        race_listed.connect(games_of_race)
        seat_viewed.connect(sight_of_seat)
        win_ruled_on.connect(follow_ruling)
        STARTERS[DAILY.key] = start_daily
        race_ended.connect(rate_ended_race)
        race_ended.connect(announce_ending)
