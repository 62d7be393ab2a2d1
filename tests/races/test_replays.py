"""A finished race's leaders, together."""

from datetime import timedelta

from game.play.models import Game
from tests.frontend.pages import follow, links, words
from tests.races.racing import ok, open_room, race_in
from tests.support.players import error_of


def replays(viewer, game):
    return viewer.get(f"/races/{game['race']}/replays")


def placed(viewer, game):
    return [(run["rank"], run["replay"]["id"]) for run in ok(replays(viewer, game))["runs"]]


def test_a_closed_daily_names_its_winner_and_replays_its_leaders(new_player, nobody, client, clock):
    players = [new_player() for _ in range(6)]
    games = [each.win(each.start("daily"), seconds=100 + n) for n, each in enumerate(players)]
    Game.objects.filter(pk=games[0]["id"]).update(flag_reason="A copy.")
    ids, page = [game["id"] for game in games], f"/races/{games[0]['race']}/replay"

    def winner():
        return ok(nobody.get("/daily/results", date="2027-03-09"))["dailies"][0]["winner"]

    clock.shift(timedelta(hours=12))
    assert error_of(replays(players[1], games[0])) == (409, "race_under_way")
    assert (winner(), client.get(page).status_code) == (None, 302)

    clock.shift(timedelta(hours=1))
    assert (winner()["username"], winner()["time_ms"]) == (players[1].username, 101_000)
    assert placed(nobody, games[0]) == list(enumerate(ids[1:5], start=1))
    assert placed(players[5], games[0]) == [*enumerate(ids[1:4], start=1), (5, ids[5])]
    assert placed(players[0], games[0]) == placed(nobody, games[0])
    day = client.get("/daily/2027-03-09")
    assert f"Won by {players[1].username} 1:41.0" in words(day)
    assert links(day)["Replay the leaders"] == page
    together = follow(client, day, "Replay the leaders")
    assert [each["id"] for each in together.context["replays"]] == ids[1:5]


def test_an_unlisted_race_is_replayed_for_its_members_alone(player, rival, new_player, client):
    idle = new_player()
    room = open_room(player, rival, idle)
    ok(rival.post(f"{room}/join", nickname="Ann"))
    games = race_in(room, player, rival, idle)
    player.act(games[0], "t1-c1", "resign")
    idle.act(games[2], "resign")
    rival.win(games[1])
    runs = ok(replays(player, games[0]))["runs"]
    assert [(run["nickname"], run["replay"]["status"]) for run in runs] == [
        ("Ann", "won"),
        (None, "lost"),
    ]
    assert error_of(replays(new_player(), games[0])) == (404, "not_found")
    assert client.get(f"/races/{games[0]['race']}/replay").status_code == 404


def test_a_rooms_go_at_the_daily_stays_guarded(player, rival, nobody):
    room = open_room(player, rival, daily=True, listed=True)
    games = race_in(room, player, rival)
    rival.act(games[1], "t1-c1", "resign")
    player.win(games[0])
    race = {"race": ok(player.get(room))["race"]["id"]}
    assert [error_of(replays(each, race)) for each in (rival, nobody)] == [(403, "guarded")] * 2
    assert placed(player, race) == [(1, games[0]["id"]), (2, games[1]["id"])]
