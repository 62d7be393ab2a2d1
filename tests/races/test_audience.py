import pytest
from django.contrib.auth.models import Group

from accounts.models import User
from game.play.models import Game
from tests.races.racing import ok, open_room, race_in, race_of
from tests.support.players import error_of

GUARDED = (403, "guarded")


def sees_cards(viewer, game):
    """By the race's boards, the game and its replay, which must agree."""
    boards = ok(viewer.get(f"/races/{game['race']}/boards"))["boards"]
    replay = viewer.get(f"/games/{game['id']}/replay")
    [seen] = {bool(boards), viewer.game(game)["board"] is not None, replay.status_code == 200}
    return seen


@pytest.mark.parametrize("open_boards", [False, True])
def test_a_rooms_deal_is_kept_from_everyone_and_its_boards_as_the_host_chooses(
    player, rival, new_player, nobody, open_boards
):
    watcher = new_player()
    room = open_room(player, rival, watcher, listed=True, open_boards=open_boards)
    own, other = race_in(room, player, rival)
    number = Game.objects.get(pk=own["id"]).deal.number
    assert [sees_cards(viewer, other) for viewer in (watcher, nobody)] == [open_boards] * 2
    assert not sees_cards(player, other)
    assert ok(player.post(f"/games/{own['id']}/hint", seq=1))["move"]

    player.win(own)
    assert sees_cards(player, other)
    for viewer in (player, rival, watcher, nobody):
        assert viewer.game(other)["deal"] is None
        assert error_of(viewer.get(f"/deals/{number}/solution")) == GUARDED
    assert error_of(watcher.post("/solves", board=own["start"])) == GUARDED

    rival.act(other, "resign")
    assert sees_cards(nobody, other)
    assert nobody.game(other)["deal"] == number


def test_a_room_is_unlisted_and_its_races_are_for_its_members(player, rival, new_player, nobody):
    room, stranger, latecomer = open_room(player, rival), new_player(), new_player()
    games = race_in(room, player, rival)
    assert ok(nobody.get("/races"))["races"] == []
    player.win(games[0])
    number = rival.win(games[1])["deal"]

    assert ok(stranger.get(f"/players/{player.username}/games"))["results"] == []
    [listed] = ok(player.get(f"/players/{player.username}/games"))["results"]
    race = f"/races/{games[0]['race']}"
    for viewer in (stranger, nobody):
        assert viewer.game(listed)["start"] is None
        assert error_of(viewer.get(f"/games/{listed['id']}/replay")) == GUARDED
        answers = [viewer.get(race), viewer.get(f"{race}/boards"), viewer.http.get(race)]
        assert [answer.status_code for answer in answers] == [404] * 3
    assert stranger.post("/ghost-races", game=listed["id"]).status_code == 404

    # Nor does a member's public practice on the deal lead to the others.
    practice = player.win(player.start(deal=number))
    assert rival.username not in nobody.http.get(f"/games/{practice['id']}/replay").text
    assert rival.username not in nobody.get("/leaderboards/deal", deal=number).text

    ok(rival.post(f"{room}/leave"))
    ok(latecomer.post(f"{room}/join"))
    assert sees_cards(rival, games[0])
    assert sees_cards(latecomer, games[0])


def test_listing_a_room_does_not_open_its_earlier_races(player, nobody):
    room = open_room(player)
    [game] = race_in(room, player)
    player.act(game, "resign")
    assert ok(player.post(f"{room}/settings", listed=True))["listed"]
    assert nobody.get(f"/races/{game['race']}").status_code == 404


def test_a_moderator_sees_an_unlisted_rooms_win_only_once_it_has_a_case(
    player, rival, accounts, permissions
):
    [moderator] = accounts(1)
    User.objects.get(username=moderator.username).groups.set(Group.objects.all())
    games = race_in(open_room(player, rival), player, rival)
    player.win(games[0])
    rival.act(games[1], "resign")
    assert race_of(player, games[0])["phase"] == "finished"
    replay = f"/games/{games[0]['id']}/replay"
    assert error_of(moderator.get(replay)) == GUARDED
    assert moderator.game(games[0])["race"] is None
    ok(rival.post(f"/games/{games[0]['id']}/report", reason="program"))
    assert moderator.get(replay).status_code == 200
