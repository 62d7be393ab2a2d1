import pytest
from django.db import IntegrityError
from django.utils import timezone

from game.play.log.group_sql import Append
from game.play.log.store import commit, read_ledger
from game.play.models import Deal, Game


def append(game, action):
    before = read_ledger(game["id"])
    return Append(before, before.with_player_actions(before.seq + 1, [action], timezone.now()))


def test_in_a_group_one_games_conflict_fails_only_that_game(player):
    stale, raced, plain = (player.start(deal=1) for _ in range(3))
    group = [append(stale, "t1-c1"), append(raced, "t2-c1"), append(raced, "t3-c1")]
    group.append(append(plain, "t4-c1"))
    player.act(stale, "t8-c1")

    assert commit(group) == [False, True, False, True]
    logs = [player.game(game)["actions"] for game in (stale, raced, plain)]
    assert logs == [["t8-c1"], ["t2-c1"], ["t4-c1"]]


@pytest.mark.parametrize(
    "change",
    [
        {"status": "won"},
        {"status": "paused"},
        {"stars": 3},
        {"status": "won", "stars": 4},
        {"terms_key": "solo", "origin": "submitted"},
    ],
)
def test_the_database_refuses_an_impossible_game(player, change):
    player.start(deal=1)
    with pytest.raises(IntegrityError):
        Game.objects.update(**change)


@pytest.mark.parametrize(
    "change", [{"terms_key": "solo"}, {"terms_key": "daily", "race_id": "somerace"}]
)
def test_the_database_refuses_a_second_attempt(player, change):
    player.start(deal=1)
    player.start(deal=2)
    with pytest.raises(IntegrityError):
        Game.objects.update(**change)


@pytest.mark.parametrize(
    "fields",
    [{}, {"number": 0}, {"number": 1, "pooled": True}],
)
def test_the_database_refuses_an_impossible_deal(db, fields):
    with pytest.raises(IntegrityError):
        Deal.objects.create(rules_key="medium", **fields)
