"""Entering, the deals, and the one order."""

import pytest
from django.core.management import CommandError

from accounts.managing import declare_bot, set_banned
from game.play.models import Game
from game.play.verification.rulings import clear_win, remove_win
from game.tournaments.models import Entry, Round
from tests.races.racing import ok, sign_in, sign_up
from tests.support.players import error_of
from tests.support.threads import at_once
from tests.support.winning import winning_steps
from tests.tournaments.contests import (
    HOUR,
    MINUTE,
    lose_next,
    names,
    open_next,
    order,
    organise,
    pass_time,
    rebuild,
    standings,
    told,
    user,
    win_next,
)


def test_everyone_plays_the_same_deals_in_order_once_each(player, rival, clock):
    path = organise(player, starts_at="2027-03-09T12:10:00Z")
    assert ok(player.post(f"{path}/join"))["me"]["games"] == [None, None]
    assert error_of(player.post(f"{path}/next")) == (409, "not_started")
    pass_time(player, 10 * MINUTE)
    assert told(player) == ["tournament_started"]

    first = player.post(f"{path}/next")
    again = player.post(f"{path}/next")
    assert (first.status_code, again.status_code) == (201, 200)
    game = again.json()
    assert (game["id"], game["mode"], game["race"]) == (first.json()["id"], "tournament", None)
    assert error_of(player.post(f"/games/{game['id']}/hint", seq=1)) == (422, "illegal_action")
    own = [lose_next(player, path)["start"] for _ in range(2)]
    assert error_of(player.post(f"{path}/next")) == (409, "no_deals_left")

    clock.shift(5 * MINUTE)
    assert lose_next(rival, path)["start"] == own[0] != own[1]
    left_open = open_next(rival, path)
    assert (left_open["start"], left_open["elapsed_ms"]) == (own[1], 0)
    clock.shift(HOUR)
    assert standings(rival, path)["me"]["games"][1]["status"] == "lost"
    assert error_of(rival.act(left_open, "t1-c1", seq=1)) == (409, "game_over")
    assert error_of(rival.post(f"{path}/next")) == (409, "tournament_over")


def test_a_crowd_at_the_start_gets_one_deal_and_a_double_press_one_game(player, rival):
    path = organise(player, hints=True)
    games = at_once(*(lambda p=p: open_next(p, path) for p in (player, player, rival, rival)))
    assert (len({game["id"] for game in games}), Round.objects.count()) == (2, 1)
    assert ok(player.post(f"/games/{games[0]['id']}/hint", seq=1))["move"]


def test_the_order_is_wins_then_stars_then_time_then_the_earlier_finish(new_player):
    idle, later, earlier, faster, assisted, busy = players = [new_player() for _ in range(6)]
    path = organise(idle, minutes=600)
    for each in players:
        ok(each.post(f"{path}/join"))
    win_next(earlier, path, seconds=100), win_next(later, path, seconds=100)
    win_next(faster, path, seconds=90), win_next(assisted, path, seconds=30, undos=9)
    win_next(busy, path, undos=9), win_next(busy, path, undos=9)
    expected = names(busy, faster, earlier, later, assisted, idle)
    assert order(idle, path) == expected

    page = standings(assisted, path, limit=2)
    assert (page["total"], page["me"]["rank"], page["me"]["time_ms"]) == (6, 5, 30_000)
    following = idle.http.get(page["next"]).json()["results"]
    assert [(row["rank"], row["username"]) for row in following] == [
        (3, earlier.username),
        (4, later.username),
    ]


def test_entrants_who_are_level_keep_one_order_everywhere_and_after_a_rebuild(
    player, rival, clock, worker
):
    path = organise(player, access="open", deals=1)
    games = [open_next(each, path) for each in (rival, player)]
    clock.shift(2 * MINUTE)
    for each, game in zip((player, rival), reversed(games), strict=True):
        each.win(game, seconds=0)
    pass_time(player, HOUR)

    def places():
        lines = player.get(f"{path}/standings.csv").getvalue().decode().splitlines()
        return (
            order(player, path),
            [line.split(",")[2] for line in lines[1:]],
            [ok(each.get(path))["me"]["rank"] for each in (rival, player)],
            [
                ok(each.get(f"/players/{each.username}/podiums"))["results"][0]["place"]
                for each in (rival, player)
            ],
        )

    expected = (names(rival, player), names(rival, player), [1, 2], [1, 2])
    assert places() == expected
    Entry.objects.filter(player=user(rival)).update(time_ms=999_999)
    with pytest.raises(CommandError):
        rebuild("--check")
    assert "wrong standings" in rebuild()
    assert places() == expected
    assert "All match" in rebuild("--check")


def test_a_win_just_before_the_end_counts_though_it_is_verified_afterwards(player, clock, worker):
    path = organise(player)
    game = open_next(player, path)
    clock.shift(HOUR - MINUTE / 60_000)
    ok(player.act(game, *winning_steps(game)))
    pass_time(player, MINUTE)
    waiting = standings(player, path)
    assert (waiting["final"], waiting["me"]["wins"], told(player)) == (False, 0, [])
    worker.run("results.")
    pass_time(player, MINUTE)
    final = standings(player, path)
    assert (final["final"], final["me"]["wins"]) == (True, 1)
    assert told(player) == ["tournament_finished"]


def test_places_follow_flags_rulings_and_bans(player, rival, nobody):
    path = organise(player, access="open")
    win_next(rival, path)
    hasty = win_next(player, path, seconds=1)
    assert standings(player, path)["me"]["games"][0]["flagged"]
    pass_time(player, 2 * HOUR)

    def podium():
        rows = ok(nobody.get(f"/players/{player.username}/podiums"))["results"]
        return order(nobody, path), [row["place"] for row in rows]

    assert podium() == (names(rival, player), [])
    clear_win(Game.objects.get(pk=hasty["id"]))
    assert podium() == (names(player, rival), [1])
    set_banned(user(player), True)
    assert order(nobody, path) == names(rival)
    set_banned(user(player), False)
    remove_win(Game.objects.get(pk=hasty["id"]))
    assert podium() == (names(rival, player), [])
    assert "All match" in rebuild("--check")


def test_leaving_and_rejoining_gives_no_second_attempt(player, rival):
    path = organise(rival)
    ok(player.post(f"{path}/join")), ok(player.post(f"{path}/leave"))
    assert order(rival, path) == []
    first = open_next(player, path)
    left = ok(player.post(f"{path}/leave"))
    assert (left["entered"], left["me"]["games"][0]["status"]) == (False, "lost")
    assert ok(player.post(f"{path}/join"))["entered"]
    assert open_next(player, path)["start"] != first["start"]


@pytest.mark.parametrize("delay", [MINUTE, 2 * HOUR], ids=["running", "finished"])
def test_signing_in_gives_no_second_attempt(new_player, clock, delay):
    account, guest = sign_up(new_player()), new_player()
    path = organise(guest, deals=3)
    # With no move made, which in a daily would let the guest's win take its place.
    ok(account.act(open_next(account, path), "resign"))
    win_next(guest, path), win_next(guest, path)
    clock.shift(delay)
    sign_in(guest, account)
    [row] = standings(account, path)["results"]
    assert [game and game["status"] for game in row["games"]] == ["lost", "won", None]
    assert (row["wins"], ok(account.get(path))["may_manage"]) == (1, True)
    assert "All match" in rebuild("--check")


def test_a_guest_keeps_their_place_or_their_removal_on_signing_in(new_player):
    organiser, winner, removed = new_player(), new_player(), new_player()
    accounts = [sign_up(new_player()) for _ in range(2)]
    path = organise(organiser)
    win_next(winner, path)
    game = open_next(removed, path)
    assert error_of(winner.post(f"{path}/remove", username=removed.username))[0] == 403
    ok(organiser.post(f"{path}/remove", username=removed.username))
    assert (removed.game(game)["status"], told(removed)) == ("lost", ["tournament_removed"])
    sign_in(winner, accounts[0]), sign_in(removed, accounts[1])
    assert [(row["username"], row["wins"]) for row in standings(winner, path)["results"]] == [
        (accounts[0].username, 1)
    ]
    for verb in ("join", "next"):
        assert error_of(removed.post(f"{path}/{verb}")) == (403, "removed")


def test_a_removal_is_not_escaped_by_signing_in_to_an_account_that_has_joined(player, new_player):
    idle, winner = sign_up(new_player()), sign_up(new_player())
    path = organise(player)
    ok(idle.post(f"{path}/join")), win_next(winner, path)
    for account, outcome in ((idle, "you are now out of it too"), (winner, "do not count")):
        win_next(guest := new_player(), path)
        ok(player.post(f"{path}/remove", username=guest.username))
        (note,) = sign_in(guest, account)
        assert note["code"] == "guest_removed" and outcome in note["message"]
    assert order(player, path) == names(winner)


@pytest.mark.parametrize("signing_in_after", [MINUTE, 2 * HOUR])
def test_a_removed_guests_wins_do_not_join_an_accounts_entry(
    player, rival, new_player, signing_in_after
):
    path, guest = organise(player), new_player()
    win_next(sign_up(rival), path)
    brought = [win_next(guest, path) for _ in range(2)]
    ok(player.post(f"{path}/remove", username=guest.username))
    before = standings(player, path)["results"]
    pass_time(player, signing_in_after)
    sign_in(guest, rival)
    assert standings(player, path)["results"] == before
    kept = [rival.game(game) for game in brought]
    assert [(game["mode"], game["status"]) for game in kept] == [("practice", "won")] * 2
    assert "All match" in rebuild("--check")


def test_a_guests_removal_takes_no_win_that_is_still_being_verified(player, rival, new_player):
    path, guest = organise(player), new_player()
    ok(guest.post(f"{path}/join")), ok(player.post(f"{path}/remove", username=guest.username))
    game = open_next(sign_up(rival), path)
    assert ok(rival.act(game, *winning_steps(game)))["status"] == "verifying"
    sign_in(guest, rival)
    assert order(player, path) == names(rival)


def test_a_held_win_counts_once_its_player_is_declared_a_bot(player):
    path = organise(sign_up(player), bots=True)
    game = open_next(player, path)
    ok(player.act(game, *winning_steps(game)))
    player.worker.run("results.")
    assert standings(player, path)["me"]["games"][0]["flagged"]
    declare_bot(user(player))
    assert standings(player, path)["me"]["wins"] == 1
    assert "All match" in rebuild("--check")


def test_bots_and_guests_enter_only_where_they_are_let_in(player, rival):
    for_people, for_all = organise(player, guests=False), organise(player, bots=True)
    assert error_of(player.post(f"{for_people}/next")) == (403, "account_needed")
    win_next(sign_up(rival), for_people)
    declare_bot(user(rival))
    assert order(player, for_people) == []
    assert error_of(rival.post(f"{for_people}/next")) == (403, "no_bots")
    assert error_of(rival.post("/tournaments/h2027030912/join")) == (403, "no_bots")
    win_next(rival, for_all)
    assert standings(rival, for_all)["me"]["bot"]


def test_a_full_tournament_refuses_only_newcomers(player, rival, monkeypatch):
    monkeypatch.setattr("game.tournaments.entering.MOST_ENTRANTS", 1)
    path = organise(player)
    ok(player.post(f"{path}/join"))
    for verb in ("join", "next"):
        assert error_of(rival.post(f"{path}/{verb}")) == (409, "tournament_full")
    assert open_next(player, path)["status"] == "playing"
