"""After a ruling or a ban, ratings are those of a world in which it came first."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.managing import delete_player, set_banned
from accounts.models import User
from game.moderation.cases import rule
from game.moderation.models import Case, Ruling
from game.play.models import Game
from game.races.models import Ladder, Rating, RatingChange
from tests.races.racing import quick_race, race_of


def user(player):
    return User.objects.get(username=player.username)


def beat(winner, loser, seconds=120):
    games = quick_race(winner, loser)
    winner.win(games[0], seconds)
    loser.act(games[1], "resign")
    assert race_of(loser, games[1])["phase"] == "finished"
    winner.clock.shift(timedelta(seconds=1))
    return games[0]


def ratings(*players):
    """Each one's rating, exact skill and history."""
    stored = Rating.objects.values_list("rating", "races", "mu", "sigma")
    history = RatingChange.objects.order_by("at").values_list("before", "after")
    return [
        (list(stored.filter(player=user(each))), list(history.filter(player=user(each))))
        for each in players
    ]


def judge(game, ruling):
    case, _ = Case.objects.get_or_create(pk=game["id"], defaults={"opened_at": timezone.now()})
    rule(case, ruling, User.objects.get_or_create(username="Mod")[0], timezone.now())


@pytest.mark.parametrize("ruling", [Ruling.REMOVED, Ruling.BANNED])
def test_a_removed_win_gives_the_points_back(accounts, ruling):
    cheat, victim = accounts(2)
    game = beat(cheat, victim)
    judge(game, ruling)
    assert ratings(cheat, victim) == [([], [])] * 2
    assert race_of(victim, game)["standings"]["ratings"] == []


def test_later_races_follow_however_many_steps_that_takes(accounts, worker, monkeypatch):
    monkeypatch.setattr("game.races.ratings.rerating.STEPS_PER_TURN", 1)
    cheat, *touched = accounts(4)
    untouched = accounts(3)
    game = beat(cheat, touched[0])
    for first, second, third in (touched, untouched):
        beat(first, second)
        beat(third, second)
    assert ratings(*touched) != ratings(*untouched)

    judge(game, Ruling.REMOVED)
    worker.queued.clear()
    worker.call("analysis.sweep_ratings")
    worker.run("analysis.rerate")
    assert ratings(*touched) == ratings(*untouched)


def test_a_restored_win_is_rated_as_one_that_was_never_removed(accounts):
    winner, loser, third = accounts(3)
    game = beat(winner, loser)
    beat(loser, third)
    before = ratings(winner, loser, third)
    judge(game, Ruling.REMOVED)
    assert ratings(third) != before[2:]
    judge(game, Ruling.CLEARED)
    assert ratings(winner, loser, third) == before


def test_a_cleared_win_is_rated_as_one_that_was_never_flagged(accounts):
    cleared, usual = accounts(2), accounts(2)
    game = beat(*cleared, seconds=1)
    beat(*usual)
    judge(game, Ruling.CLEARED)
    assert ratings(*cleared) == ratings(*usual)


def test_a_ban_takes_back_every_race_until_it_is_lifted(accounts):
    banned, other = accounts(2)
    beat(banned, other)
    beat(other, banned)
    before = ratings(banned, other)
    set_banned(user(banned), True)
    assert ratings(banned, other) == [([], [])] * 2
    set_banned(user(banned), False)
    assert ratings(banned, other) == before


def test_points_won_from_a_deleted_player_outlive_a_ruling(accounts):
    cheat, victim, leaver = accounts(3)
    game = beat(cheat, victim)
    beat(victim, leaver)
    gain = Rating.objects.get(player=user(victim)).rating - 1395
    delete_player(user(leaver))
    judge(game, Ruling.REMOVED)
    assert ratings(victim)[0][1] == [(1500, 1500 + gain)]


def test_a_rated_seat_whose_game_a_release_made_practice_is_passed_over(accounts):
    racers = accounts(3)
    games = quick_race(*racers)
    for racer, game in zip(racers, games, strict=True):
        racer.win(game, seconds=20)
    Game.objects.filter(pk=games[0]["id"]).update(terms_key="practice", race_id=None)
    set_banned(User.objects.get(username=racers[1].username), True)
    assert not Ladder.objects.exclude(stale_since=None).exists()
