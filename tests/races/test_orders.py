"""A contest gives a player one place, wherever they look."""

from datetime import timedelta

import pytest

from game.races.models import RatingChange
from tests.frontend.pages import words
from tests.races.racing import ok, open_room, quick_race, race_in, race_of
from tests.support.winning import winning_steps


def shown(viewer, game):
    return {row["username"]: row["rank"] for row in race_of(viewer, game)["standings"]["rows"]}


def rated():
    return dict(RatingChange.objects.values_list("player__username", "place"))


def send_a_card_home(player, game):
    steps = winning_steps(game)
    first = next(index for index, step in enumerate(steps) if step.endswith("-f"))
    ok(player.act(game, *steps[: first + 1]))


def test_the_dailys_order_is_its_leaderboards_everywhere(new_player, client, django_user_model):
    quick, clean, level, stuck, idle, flagged = players = [new_player() for _ in range(6)]
    games = [player.start("daily") for player in players]
    flagged.win(games[5], seconds=1)
    quick.win(games[0], seconds=59, undos=1)
    level.win(games[2], seconds=60)
    clean.win(games[1], seconds=0)
    send_a_card_home(stuck, games[3])

    order = [player.username for player in (clean, level, quick, flagged, stuck, idle)]
    assert shown(idle, games[0]) == {name: rank for rank, name in enumerate(order, start=1)}
    for place, player in enumerate((clean, level, quick), start=1):
        result = ok(player.get("/daily/results"))["dailies"][1]["me"]
        assert ok(player.get("/leaderboards/daily"))["me"]["rank"] == result["place"] == place
    assert "3rd of 3 winners" in result["share_text"]
    assert result["faster_than_percent"] == 66
    client.force_login(django_user_model.objects.get(username=quick.username))
    assert "3rd on the leaderboard" in words(client.get("/daily"))
    assert "3rd, in 1:00" in words(client.get("/"))


def test_the_first_to_resign_is_shown_last_however_far_they_got(accounts, clock):
    first_out, last_out = accounts(2)
    games = quick_race(first_out, last_out)
    send_a_card_home(first_out, games[0])
    first_out.act(games[0], "resign")
    assert shown(last_out, games[0]) == {last_out.username: 1, first_out.username: 2}
    clock.shift(timedelta(seconds=1))
    last_out.act(games[1], "resign")
    assert shown(last_out, games[0]) == rated() == {last_out.username: 1, first_out.username: 2}


def test_those_who_run_out_of_time_are_shown_level(accounts, clock):
    mover, idler, quitter = racers = accounts(3)
    games = quick_race(*racers)
    send_a_card_home(mover, games[0])
    quitter.act(games[2], "resign")
    assert list(shown(idler, games[0]).values()) == [1, 2, 3]
    clock.shift(timedelta(minutes=10))
    expected = {mover.username: 1, idler.username: 1, quitter.username: 3}
    assert shown(idler, games[0]) == rated() == expected


@pytest.mark.parametrize("daily", [False, True])
def test_a_room_goes_by_time_and_then_by_cards_home(new_player, clock, daily):
    first, second, mover, idler = racers = [new_player() for _ in range(4)]
    room = open_room(*racers, daily=daily)
    games = race_in(room, *racers)
    send_a_card_home(mover, games[2])
    mover.act(games[2], "resign")
    first.win(games[0], seconds=30, undos=1)
    second.win(games[1], seconds=10)
    race = {"race": ok(first.get(room))["race"]["id"]}
    assert shown(idler, race) == {racer.username: racers.index(racer) + 1 for racer in racers}
