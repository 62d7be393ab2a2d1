from datetime import timedelta
from operator import itemgetter

import pytest

from game.play.models import Game
from game.play.verification.rulings import remove_win
from tests.frontend.pages import links
from tests.races.racing import ok, open_room, race_in, race_of, sign_in, sign_up
from tests.support.players import error_of


@pytest.fixture
def three(new_player):
    return [new_player() for _ in range(3)]


def score(viewer, room):
    rows = ok(viewer.get(room))["score"]["rows"]
    return [(row["rank"], row["nickname"] or row["username"], row["points"]) for row in rows]


def run_race(room, racers, winners):
    """The winners finish in order, and the others resign with no move."""
    for racer in racers:
        racer.get(room)
    games = dict(zip(racers, race_in(room, *racers), strict=True))
    for racer in (*winners, *(racer for racer in racers if racer not in winners)):
        if racer in winners:
            racer.win(games[racer], seconds=20)
        else:
            racer.act(games[racer], "resign")
    assert race_of(racers[0], games[racers[0]])["phase"] == "finished"
    return games


def test_the_score_adds_up_races_follows_rulings_and_resets(three, nobody, clock):
    ann, bea, cy = three
    room = open_room(*three)
    ok(cy.post(f"{room}/join", nickname="Cy"))
    run_race(room, three, [ann, bea])
    assert score(ann, room) == [(1, ann.username, 3), (2, bea.username, 2), (3, "Cy", 0)]
    games = run_race(room, three, [cy])
    assert score(ann, room) == [(1, ann.username, 3), (1, "Cy", 3), (3, bea.username, 2)]
    assert ok(nobody.get(room))["score"] is None

    ok(cy.post(f"{room}/leave"))
    assert (1, "Cy", 3) in score(ann, room)
    remove_win(Game.objects.get(pk=games[cy]["id"]))
    assert score(ann, room)[2] == (3, "Cy", 0)

    assert error_of(bea.post(f"{room}/reset")) == (403, "not_the_host")
    assert ok(ann.post(f"{room}/reset"))["score"] == {"races": 0, "rows": []}
    run_race(room, [ann, bea], [bea])
    assert score(ann, room) == [(1, bea.username, 2), (2, ann.username, 0)]


def test_a_removed_member_resigns_and_cannot_come_back(player, rival, new_player):
    room, account = open_room(player, rival), sign_up(new_player())
    games = race_in(room, player, rival)
    assert error_of(rival.post(f"{room}/remove", username=player.username))[1] == "not_the_host"
    assert error_of(player.post(f"{room}/remove", username=player.username))[1] == "is_the_host"
    assert error_of(player.post(f"{room}/remove", username="Nobody")) == (404, "not_found")
    ok(player.post(f"{room}/remove", username=rival.username.upper()))
    assert rival.game(games[1])["status"] == "lost"
    assert error_of(rival.post(f"{room}/join")) == (403, "removed")

    sign_in(rival, account)
    assert error_of(rival.post(f"{room}/join")) == (403, "removed")
    disguise = new_player()
    ok(disguise.post(f"{room}/join"))
    sign_in(disguise, account)
    assert ok(disguise.get(room))["me"] is None
    player.win(games[0])
    assert [name for _, name, _ in score(player, room)] == [player.username]


def test_removal_leaves_an_attempt_at_the_daily_open(player, rival):
    room = open_room(player, rival, daily=True)
    games = race_in(room, player, rival)
    ok(player.post(f"{room}/remove", username=rival.username))
    assert rival.win(games[1], seconds=20)["status"] == "won"
    assert not ok(player.get(room))["can_end"]


def test_an_attempt_that_plays_on_changes_no_finished_race(three, clock):
    ann, bea, cy = three
    room = open_room(*three, daily=True)
    games = race_in(room, *three)
    ann.win(games[0], seconds=20)
    race = {"race": ok(ann.post(f"{room}/end"))["race"]["id"]}
    standings = race_of(ann, race)["standings"]["rows"]
    expected = [(1, ann.username, 3), (2, bea.username, 0), (2, cy.username, 0)]
    assert score(ann, room) == expected

    cy.win(games[2])
    assert score(ann, room) == expected
    shown = itemgetter("rank", "status", "home", "time_ms")
    assert list(map(shown, race_of(ann, race)["standings"]["rows"])) == list(map(shown, standings))


def test_a_room_is_named_and_locked_even_in_mid_race(player, rival, new_player):
    room, late = open_room(player, rival), new_player()
    race_in(room, player, rival)
    seen = ok(player.post(f"{room}/settings", locked=True, name="  Friday \t league "))
    assert (seen["name"], seen["locked"]) == ("Friday league", True)
    assert error_of(late.post(f"{room}/join")) == (403, "room_locked")
    ok(rival.post(f"{room}/join"))
    ok(player.post(f"{room}/settings", locked=False))
    ok(late.post(f"{room}/join"))


def test_a_room_is_handed_over_and_a_stand_in_cannot_take_it(three, clock):
    first, second, third = three
    room = open_room(*three)
    assert not ok(first.post(f"{room}/host", username=third.username))["me"]["host"]
    assert ok(third.get(room))["me"]["owner"]

    clock.shift(timedelta(seconds=31))
    assert ok(first.get(room))["me"]["host"]
    assert error_of(first.post(f"{room}/host", username=first.username))[1] == "not_the_owner"
    assert error_of(first.post(f"{room}/reset"))[1] == "not_the_owner"
    assert error_of(first.post(f"{room}/remove", username=third.username))[1] == "is_the_host"
    ok(third.post(f"{room}/remove", username=second.username))


def test_the_host_ends_a_race_once_someone_has_finished(player, rival):
    room = open_room(player, rival)
    assert error_of(player.post(f"{room}/end")) == (409, "no_race")
    games = race_in(room, player, rival)
    assert error_of(player.post(f"{room}/end")) == (409, "nobody_finished")
    rival.win(games[1], seconds=20)
    assert error_of(rival.post(f"{room}/end")) == (403, "not_the_host")
    assert ok(player.post(f"{room}/end"))["phase"] == "lobby"
    assert player.game(games[0])["actions"] == ["timeout"]


def test_a_nickname_is_the_rooms_own(player, rival, nobody):
    room = open_room(player, daily=True)
    assert ok(player.post(f"{room}/join", nickname="Jose\u0301"))["me"]["nickname"] == "José"
    for taken in ("JOSÉ", player.username, "you"):
        assert error_of(rival.post(f"{room}/join", nickname=taken)) == (409, "nickname_taken")
    for bad in ("x" * 21, "a\u202eb"):
        assert error_of(rival.post(f"{room}/join", nickname=bad)) == (400, "invalid")
    assert ok(rival.get(room))["me"] is None

    [attempt] = race_in(room, player)
    in_room = race_of(player, {"race": ok(player.get(room))["race"]["id"]})
    assert (in_room["me"]["nickname"], race_of(player, attempt)["me"]["nickname"]) == ("José", None)


def test_my_rooms_lead_back_and_their_names_stay_text(player, rival, nobody, client, clock):
    older = open_room(player, rival, name="<b>=1+1")
    clock.shift(timedelta(minutes=1))
    race_in(open_room(player), player)
    rooms = ok(player.get("/rooms"))["rooms"]
    assert [(room["name"], room["members"], room["racing"]) for room in rooms] == [
        (None, 1, True),
        ("<b>=1+1", 2, False),
    ]
    assert ok(nobody.get("/rooms")) == {"rooms": []}
    client.force_login(Game.objects.get().player)
    assert older in links(client.get("/races")).values()
    assert "<b>=1+1" not in client.get("/races").text + client.get(older).text


def test_a_guest_who_signs_in_as_a_removed_player_resigns(player, rival, new_player):
    room, guest = open_room(player, sign_up(rival)), new_player()
    ok(player.post(f"{room}/remove", username=rival.username))
    ok(guest.post(f"{room}/join"))
    games = race_in(room, player, guest)
    sign_in(guest, rival)
    assert guest.game(games[1])["status"] == "lost"
