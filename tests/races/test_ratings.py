from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.managing import declare_bot
from accounts.models import User
from game.races.core.running import _end
from game.races.models import Race, Rating, RatingChange
from tests.races.racing import open_room, quick_race, race_in, race_of, sign_in, sign_up


def changes(viewer, game):
    ratings = race_of(viewer, game)["standings"]["ratings"]
    return {change["username"]: change["after"] - change["before"] for change in ratings}


def places():
    return list(RatingChange.objects.order_by("player").values_list("place", flat=True))


def test_a_race_rates_its_difficulty_exactly_once(accounts, worker):
    winner, loser = accounts(2)
    games = quick_race(winner, loser, difficulty="easy")
    as_another_process_read_it = Race.objects.get()
    winner.win(games[0])
    assert changes(winner, games[0]) == {}
    loser.win(games[1])

    _end(as_another_process_read_it, timezone.now())
    worker.call("results.sweep_races")
    assert changes(winner, games[0]) == {winner.username: 105, loser.username: -105}
    assert set(Rating.objects.values_list("rules_key", "rating", "races")) == {
        ("easy", 1605, 1),
        ("easy", 1395, 1),
    }


def test_non_finishers_tie_and_quitting_is_last(accounts, clock):
    winner, mover, idler, quitter = racers = accounts(4)
    games = quick_race(*racers)
    quitter.act(games[3], "resign")
    mover.act(games[1], "t1-c1")
    winner.win(games[0])
    clock.shift(timedelta(minutes=3))
    moved = changes(winner, games[0])
    assert places() == [1, 2, 2, 4]
    assert moved[winner.username] > moved[mover.username] == moved[idler.username]
    assert moved[idler.username] > moved[quitter.username]


def test_a_rating_is_provisional_until_its_fifth_race(accounts, clock):
    first_out, last_out = accounts(2)
    for number in range(1, 6):
        games = quick_race(first_out, last_out)
        first_out.act(games[0], "resign")
        clock.shift(timedelta(seconds=1))
        last_out.act(games[1], "resign")
        assert changes(last_out, games[1])[last_out.username] > 0
        assert set(Rating.objects.values_list("races", "provisional")) == {(number, number < 5)}


def test_only_those_with_an_account_at_the_start_are_rated(player, accounts):
    first, second = accounts(2)
    games = quick_race(player, first, second)
    sign_up(player)
    player.win(games[0])
    first.win(games[1])
    second.act(games[2], "resign")
    assert changes(first, games[1]) == {first.username: 105, second.username: -105}


def test_merging_a_guest_in_the_same_race_does_not_dodge_a_loss(player, accounts):
    loser, winner = accounts(2)
    games = quick_race(player, loser, winner)
    loser.act(games[1], "resign")
    player.win(games[0])
    sign_in(player, loser)
    winner.win(games[2])
    assert changes(winner, games[2]) == {winner.username: 105, loser.username: -105}


@pytest.mark.parametrize("doubt", ["flagged", "banned", "deleted"])
def test_a_doubtful_win_moves_nobodys_rating(accounts, doubt):
    suspect, honest = accounts(2)
    games = quick_race(suspect, honest)
    suspect.win(games[0], seconds=1 if doubt == "flagged" else 120)
    if doubt == "banned":
        User.objects.filter(username=suspect.username).update(is_active=False)
    if doubt == "deleted":
        User.objects.filter(username=suspect.username).delete()
    honest.act(games[1], "resign")
    assert race_of(honest, games[1])["phase"] == "finished"
    assert not Rating.objects.exists()


def test_turning_bot_in_mid_race_takes_no_points_from_a_person(accounts):
    program, person = accounts(2)
    games = quick_race(program, person)
    assert program.win(games[0], seconds=2)["flagged"]
    declare_bot(User.objects.get(username=program.username))
    person.win(games[1])
    assert race_of(person, games[1])["phase"] == "finished"
    assert not Rating.objects.exists()


def test_a_room_is_unrated(accounts):
    racers = accounts(2)
    games = race_in(open_room(*racers), *racers)
    racers[0].win(games[0])
    racers[1].act(games[1], "resign")
    assert race_of(racers[0], games[0])["phase"] == "finished"
    assert not Rating.objects.exists()
