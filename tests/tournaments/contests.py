"""Steps that the tests of tournaments share, for players in this process."""

from datetime import timedelta
from io import StringIO

from django.core.management import call_command

from accounts.models import User
from tests.races.racing import ok

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def organise(organiser, **settings):
    """The path of a new tournament."""
    usual = {"name": "Lunch", "difficulty": "easy", "deals": 2, "minutes": 60}
    return f"/tournaments/{ok(organiser.post('/tournaments', **usual | settings))['id']}"


def challenge(challenger, rival=None, **settings):
    wanted = {"username": rival and rival.username, "difficulty": "easy"} | settings
    return f"/tournaments/{ok(challenger.post('/challenges', **wanted))['id']}"


def answer(player, path, verb):
    return player.post(f"{path.replace('tournaments', 'challenges')}/{verb}")


def found_club(owner, *members, **settings):
    club = ok(owner.post("/clubs", **{"name": "Office", "private": True} | settings))
    for member in members:
        ok(member.post(f"/clubs/{club['slug']}/join", invite=club["invite"]))
    return club


def add_season(admin, club, **settings):
    wanted = {"name": "Spring", "first_day": "2027-03-09", "last_day": "2027-03-10"} | settings
    seasons = f"/clubs/{club['slug']}/seasons"
    return f"{seasons}/{ok(admin.post(seasons, **wanted))['id']}"


def open_next(player, path):
    return ok(player.post(f"{path}/next"))


def win_next(player, path, **how):
    return player.win(open_next(player, path), **how)


def lose_next(player, path):
    lost = ok(player.act(open_next(player, path), "t1-c1", "resign"))
    player.worker.run("results.")
    return lost


def standings(viewer, path, **query):
    return ok(viewer.get(f"{path}/standings", **query))


def order(viewer, path):
    return [row["username"] for row in standings(viewer, path)["results"]]


def names(*players):
    return [player.username for player in players]


def pass_time(player, duration):
    player.clock.shift(duration)
    player.worker.call("results.sweep_tournaments")


def told(player):
    """The kinds of their notices, oldest first."""
    return list(user(player).notices.order_by("pk").values_list("kind", flat=True))


def user(player):
    return User.objects.get(username=player.username)


def rebuild(*options):
    call_command("rebuild_leaderboards", *options, stdout=(said := StringIO()))
    return said.getvalue()
