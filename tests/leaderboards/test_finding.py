"""Finding a way around a board: past periods, pages, names, runs and spreadsheets."""

import csv
from datetime import timedelta

import pytest

from common import server_time
from game.learning.puzzles.models import PuzzleRating
from game.learning.streak.models import Ladder
from game.play.verification.rulings import remove_win
from leaderboards.queries import QUERIES
from tests.support.players import error_of


def ranks(page):
    return [(row["rank"], row["username"]) for row in page["results"]]


def crowd(records, size):
    for place in range(1, size + 1):
        records.win(f"p{place}", time_ms=60_000 + place)


def test_a_period_that_is_over_stays_and_follows_a_ruling(records, clock):
    cheat = records.win("cheat", time_ms=50_000)
    records.win("honest")
    clock.shift(timedelta(days=400))
    periods = [
        {"date": "2027-03-09"},
        *({"period": each, "date": "2027-03-14"} for each in ("week", "month")),
    ]
    assert [records.names("global", **when) for when in periods] == [["cheat", "honest"]] * 3
    assert records.names("global", date="2027-03-10") == []
    remove_win(cheat)
    assert [records.names("global", **when) for when in periods] == [["honest"]] * 3


def test_being_passed_between_two_pages_gives_no_rank_twice(records):
    crowd(records, 5)
    first = records.board("daily", "p2", limit=2)
    records.win("newcomer", time_ms=50_000)
    second = records.get(first["next"], "p2").json()
    assert (ranks(second), second["me"]["rank"], second["total"]) == ([(4, "p3"), (5, "p4")], 3, 6)
    assert ranks(records.get(second["previous"]).json()) == [(2, "p1"), (3, "p2")]


@pytest.mark.parametrize(
    ("name", "limit", "first", "last"),
    [("p1", 3, 1, 3), ("P4", 3, 3, 5), ("p7", 3, 5, 7), ("p4", 1, 4, 4), ("p4", 50, 1, 7)],
)
def test_a_page_around_a_player(records, name, limit, first, last):
    crowd(records, 7)
    page = records.board("daily", around=name, limit=limit)
    assert ranks(page) == [(rank, f"p{rank}") for rank in range(first, last + 1)]
    assert (bool(page["previous"]), bool(page["next"])) == (first > 1, last < 7)
    if page["next"]:
        assert ranks(records.get(page["next"]).json())[0][0] == last + 1


def test_a_name_that_is_not_there_is_said_to_be_so(records):
    records.player("idle")
    assert error_of(records.get("/leaderboards/daily", around="idle")) == (404, "not_on_board")
    assert error_of(records.get("/leaderboards/daily", around="nobody")) == (404, "not_found")


@pytest.mark.parametrize("path", ["/leaderboards/season", "/players/ann", "/players/ann/games"])
def test_a_filter_that_a_route_does_not_know_is_refused_by_name(records, path):
    records.player("ann")
    response = records.get(path, period="week")
    assert error_of(response) == (400, "invalid")
    assert list(response.json()["error"]["fields"]) == ["period"]
    assert records.get(path, _="1799").status_code == 200


def test_a_deals_board_by_time_opens_the_run_that_it_shows(records):
    records.win("ann", mode="practice", deal=617, time_ms=34_000, moves=80)
    fast = records.win("ann", mode="practice", deal=617, time_ms=18_000, moves=99)
    records.win("bob", mode="practice", deal=617, time_ms=20_000, moves=70)
    records.win("sent", mode="practice", deal=617, time_ms=None, moves=60, origin="submitted")
    rows = records.board("deal", deal=617, order="time")["results"]
    assert [(row["username"], row["run"]["moves"]) for row in rows] == [("ann", 99), ("bob", 70)]
    assert rows[0]["game"] == fast.pk
    assert records.board("deal", deal=617)["results"][1]["run"]["time_ms"] == 34_000


def test_a_run_is_marked_guarded_exactly_when_its_replay_is_refused(player, rival, clock):
    def marked_and_refused(viewer):
        row = viewer.get("/leaderboards/global", order="time").json()["results"][0]
        return row["run"]["guarded"], viewer.get(f"/games/{row['game']}/replay").status_code == 403

    player.win(player.start("daily"))
    assert marked_and_refused(rival) == (True, True)
    assert marked_and_refused(player) == (False, False)
    clock.shift(timedelta(days=2))
    assert marked_and_refused(rival) == (False, False)


def sheet(records, board, **query):
    response = records.get(f"/leaderboards/{board}.csv", **query)
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(response.getvalue().decode().splitlines()))


def test_a_spreadsheet_has_the_whole_board_and_names_stay_text(records, monkeypatch):
    monkeypatch.setattr("leaderboards.ranking.ROWS_PER_BATCH", 2)
    for place, name in enumerate(("ann", "007", "3-4", "1e5", "bob")):
        records.win(name, time_ms=60_000 + place)
    rows = sheet(records, "daily")
    assert [row["username"] for row in rows] == ["ann", "'007", "'3-4", "'1e5", "bob"]
    assert [(row["rank"], row["time_ms"]) for row in rows[-2:]] == [("4", "60003"), ("5", "60004")]


@pytest.mark.parametrize("board", sorted({*QUERIES} - {"ratings"}))
def test_every_spreadsheet_has_its_boards_figures(records, worker, board):
    records.solos("ann", 61, 62, 63, 64, 65, par=80)
    deal = records.win("ann").deal.number
    skill = {"mu": 30, "sigma": 3, "rating": 1700, "attempts": 12, "solved": 9}
    PuzzleRating.objects.create(player=records.player("ann"), **skill)
    runs = {"current": 2, "current_at": server_time.now(), "best": 5, "best_at": server_time.now()}
    Ladder.objects.create(player=records.player("ann"), rules_key="medium", **runs)
    worker.call("analysis.sweep_seasons")
    query = {"deal": deal} if board == "deal" else {}
    (row,), (line,) = records.board(board, **query)["results"], sheet(records, board, **query)
    row |= {f"run_{name}": value for name, value in row.pop("run", {}).items()}
    lists = {name: " ".join(map(str, row[name])) for name in row if isinstance(row[name], list)}
    assert line == {name: str(value) for name, value in row.items()} | lists
