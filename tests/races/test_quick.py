from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from game.races.models import Ticket
from game.races.quick.pairing import GATHERING, fields
from game.races.quick.queue import stand_aside
from tests.races.racing import ok, quick_race
from tests.support.players import error_of

NOON = datetime(2027, 3, 9, 12, tzinfo=UTC)


def paired(ratings, seconds):
    tickets = [
        Ticket(player_id=number, rating=rating, taken_at=NOON)
        for number, rating in enumerate(ratings, start=1)
    ]
    now = NOON + timedelta(seconds=seconds)
    return [sorted(ticket.rating for ticket in field) for field in fields(tickets, now)]


def wait(seconds, *players):
    for _ in range(seconds):
        players[0].clock.shift(timedelta(seconds=1))
        states = [ok(player.get("/quick-race")) for player in players]
    return states


def test_players_of_similar_rating_race_each_other():
    assert paired([1200, 1900, 1250, 1850], seconds=3) == [[1200, 1250], [1850, 1900]]


def test_a_longer_wait_reaches_further():
    assert paired([1200, 1900], seconds=10) == []
    assert paired([1200, 1900], seconds=11) == [[1200, 1900]]


def test_only_a_full_field_starts_at_once_and_it_takes_the_nearest():
    assert paired([1500] * 7, seconds=2) == []
    assert paired([1500, 1600, *range(1501, 1508)], seconds=0) == [list(range(1500, 1508))]


def test_two_guests_are_matched_and_stay_so_until_their_game_ends(player, rival):
    games = quick_race(player, rival)
    assert games[0]["board"] == games[1]["board"] is not None
    again = ok(player.post("/quick-race", difficulty="hard"))
    assert (again["state"], again["game"]) == ("matched", games[0]["id"])
    player.act(games[0], "resign")
    assert ok(player.get("/quick-race"))["state"] == "idle"
    assert ok(player.post("/quick-race"))["state"] == "waiting"


def test_ghosts_are_offered_after_ten_seconds_alone(player):
    player.post("/quick-race")
    assert not wait(9, player)[0]["offer_ghosts"]
    player.post("/quick-race")
    [state] = wait(1, player)
    assert (state["state"], state["waited_ms"], state["offer_ghosts"]) == ("waiting", 10_000, True)


def test_difficulties_and_bots_have_queues_of_their_own(player, rival, accounts):
    bot, other_bot = accounts(2)
    User.objects.filter(is_guest=False).update(is_bot=True)
    for who, difficulty in ((player, "easy"), (rival, "hard"), (bot, "easy")):
        who.post("/quick-race", difficulty=difficulty)
    states = wait(4, player, rival, bot)
    assert {(state["state"], state["others_waiting"]) for state in states} == {("waiting", 0)}
    assert ok(other_bot.post("/quick-race", difficulty="easy"))["state"] == "matched"
    assert ok(player.get("/quick-race"))["state"] == "waiting"
    assert error_of(player.post("/quick-race", variant="eight-off")) == (400, "no_quick_race")


def test_nobody_is_paired_with_one_who_left_or_fell_silent(player, rival, new_player, clock):
    player.post("/quick-race")
    clock.shift(timedelta(seconds=5))
    rival.post("/quick-race")
    assert ok(rival.post("/quick-race/leave"))["state"] == "idle"
    late = new_player()
    late.post("/quick-race")
    clock.shift(GATHERING)
    assert ok(late.get("/quick-race"))["state"] == "waiting"


def test_a_closed_socket_stops_the_pairing_at_once_but_keeps_the_place(player, rival, clock):
    for who in (player, rival):
        who.post("/quick-race")
    clock.shift(GATHERING)
    stand_aside(User.objects.get(username=player.username).pk, timezone.now())
    assert ok(rival.get("/quick-race"))["state"] == "waiting"
    assert ok(player.get("/quick-race"))["state"] == "matched"
