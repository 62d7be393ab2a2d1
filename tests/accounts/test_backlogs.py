"""A history too long for one transaction is merged, hidden, shown again or deleted in steps."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import backlog
from accounts.managing import declare_bot, delete_player, rename, set_banned
from accounts.models import Backlog, User
from accounts.services import merge_guest
from common.refusals import RefusalError
from game.moderation.models import Case
from game.play.models import Game, LogEntry
from game.play.verification.rulings import remove_win
from leaderboards.models import Recount, Result, Streak, Tally
from leaderboards.rebuilding import _wrong_records
from tests.leaderboards.records import Records
from tests.races.racing import ok, sign_in, sign_up
from tests.support.database import everything_stored
from tests.support.threads import at_once

BOARDS = ("daily", "global", "streaks")


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr("game.play.histories.GAMES_PER_STEP", 2)
    monkeypatch.setattr("common.batches.BATCH_ROWS", 8)
    monkeypatch.setattr("common.batches._LONGEST_REST_SECONDS", 0)
    monkeypatch.setattr("accounts.backlog.STEPS_PER_TURN", 1)


@pytest.fixture
def records(worker, clock):
    return Records()


def veteran(records, name, days=3, **fields):
    player = records.player(name, **fields)
    for days_ago in reversed(range(days)):
        records.win(name, days_ago=days_ago)
        records.win(name, mode="solo", days_ago=days_ago, stars=2, deal=days_ago + 1)
    return player


def names_shown(records, **query):
    shown = [records.names(kind, **query) for kind in BOARDS]
    return {name for names in (*shown, records.names("deal", deal=1, **query)) for name in names}


def assert_settled():
    assert not (Backlog.objects.exists() or Recount.objects.exists())
    for player in User.objects.all():
        assert (player.fate, _wrong_records(player, {})) == (None, [])


def history_rows():
    games = Game.objects.values_list("pk", "player")
    return {*games, *Result.objects.values_list("pk", "player", "by_bot")}


CHANGES = {
    "merge": lambda account, guest: merge_guest(guest, account),
    "ban": lambda account, guest: set_banned(account, True),
    "ban and lift": lambda account, guest: [set_banned(account, ban) for ban in (True, False)],
    "bot": lambda account, guest: declare_bot(account),
    "delete": lambda account, guest: delete_player(account),
}


@pytest.mark.parametrize("change", CHANGES)
def test_whichever_step_dies_the_sweeper_finishes(records, worker, clock, monkeypatch, change):
    CHANGES[change](veteran(records, "ann"), veteran(records, "guest", is_guest=True))
    work_on = backlog._work_on

    def die(*players):
        work_on(*players)
        raise SystemExit

    assert worker.queued
    while Backlog.objects.exists():
        before = everything_stored()
        with monkeypatch.context() as dying, pytest.raises(SystemExit):
            dying.setattr(backlog, "_work_on", die)
            worker.run()
        assert everything_stored() == before

        worker.queued.clear()
        clock.shift(timedelta(seconds=10))
        worker.call("results.sweep_backlogs")
        rows = history_rows()
        backlog.work_off(*worker.queued[0][1])
        assert len(rows - history_rows()) <= 8
    assert_settled()


@pytest.mark.parametrize("change", CHANGES)
def test_the_request_makes_as_many_queries_for_a_longer_history(records, change, count_queries):
    counts = [
        count_queries(
            CHANGES[change],
            veteran(records, f"ann{days}", days),
            veteran(records, f"guest{days}", 3, is_guest=True),
        )
        for days in (3, 9)
    ]
    assert counts[0] == counts[1]


@pytest.fixture
def count_queries():
    def count(change, *arguments):
        with CaptureQueriesContext(connection) as queries:
            change(*arguments)
        return len(queries)

    return count


def test_a_rename_and_an_empty_guest_leave_the_boards_rows_alone(records, worker):
    ann = veteran(records, "ann")
    tallies = list(Tally.objects.values())
    rename(ann, "Anne")
    merge_guest(records.player("guest", is_guest=True), ann)
    assert (worker.queued, list(Tally.objects.values())) == ([], tallies)
    assert names_shown(records) == {"Anne"}
    assert_settled()


@pytest.mark.parametrize("change", ["ban", "bot", "delete"])
def test_a_player_leaves_the_boards_before_their_rows_do(records, change):
    ann = veteran(records, "ann")
    records.win("bob", time_ms=200_000)
    CHANGES[change](ann, None)
    assert Tally.objects.filter(player=ann).exists()
    assert names_shown(records) == {"bob"}
    assert [records.board(kind, "bob")["me"]["rank"] for kind in BOARDS] == [1, 1, 1]


def test_so_does_a_banned_bot(records):
    bot = veteran(records, "bot", is_bot=True)
    assert names_shown(records, bots=True) == {"bot"}
    set_banned(bot, True)
    assert names_shown(records, bots=True) == set()


def test_a_deleted_player_is_gone_at_once(player, rival, nobody, worker, monkeypatch):
    name = sign_up(player).username
    won, theirs = player.win(player.start(deal=1)), rival.win(rival.start(deal=1))
    ok(rival.post(f"/games/{won['id']}/report", reason="other"))
    player.start("daily")
    monkeypatch.setattr("accounts.backlog.STEPS_PER_TURN", 0)
    account = User.objects.get(username=name)
    delete_player(account)

    assert list(account.games.values_list("pk", flat=True)) == [won["id"]]
    assert name not in everything_stored()
    assert player.get("/account").status_code == 401
    for path in ("", "/replay", "/review", "/ghosts"):
        assert nobody.get(f"/games/{won['id']}{path}").status_code == 404
    assert rival.post(f"/games/{won['id']}/report", reason="other").status_code == 404
    assert won["id"] not in nobody.http.get(f"/games/{theirs['id']}/replay").text
    with pytest.raises(RefusalError):
        set_banned(account, False)

    monkeypatch.undo()
    backlog.work_off(account.pk)
    assert not LogEntry.objects.exclude(game=theirs["id"]).exists()
    call_command("rebuild_leaderboards", "--check")


def test_todays_attempt_is_the_accounts_at_once(player, rival, worker, clock, monkeypatch):
    sign_up(rival)
    for winner in (player, rival):
        winner.win(winner.start("daily"))
    clock.shift(timedelta(days=2))
    today, solo = player.start("daily"), player.start("solo")
    with monkeypatch.context() as waiting:
        waiting.setattr("accounts.backlog.STEPS_PER_TURN", 0)
        sign_in(player, rival)
    assert rival.start("daily")["id"] == today["id"]
    assert rival.act(solo, "t1-c1").status_code == 200
    worker.run("results.")
    assert rival.get("/leaderboards/global").json()["me"]["wins"] == 1
    assert len(rival.export()["games"]) == 4
    call_command("rebuild_leaderboards", "--check")


def test_a_merge_tells_at_once_of_what_its_steps_will_do(records, worker):
    ann, guest = veteran(records, "ann"), veteran(records, "guest", 4, is_guest=True)
    notes = merge_guest(guest, ann)
    worker.run()
    assert [note["code"] for note in notes] == ["second_attempt"] * 3
    practice = ann.games.filter(terms_key="practice").values_list("pk", flat=True)
    assert {note["game"] for note in notes} == set(practice)
    assert (ann.games.count(), ann.streak.best) == (14, 4)
    assert_settled()


def test_a_guest_on_their_way_to_a_deleted_account_goes_too(records, worker):
    ann, guest = veteran(records, "ann"), veteran(records, "guest", is_guest=True)
    merge_guest(guest, ann)
    delete_player(ann)
    assert records.get(f"/games/{guest.games.first().pk}").status_code == 404
    worker.run()
    assert not any(model.objects.exists() for model in (User, Game, Tally, Streak))


@pytest.mark.parametrize("steps", range(0, 8, 2))
def test_wins_and_rulings_that_come_between_steps_count_once(records, worker, steps):
    ann = veteran(records, "ann")
    old = list(ann.games.order_by("started_at"))
    CHANGES["ban and lift"](ann, None)
    for _ in range(steps):
        backlog.work_off(ann.pk)
    records.win("ann", mode="solo", time_ms=1000)
    for game in (old[0], old[-1]):
        remove_win(game)
    merge_guest(veteran(records, "guest", 1, is_guest=True), ann)
    worker.run()
    assert ann.results.count() == 7
    assert_settled()


def test_a_new_bots_flags_and_cases_all_go(records, worker, clock):
    for _ in range(9):
        held = records.win("ann", mode="solo", flag_reason="Too fast.")
        Case.objects.create(game=held, opened_at=held.active_at, signals="Too fast.")
    declare_bot(held.player)
    worker.run()
    assert (records.board("global", "ann", bots=True)["me"]["wins"], Case.objects.count()) == (9, 0)
    assert_settled()


def test_two_workers_can_share_a_backlog(records, monkeypatch):
    ann, guest = veteran(records, "ann"), veteran(records, "guest", is_guest=True)
    merge_guest(guest, ann)
    monkeypatch.setattr("accounts.backlog.STEPS_PER_TURN", 100)
    at_once(*[lambda: backlog.work_off(guest.pk)] * 2)
    assert ann.results.count() == 12
    assert_settled()
