"""A move does not replay the log, and what a process keeps of a game is never wrong."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from game.engine.state import GameState
from game.play.log import remembered
from game.play.log.group_sql import Append
from game.play.log.playing import current_ledger
from game.play.log.remembered import SHORTEST_KEPT
from game.play.log.store import commit, read_ledger
from game.play.models import Game, LogEntry
from game.play.verification.rulings import remove_win
from tests.races.racing import ok, open_room, race_in, sign_in, sign_up
from tests.support.effort import effort_of
from tests.support.players import error_of
from tests.support.winning import winning_steps

THERE_AND_BACK = ["t1-c1", "undo"]


def lengthen(player, game, actions=SHORTEST_KEPT):
    return ok(player.act(game, *THERE_AND_BACK * (actions // 2)))


def play_in_another_process(game, *actions):
    before = read_ledger(game["id"])
    after = before.with_player_actions(before.seq + 1, actions, timezone.now())
    assert commit([Append(before, after)]) == [True]


def assert_as_replayed(game):
    assert current_ledger(game["id"], timezone.now()) == read_ledger(game["id"])


@pytest.fixture
def game(player):
    return lengthen(player, player.start(deal=1))


@pytest.fixture
def applied(monkeypatch):
    """The actions that the engine is given."""
    actions, after = [], GameState.after
    monkeypatch.setattr(
        GameState, "after", lambda state, action: actions.append(action) or after(state, action)
    )
    return actions


@pytest.mark.usefixtures("new_tables")
def test_a_move_reads_and_replays_only_what_is_new(player, applied):
    def cost_at(length):
        game = lengthen(player, player.start(deal=1), length)
        play_in_another_process(game, "t1-c1")
        applied.clear()
        effort = effort_of(lambda: ok(player.act(game, "undo", seq=length + 2)))
        assert len(applied) == 2
        return effort

    assert cost_at(SHORTEST_KEPT) + 20 > cost_at(10 * SHORTEST_KEPT)


def test_a_races_boards_replay_only_what_is_new(player, nobody, applied):
    [game] = race_in(open_room(player, listed=True, open_boards=True), player)
    lengthen(player, game)
    play_in_another_process(game, "t1-c1")
    applied.clear()
    [shown] = ok(nobody.get(f"/races/{game['race']}/boards"))["boards"]
    assert len(applied) == 1
    assert shown["board"] == read_ledger(game["id"]).state.board.to_json()


def test_an_answer_can_leave_out_the_actions_that_the_caller_has(player, game):
    path, seq = f"/games/{game['id']}", game["seq"]
    batch = {"seq": seq + 1, "actions": ["t2-c1", "t3-c2"]}
    answer = ok(player.post(f"{path}/actions?actions_after={seq + 1}", **batch))
    assert answer == player.game(game) | {"actions": ["t3-c2"]}
    assert ok(player.get(path, actions_after=10**30))["actions"] == []

    refused = player.post(f"{path}/actions?actions_after=-1", seq=seq + 3, actions=["undo"])
    assert error_of(refused) == (400, "invalid")
    assert player.game(game)["seq"] == seq + 2


def test_undos_and_pauses_from_another_process_are_followed(player, game, clock):
    ok(player.act(game, "t1-c1", "t2-c2"))
    for action in ("undo", "pause", "resume", "undo", "redo", "restart", "resign"):
        clock.shift(timedelta(seconds=1))
        play_in_another_process(game, action)
        assert_as_replayed(game)


def test_an_action_that_was_rolled_back_is_not_kept(player, game):
    with transaction.atomic():
        ok(player.act(game, "t1-c1", "t2-c2"))
        transaction.set_rollback(True)
    play_in_another_process(game, "t3-c1", "t2-c2")
    assert_as_replayed(game)


@pytest.mark.parametrize("since", [[], ["t3-c1"], ["t3-c1", "t4-c2"]])
def test_a_database_that_has_gone_back_is_followed(player, game, clock, since):
    ok(player.act(game, "t1-c1"))
    LogEntry.objects.filter(seq__gt=game["seq"]).delete()
    Game.objects.update(seq=game["seq"])
    clock.shift(timedelta(seconds=1))
    for action in since:
        play_in_another_process(game, action)
    assert_as_replayed(game)


def test_a_merge_changes_the_owner_and_the_clock(player, rival, clock):
    sign_up(rival).start("daily")
    clock.shift(timedelta(seconds=40))
    game = lengthen(player, player.start("daily"))
    sign_in(player, rival)
    moved = ok(rival.act(game, "t1-c1"))
    assert (moved["username"], moved["elapsed_ms"]) == (rival.username, 40_000)


def test_a_ruling_shows(player, game, worker):
    ok(player.act(game, *winning_steps(game)))
    worker.run("results.")
    assert player.game(game)["status"] == "won"
    remove_win(Game.objects.get())
    assert player.game(game)["status"] == "rejected"


def test_the_games_that_waited_longest_make_room(player, applied, monkeypatch):
    monkeypatch.setattr(remembered, "MOST_ACTIONS_KEPT", 2 * SHORTEST_KEPT)
    first, second, ended = (lengthen(player, player.start(deal=1)) for _ in range(3))
    ok(player.act(ended, "resign"))
    third = lengthen(player, player.start(deal=1))

    def replayed(game):
        applied.clear()
        player.game(game)
        return len(applied)

    assert list(map(replayed, (second, third, first))) == [0, 0, SHORTEST_KEPT]
