import pytest

from accounts.managing import set_banned
from tests.races.racing import ok, sign_in, sign_up
from tests.social.clubbing import browser_of
from tests.support.players import error_of
from tests.support.threads import at_once
from tests.tournaments.contests import (
    DAY,
    MINUTE,
    answer,
    challenge,
    lose_next,
    open_next,
    pass_time,
    told,
    user,
    win_next,
)


def state(viewer, path):
    return ok(viewer.get(path))["challenge"]["state"]


def record(viewer, other):
    return tuple(ok(viewer.get(f"/players/{other.username}/head-to-head")).values())


def test_a_challenge_ends_when_both_have_played_and_a_rematch_follows(player, rival, new_player):
    path = challenge(player, rival)
    won = win_next(player, path)
    assert (state(rival, path), told(rival)) == ("waiting", ["challenge"])
    assert [row["id"] for row in ok(rival.get("/challenges"))["results"]] == [path[13:]]
    assert error_of(new_player().post(f"{path}/join")) == (403, "not_invited")
    assert rival.game(won)["board"] is None
    assert error_of(answer(player, path, "rematch")) == (409, "no_rematch")

    lose_next(rival, path)
    assert (state(rival, path), rival.game(won)["guarded"]) == ("finished", False)
    assert told(player) == ["challenge_accepted", "tournament_finished"]
    assert (record(player, rival), record(rival, player)) == ((1, 0, 0), (0, 1, 0))

    asked = at_once(*(lambda p=p: ok(answer(p, path, "rematch")) for p in (rival, player)))
    assert asked[0]["id"] == asked[1]["id"]
    again = f"/tournaments/{asked[0]['id']}"
    assert state(player, again) == "accepted"
    assert lose_next(player, again)["start"] != won["start"]
    # With its message lost, the sweeper ends it.
    ok(rival.act(open_next(rival, again), "resign"))
    pass_time(player, MINUTE)
    assert record(player, rival) == (1, 0, 1)


def test_a_link_is_for_the_first_who_takes_it_up(player, new_player):
    path, takers = challenge(player), [new_player(), new_player()]
    answers = at_once(*(lambda p=p: p.post(f"{path}/join").status_code for p in takers))
    assert (sorted(answers), ok(player.get(path))["entrants"]) == ([200, 403], 2)


def test_declining_withdrawing_and_expiring_count_for_nobody(player, rival):
    declined, withdrawn, expired = (challenge(player, rival) for _ in range(3))
    assert error_of(player.post("/challenges", username=rival.username))[1] == "too_many_challenges"
    game, given_up = open_next(player, declined), open_next(player, withdrawn)
    assert error_of(answer(player, declined, "decline")) == (403, "not_your_challenge")
    ok(answer(rival, declined, "decline")), ok(answer(player, withdrawn, "withdraw"))
    assert (player.game(given_up)["status"], told(rival)) == ("lost", ["challenge"])
    # The rival's answer does not interrupt the challenger's game.
    assert player.win(game)["status"] == "won"
    win_next(player, expired)
    pass_time(player, 3 * DAY)
    paths = (declined, withdrawn, expired)
    assert [state(player, path) for path in paths] == ["declined", "withdrawn", "expired"]
    assert {error_of(rival.post(f"{path}/join")) for path in paths} == {(409, "tournament_over")}
    assert (told(player), told(rival)) == (["challenge_declined", "challenge_expired"], [])
    assert record(player, rival) == (0, 0, 0)


def test_nobody_can_slip_out_of_an_accepted_challenge(player, rival):
    path = challenge(player, rival)
    win_next(rival, path)
    assert error_of(answer(player, path, "withdraw")) == (409, "already_accepted")
    assert error_of(answer(rival, path, "decline")) == (409, "already_accepted")
    assert error_of(player.post(f"{path}/leave")) == (409, "is_a_challenge")
    assert player.post(f"{path}/remove", username=rival.username).status_code == 403
    pass_time(player, 3 * DAY)
    assert record(player, rival) == (0, 1, 0)


def test_a_block_stops_a_challenge_by_name_and_by_link(player, rival):
    assert error_of(player.post("/challenges", username=player.username)) == (409, "yourself")
    ok(rival.post(f"/players/{player.username}/block"))
    assert error_of(player.post("/challenges", username=rival.username)) == (403, "not_accepting")
    assert error_of(player.post(f"{challenge(rival)}/join")) == (403, "not_accepting")


@pytest.mark.parametrize("fate", ["banned", "merged with the rival"])
def test_a_challenge_with_one_side_gone_is_called_off(player, rival, fate):
    path = challenge(player, sign_up(rival))
    open_next(player, path), open_next(rival, path)
    set_banned(user(player), True) if fate == "banned" else sign_in(player, rival)
    assert (state(rival, path), ok(rival.get(path))["entrants"]) == ("withdrawn", 1)


def test_a_guests_challenges_and_record_pass_to_their_account(player, rival, new_player):
    finished, waiting = challenge(player, rival), challenge(rival, player)
    win_next(player, finished), lose_next(rival, finished)
    account = sign_up(new_player())
    sign_in(player, account)
    assert record(account, rival) == (1, 0, 0)
    assert ok(account.post(f"{waiting}/join"))["challenge"]["state"] == "accepted"


def test_a_block_calls_off_what_waits_but_is_no_way_out_of_a_loss(player, rival):
    sent, received, accepted = challenge(rival, player), *(challenge(player, rival) for _ in "ab")
    ok(rival.post(f"{accepted}/join"))
    ok(rival.post(f"/players/{player.username}/block"))
    states = [state(rival, path) for path in (sent, received, accepted)]
    assert states == ["withdrawn", "withdrawn", "accepted"]


def test_a_rematch_that_expired_can_be_asked_for_again(player, rival):
    path = challenge(player, rival)
    lose_next(player, path), lose_next(rival, path)
    asked = ok(answer(player, path, "rematch"))["id"]
    assert ok(player.get(path))["sequel"] == asked
    pass_time(player, 4 * DAY)
    assert ok(player.get(path))["sequel"] is None
    assert answer(player, path, "rematch").status_code == 201


def test_a_banned_rival_is_not_named_in_the_list(player, rival):
    challenge(player, rival)
    assert rival.username in browser_of(player).get("/tournaments").text
    set_banned(user(rival), True)
    assert rival.username not in browser_of(player).get("/tournaments").text
