from datetime import timedelta

import pytest

from accounts.models import User
from game.play.models import Game
from game.races.core.running import COUNTDOWN
from game.races.models import Room
from tests.races.racing import count_down, ok, open_room, race_in, race_of, sign_in
from tests.support.players import error_of


def members(room, which):
    return [member["username"] for member in room["members"] if member[which]]


def test_a_code_opens_the_room_in_either_case(player, rival, nobody):
    room = ok(player.post("/rooms", variant="eight-off"))
    assert (room["rules"]["key"], room["phase"], room["me"]["host"]) == ("eight-off", "lobby", True)
    path = f"/rooms/{room['code'].lower()}"
    for _ in range(2):
        joined = ok(rival.post(f"{path}/join"))
    assert members(joined, "present") == [player.username, rival.username]
    assert ok(nobody.get(path))["me"] is None
    assert error_of(nobody.post(f"{path}/join")) == (401, "not_authenticated")
    assert error_of(rival.get("/rooms/NOSUCH")) == (404, "not_found")


def test_the_host_races_whoever_is_ready(player, rival, new_player):
    idler = new_player()
    room = open_room(player, rival, idler)
    assert error_of(rival.post(f"{room}/start")) == (403, "not_the_host")
    assert error_of(new_player().post(f"{room}/ready")) == (403, "not_a_member")
    games = race_in(room, player, rival)
    assert games[0]["board"] == games[1]["board"] is not None
    assert [game["mode"] for game in games] == ["race", "race"]
    seen = ok(idler.get(room))
    assert (seen["phase"], seen["me"]["game"]) == ("racing", None)
    assert members(seen, "racing") == [player.username, rival.username]
    assert error_of(player.post(f"{room}/start")) == (409, "race_under_way")
    assert error_of(player.post(f"{room}/settings", difficulty="hard")) == (409, "race_under_way")


def test_a_rematch_starts_when_all_are_ready_and_the_race_is_over(player, rival):
    room = open_room(player, rival)
    first = race_in(room, player, rival)
    assert error_of(player.post(f"{room}/ready")) == (409, "still_racing")
    player.act(first[0], "resign")
    assert ok(player.post(f"{room}/ready"))["phase"] == "racing"
    rival.act(first[1], "resign")
    assert ok(player.get(room))["phase"] == "lobby"

    again = ok(rival.post(f"{room}/ready"))
    assert (again["phase"], members(again, "ready")) == ("countdown", [])
    rival.clock.shift(COUNTDOWN)
    assert rival.game({"id": again["me"]["game"]})["start"] not in (None, first[1]["start"])


def test_new_rules_need_everyone_to_be_ready_again(player, rival):
    room = open_room(player, rival, difficulty="easy")
    rival.post(f"{room}/ready")
    unlisted = ok(player.post(f"{room}/settings", listed=False))
    assert (unlisted["rules"]["key"], members(unlisted, "ready")) == ("easy", [rival.username])
    assert members(ok(player.post(f"{room}/settings", difficulty="hard")), "ready") == []
    assert error_of(rival.post(f"{room}/settings", difficulty="easy")) == (403, "not_the_host")
    refused = player.post(f"{room}/settings", variant="eight-off", daily=True)
    assert error_of(refused) == (400, "no_daily")


def test_a_vanished_host_is_replaced_until_they_return(player, rival, clock):
    room = open_room(player, rival)
    clock.shift(timedelta(seconds=20))
    seen = ok(rival.get(room))
    assert (members(seen, "present"), members(seen, "host")) == (
        [rival.username],
        [player.username],
    )
    clock.shift(timedelta(seconds=10))
    assert ok(rival.get(room))["me"]["host"]
    assert ok(player.get(room))["me"]["host"]
    player.post(f"{room}/leave")
    assert ok(rival.get(room))["me"]["host"]


def test_a_member_who_is_away_is_neither_waited_for_nor_entered(player, rival, new_player, clock):
    room = open_room(player, rival, new_player())
    player.post(f"{room}/ready")
    clock.shift(timedelta(seconds=10))
    assert ok(rival.post(f"{room}/ready"))["phase"] == "lobby"
    clock.shift(timedelta(seconds=6))
    assert members(ok(player.get(room)), "racing") == [player.username, rival.username]


def test_leaving_resigns_but_silence_does_not(player, rival, clock):
    room = open_room(player, rival)
    games = race_in(room, player, rival)
    assert ok(player.post(f"{room}/leave"))["me"] is None
    clock.shift(timedelta(minutes=5))
    assert [player.game(game)["status"] for game in games] == ["lost", "playing"]
    seen = ok(player.get(room))
    assert (members(seen, "racing"), members(seen, "present")) == ([rival.username], [])


@pytest.mark.parametrize("daily", [False, True])
def test_a_race_ends_soon_after_its_last_racer_vanishes(player, rival, clock, daily):
    room = open_room(player, rival, daily=daily)
    games = race_in(room, player, rival)
    player.act(games[0], "resign")
    clock.shift(timedelta(seconds=40))
    assert members(ok(player.get(room)), "present") == [player.username]
    rival.act(games[1], "t1-c1")
    assert len(members(ok(player.get(room)), "present")) == 2
    for seconds, phase in ((11, "racing"),) * 4 + ((1, "lobby"),):
        clock.shift(timedelta(seconds=seconds))
        assert ok(player.get(room))["phase"] == phase
    assert rival.game(games[1])["status"] == ("playing" if daily else "lost")


@pytest.mark.parametrize("begin", [count_down, race_in])
def test_leaving_frees_a_room_that_races_the_daily(player, rival, clock, begin):
    room = open_room(player, rival, daily=True)
    games = begin(room, player, rival)
    player.act(games[0], "resign")
    rival.post(f"{room}/leave")
    clock.shift(COUNTDOWN + timedelta(seconds=1))
    assert (ok(player.get(room))["phase"], rival.game(games[1])["status"]) == ("lobby", "playing")


def test_a_repeated_request_opens_one_room(player):
    answers = [player.post("/rooms", headers={"Idempotency-Key": "one"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 200]
    assert Room.objects.count() == 1


def test_a_room_holds_fifty_and_then_takes_the_chair_of_one_long_away(player, new_player, clock):
    room = open_room(player, *(new_player() for _ in range(49)))
    late = new_player()
    assert error_of(late.post(f"{room}/join")) == (409, "room_full")
    clock.shift(timedelta(seconds=31))
    player.get(room)
    seen = ok(late.post(f"{room}/join"))
    assert len(seen["members"]) == 50
    assert members(seen, "present") == [player.username, late.username]


def test_a_room_races_the_daily_as_each_members_one_attempt(player, rival, new_player, clock):
    early = new_player()
    attempt = early.start("daily", difficulty="easy")
    room = open_room(player, rival, early, difficulty="easy", daily=True)
    assert error_of(early.post(f"{room}/ready")) == (409, "already_played")
    games = count_down(room, player, rival)
    assert player.start("daily", difficulty="easy")["board"] is None
    clock.shift(COUNTDOWN)

    resumed = player.start("daily", difficulty="easy")
    assert (resumed["id"], resumed["race"]) == (games[0]["id"], attempt["race"])
    assert resumed["start"] == attempt["start"]
    race = f"/races/{ok(player.get(room))['race']['id']}"
    assert ok(early.get(race))["standings"]["players"] == 2

    player.win(games[0])
    rival.post(f"{room}/leave")
    clock.shift(timedelta(minutes=3))
    assert ok(early.get(race))["phase"] == "finished"
    assert rival.game(games[1])["status"] == "playing"
    assert rival.get(f"/games/{games[0]['id']}/replay").status_code == 403
    assert error_of(player.post(f"{room}/start")) == (409, "no_racers")
    assert ok(player.get("/leaderboards/daily", difficulty="easy"))["me"]["rank"] == 1


@pytest.mark.parametrize("account_races_too", [False, True])
def test_a_guest_who_signs_in_keeps_one_chair_and_one_game(player, accounts, account_races_too):
    [account] = accounts(1)
    racers = [player, account] if account_races_too else [player]
    room = open_room(*racers)
    games = race_in(room, *racers)
    sign_in(player, account)
    seen = ok(account.get(room))
    assert members(seen, "host") == members(seen, "racing") == [account.username]
    assert [row["game"] for row in race_of(account, games[0])["standings"]["rows"]] == [
        seen["me"]["game"]
    ]


def test_a_race_goes_on_without_a_deleted_host(player, rival):
    room = open_room(player, rival)
    games = race_in(room, player, rival)
    User.objects.filter(username=player.username).delete()
    rival.win(games[1])
    seen = ok(rival.get(room))
    assert (seen["phase"], members(seen, "host")) == ("lobby", [rival.username])


def test_only_idle_rooms_are_purged_and_their_games_stay(player, rival, worker, clock):
    race_in(open_room(player), player)
    visited = open_room(rival)
    clock.shift(timedelta(days=31))
    rival.get(visited)
    worker.call("results.purge_rooms")
    assert [room.get_absolute_url() for room in Room.objects.all()] == [visited]
    assert Game.objects.count() == 1


def test_an_outage_ends_no_race_before_its_racers_can_come_back(player, rival, clock):
    room = open_room(player, rival)
    [game] = race_in(room, player)
    clock.shift(timedelta(minutes=2))
    assert ok(rival.get(room))["phase"] == "racing"
    clock.shift(timedelta(seconds=10))
    assert ok(rival.get(room))["phase"] == "racing"
    ok(player.act(game, "t1-c1"))
