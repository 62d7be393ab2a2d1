"""Steps that the tests of races share, for players in this process."""

from game.races.core.running import COUNTDOWN
from game.races.quick.pairing import GATHERING

PASSWORD = "eight columns four cells"


def ok(response):
    assert response.status_code in (200, 201), response.json()
    return response.json()


def sign_up(player):
    player.adopt(ok(player.post("/auth/signup", username=player.username, password=PASSWORD)))
    return player


def sign_in(guest, account):
    answer = ok(guest.post("/auth/login", username=account.username, password=PASSWORD))
    guest.adopt(answer)
    return answer["merged"]


def open_room(host, *others, **settings):
    """The path of a room that they have all joined."""
    room = f"/rooms/{ok(host.post('/rooms', **settings))['code']}"
    for player in others:
        ok(player.post(f"{room}/join"))
    return room


def count_down(room, *racers):
    """Their games, before the start signal. The first racer is the host."""
    for racer in racers[1:]:
        ok(racer.post(f"{room}/ready"))
    ok(racers[0].post(f"{room}/start"))
    return [racer.game({"id": ok(racer.get(room))["me"]["game"]}) for racer in racers]


def race_in(room, *racers):
    """Their games, at the start signal."""
    games = count_down(room, *racers)
    racers[0].clock.shift(COUNTDOWN)
    return [racer.game(game) for racer, game in zip(racers, games, strict=True)]


def quick_race(*racers, difficulty="easy"):
    """Their games, at the start signal."""
    for racer in racers:
        ok(racer.post("/quick-race", difficulty=difficulty))
    # The further apart their ratings, the longer it takes.
    for _ in range(10):
        racers[0].clock.shift(GATHERING)
        matches = [ok(racer.get("/quick-race")) for racer in racers]
        if matches[0]["game"]:
            break
    racers[0].clock.shift(COUNTDOWN)
    return [racer.game({"id": match["game"]}) for racer, match in zip(racers, matches, strict=True)]


def race_of(viewer, game):
    return ok(viewer.get(f"/races/{game['race']}"))
