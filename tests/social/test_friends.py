from datetime import timedelta

import pytest

from accounts.managing import delete_player, set_banned
from accounts.models import User
from common.refusals import RefusalError
from game.play.models import Game
from game.social.friends import ties
from game.social.friends.contact import require_may_contact
from game.social.models import Stance, Tie
from tests.frontend.pages import words
from tests.races.racing import ok, open_room, sign_in, sign_up
from tests.social.clubbing import browser_of, found, names, told, user
from tests.support.players import error_of


def do(player, action, other):
    return player.post(f"/players/{other.username}/{action}")


def refusal(sender, recipient):
    try:
        return require_may_contact(user(sender), user(recipient))
    except RefusalError as error:
        return error.code


def test_search_goes_by_the_start_of_a_name_in_any_case(nobody):
    for name in ("Ann", "anna", "ANN_b", "Annz", "Joanna", "Ano"):
        User.objects.create(username=name)
    User.objects.create(username="Annoying", is_active=False)
    first, *others = names(nobody, "/players", search="aNN")
    assert (first, set(others)) == ("Ann", {"anna", "ANN_b", "Annz"})
    assert names(nobody, "/players", search="ann_") == ["ANN_b"]
    assert names(nobody, "/players", search="%") == []


def test_following_goes_one_way_and_is_told_once(player, rival):
    for action in ("follow", "follow", "unfollow", "follow"):
        answer = ok(do(player, action, rival))
    assert answer["stance"] == "following"
    assert (names(player, "/following"), names(rival, "/following")) == ([rival.username], [])
    assert names(rival, "/followers") == [player.username]
    assert told(rival) == [f"{player.username} now follows you."]
    assert {error_of(do(player, each, player)) for each in ("follow", "block")} == {
        (409, "yourself")
    }


def test_a_block_ends_all_contact_until_it_is_lifted(player, rival):
    ok(do(rival, "follow", player)), ok(do(player, "follow", rival))
    club = found(rival, private=True)
    ok(rival.post(f"{club}/invite", username=player.username))
    ok(do(player, "block", rival))
    assert (told(player), names(player, "/following"), names(rival, "/following")) == ([], [], [])
    assert player.get(club).status_code == 404
    assert error_of(do(rival, "follow", player)) == (403, "not_accepting")
    assert error_of(rival.post(f"{club}/invite", username=player.username)) == (
        403,
        "not_accepting",
    )
    assert (refusal(rival, player), refusal(player, rival)) == ("not_accepting", "blocked")
    ok(do(player, "unfollow", rival))
    assert names(player, "/blocked") == [rival.username]
    ok(do(player, "unblock", rival))
    assert refusal(rival, player) is None


def test_a_profile_offers_what_the_viewer_can_do(player, rival, client):
    def offered(browser):
        page = words(browser.get(f"/players/{rival.username}")).split()
        return [word for word in ("Follow", "Unfollow", "Block", "Unblock") if word in page]

    browser = browser_of(player)
    assert offered(client) == offered(browser) == ["Follow", "Block"]
    assert offered(browser_of(rival)) == []
    ok(do(player, "follow", rival))
    assert offered(browser) == ["Unfollow", "Block"]
    ok(do(player, "block", rival))
    assert offered(browser) == ["Unblock"]


def test_a_stranger_is_anyone_whom_the_player_does_not_follow(player, rival):
    ok(player.post("/privacy", refuse_strangers=True))
    ok(do(rival, "follow", player))
    assert refusal(rival, player) == "not_accepting"
    ok(do(player, "follow", rival))
    assert refusal(rival, player) is None


def test_a_follower_sees_play_and_dailies_and_races_the_ghost(player, rival, clock):
    def seen():
        (friend,) = ok(player.get("/following"))["results"]
        dailies = {daily["difficulty"]: daily["status"] for daily in friend["dailies"]}
        return friend["playing"], dailies, friend["ghost"]

    ok(do(player, "follow", rival))
    assert seen() == (None, {}, None)
    won = rival.win(rival.start("daily", difficulty="easy"))["id"]
    rival.act(rival.start("daily", difficulty="medium"), "resign")
    rival.start("daily", difficulty="hard")
    everything = {"easy": "won", "medium": "played", "hard": "playing"}
    assert seen() == ("daily", everything, won)
    ok(rival.post("/privacy", hide_presence=True))
    assert seen() == (None, {"easy": "won"}, won)
    ok(rival.post("/privacy", hide_presence=False))
    clock.shift(timedelta(minutes=6))
    assert seen() == (None, everything, won)

    race = ok(player.post("/ghost-races", game=won))
    ghosts = ok(player.get(f"/games/{race['id']}/ghosts"))["ghosts"]
    assert rival.username in [ghost["username"] for ghost in ghosts]
    Game.objects.filter(pk=won).update(flag_reason="Too fast.")
    assert seen() == (None, everything | {"easy": "played"}, None)


def test_a_member_calls_a_friend_to_a_room_once_an_hour(player, rival, clock):
    room = open_room(player, name="Rude words")
    for minutes in (0, 1, 60):
        clock.shift(timedelta(minutes=minutes))
        ok(player.post(f"{room}/invite", username=rival.username))
    assert told(rival) == [f"{player.username} invited you to race in a room."] * 2
    ok(player.post(f"{room}/settings", locked=True))
    assert error_of(player.post(f"{room}/invite", username=rival.username)) == (409, "room_locked")
    ok(do(rival, "block", player))
    assert player.post(f"{room}/invite", username=rival.username).status_code == 403


@pytest.mark.parametrize("action", ["follow", "block"])
def test_there_is_a_most(player, rival, new_player, monkeypatch, action):
    monkeypatch.setattr(ties, "MOST_TIES", dict.fromkeys(Stance, 1))
    ok(do(player, action, rival)), ok(do(player, action, rival))
    assert error_of(do(player, action, new_player())) == (409, "too_many_players")


def test_a_merge_keeps_follows_blocks_choices_and_notices(player, rival, new_player):
    guest, account = player, sign_up(rival)
    friend, pest, victim = (new_player() for _ in range(3))
    for one, action, other in (
        *((each, "follow", friend) for each in (guest, account)),
        *((friend, "follow", each) for each in (guest, account)),
        (guest, "follow", account),
        (account, "follow", pest),
        (pest, "follow", account),
        (guest, "block", pest),
        (account, "follow", victim),
        (victim, "block", guest),
    ):
        ok(do(one, action, other))
    ok(guest.post("/privacy", hide_presence=True))
    sign_in(guest, account)

    assert names(account, "/following") == names(account, "/followers") == [friend.username]
    assert names(account, "/blocked") == [pest.username]
    assert refusal(account, victim) == "not_accepting"
    assert ok(account.get("/privacy")) == {"hide_presence": True, "refuse_strangers": False}
    assert told(account).count(f"{friend.username} now follows you.") == 1
    assert told(friend) == [f"{account.username} now follows you."]


@pytest.mark.parametrize("lose", [delete_player, lambda player: set_banned(player, True)])
def test_someone_who_is_gone_leaves_lists_and_inboxes(player, rival, lose):
    ok(do(player, "follow", rival)), ok(do(rival, "follow", player))
    lose(user(rival))
    assert (names(player, "/following"), names(player, "/followers"), told(player)) == ([], [], [])
    assert Tie.objects.exists() == (lose is not delete_player)
