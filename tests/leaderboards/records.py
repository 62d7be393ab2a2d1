"""Wins with chosen figures, recorded without playing them."""

from datetime import timedelta
from itertools import count

from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from game.play.models import Deal, Game, Status
from game.play.signals import games_lost
from game.races.dailies.schedule import DAY, midnight
from game.races.models import Race
from leaderboards.recording import record_wins


class Records:
    def __init__(self):
        self._numbers = count(1000)

    def player(self, name, **fields):
        return User.objects.get_or_create(username=name, defaults=fields)[0]

    def win(self, name, stars=3, time_ms=100_000, moves=90, **more):
        game = self.game(name, Status.WON, stars=stars, time_ms=time_ms, moves=moves, **more)
        record_wins([game])
        return game

    def game(self, name, status, mode="daily", rules="medium", days_ago=0, deal=None, **fields):
        """Each game ends a second after the one before."""
        started_at = timezone.now() - days_ago * DAY
        race = self._daily(rules, started_at.date()) if mode == "daily" else None
        return Game.objects.create(
            player=self.player(name),
            deal=race.deal if race else self._deal(rules, deal),
            race_id=race and race.pk,
            terms_key=mode,
            status=status,
            started_at=started_at,
            active_at=started_at + timedelta(seconds=next(self._numbers)),
            **{"seq": 1, "moves": 1} | fields,
        )

    def solos(self, name, *seconds, par=None, moves=90, **more):
        """Deals in a row. None is a loss, which counts once the sweeper has come."""
        games = []
        for time in seconds:
            time_ms = time and round(1000 * time)
            status, stars = (Status.WON, 3) if time else (Status.LOST, None)
            figures = {"stars": stars, "time_ms": time_ms, "moves": moves} | more
            games.append(game := self.game(name, status, mode="solo", **figures))
            Deal.objects.filter(pk=game.deal_id).update(par=par)
            Game.objects.filter(pk=game.pk).update(started_at=game.active_at)
            game.refresh_from_db()
            if time:
                record_wins([game])
            else:
                games_lost.send(Game, games=[game])
        return games

    def get(self, path, caller=None, **query):
        client = APIClient()
        if caller:
            client.force_authenticate(self.player(caller))
        return client.get(path if "://" in path else f"/api/v1{path}", query or None)

    def board(self, kind, caller=None, **query):
        response = self.get(f"/leaderboards/{kind}", caller, **query)
        assert response.status_code == 200, response.json()
        return response.json()

    def names(self, kind, **query):
        return [row["username"] for row in self.board(kind, **query)["results"]]

    def _deal(self, rules, number):
        return Deal.objects.get_or_create(rules_key=rules, number=number or next(self._numbers))[0]

    def _daily(self, rules, day):
        return Race.objects.get_or_create(
            kind="daily",
            rules_key=rules,
            starts_at=midnight(day),
            defaults={"deal": lambda: self._deal(rules, None), "closes_at": midnight(day) + DAY},
        )[0]
