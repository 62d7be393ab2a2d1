"""Steps that the tests of clubs and friends share, for players in this process."""

from django.test import Client

from accounts.models import User
from tests.races.racing import ok


def user(player):
    return User.objects.get(username=player.username)


def browser_of(player):
    client = Client()
    client.force_login(user(player))
    return client


def found(owner, *members, name="Lunch League", private=False):
    """The path of a club that they have all joined. It is also the path of its page."""
    club = ok(owner.post("/clubs", name=name, private=private))
    path = f"/clubs/{club['slug']}"
    for member in members:
        ok(member.post(f"{path}/join", invite=club["invite"]))
    return path


def slug_of(club):
    return club.removeprefix("/clubs/")


def roles(viewer, club):
    return {row["username"]: row["role"] for row in ok(viewer.get(f"{club}/members"))["results"]}


def told(player):
    """The sentences in their inbox, the newest first."""
    return [notice["text"] for notice in ok(player.get("/inbox"))["results"]]


def names(player, path, **query):
    return [row["username"] for row in ok(player.get(path, **query))["results"]]


def take_part_in_clubs(player, rival):
    """Gives the player a row of every kind."""
    found(player, name="Mine")
    theirs = found(rival, name="Theirs", private=True)
    ok(rival.post(f"{theirs}/invite", username=player.username))
    ok(player.post(f"{theirs}/report"))
    ok(player.post(f"/players/{rival.username}/follow"))
