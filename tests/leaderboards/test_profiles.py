from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.play.models import Status
from tests.support.players import error_of


def test_a_profile_counts_finished_ranked_games(records):
    fast = records.win("Ann", stars=2, time_ms=60_000, moves=120, mode="solo")
    short = records.win("Ann", stars=3, time_ms=90_000, moves=80)
    for _ in range(2):
        records.game("Ann", Status.LOST, mode="solo")
    records.game("Ann", Status.PLAYING, mode="solo")
    records.game("Ann", Status.LOST, mode="practice")
    records.win("Ann", mode="practice", time_ms=20_000)
    records.win("Ann", mode="solo", time_ms=20, flag_reason="Too fast.")
    records.win("Ann", mode="solo", rules="eight-off", stars=1, was_paused=True)

    profile = records.get("/players/ann").json()
    easy, medium, hard, variant = profile["records"]
    assert (profile["username"], profile["stars"]) == ("Ann", 6)
    assert medium == {
        "rules": "medium",
        "played": 4,
        "won": 2,
        "win_rate": 0.5,
        "stars": 5,
        "best_time_ms": {"value": 60_000, "game": fast.pk},
        "best_average_ms": None,
        "fewest_moves": {"value": 80, "game": short.pk},
        "rating": None,
    }
    assert (easy["played"], hard["win_rate"]) == (0, None)
    assert (variant["rules"], variant["won"], variant["best_time_ms"]) == ("eight-off", 1, None)


def test_a_bots_profile_has_its_results(records):
    records.player("bot", is_bot=True)
    records.win("bot")
    profile = records.get("/players/bot").json()
    assert (profile["bot"], profile["stars"]) == (True, 3)


def test_the_unknown_and_the_banned_have_no_profile(records):
    records.player("banned", is_active=False)
    for path in ("nobody", "banned", "banned/games", "banned/progress"):
        assert error_of(records.get(f"/players/{path}")) == (404, "not_found")


def test_progress_is_the_latest_timed_ranked_wins_oldest_first(records, monkeypatch):
    monkeypatch.setattr("leaderboards.progress.CHART_POINTS", 2)
    for time_ms in (90_000, 70_000, 80_000):
        records.win("ann", mode="solo", time_ms=time_ms)
    records.win("ann", mode="solo", was_paused=True)
    records.win("ann", mode="practice")
    records.win("ann", rules="hard")
    progress = records.get("/players/ann/progress").json()
    assert [point["value"] for point in progress["times_ms"]] == [70_000, 80_000]


def test_history_is_paged_and_only_its_owner_sees_open_games(records):
    won = [records.win("ann", days_ago=days_ago).pk for days_ago in (1, 2, 3)]
    playing = records.game("ann", Status.PLAYING, mode="solo")
    first = records.get("/players/ann/games", limit=2).json()
    rest = records.get(first["next"]).json()
    assert [row["id"] for row in first["results"] + rest["results"]] == won
    assert records.get("/players/ann/games", "ann").json()["results"][0]["id"] == playing.pk


def test_history_keeps_a_dailys_number_from_those_who_have_not_won_it(player, rival, clock):
    number = player.win(player.start("daily"))["deal"]
    practice = player.start("practice", deal=number)
    player.act(practice, "t1-c1", "resign")

    def deals_seen_by(viewer):
        rows = viewer.get(f"/players/{player.username}/games").json()["results"]
        page = viewer.http.get(f"/players/{player.username}").text
        return [row["deal"] for row in rows], f"Deal {number}" in page

    assert deals_seen_by(rival) == ([None, None], False)
    assert deals_seen_by(player)[0] == [number, number]
    clock.shift(timedelta(days=1))
    assert deals_seen_by(rival) == ([number, number], True)


def test_an_export_holds_replays_that_can_be_submitted_again(player, rival):
    won = player.win(player.start("solo"), undos=1)
    player.start("daily")
    rival.post(f"/games/{won['id']}/report", reason="other", comment="Odd.")

    response = player.get("/account/export")
    export = player.export()
    solo, daily = sorted(export["games"], key=lambda game: game["mode"], reverse=True)
    assert response["Content-Disposition"].startswith("attachment")
    assert export["account"]["username"] == player.username
    assert (daily["deal"], export["reports"]) == (None, [])
    assert rival.export()["reports"][0]["comment"] == "Odd."

    again = rival.post("/submissions", deal=solo["deal"], actions=solo["actions"]).json()
    rival.worker.run("results.")
    assert (rival.game(again)["status"], rival.game(again)["stars"]) == ("won", 2)


def test_a_page_of_practice_asks_the_guard_once(records):
    def queries_after(games):
        for _ in range(games):
            records.game("tourist", "lost", mode="practice")
        with CaptureQueriesContext(connection) as made:
            rows = records.get("/players/tourist/games").json()["results"]
        assert all(row["deal"] and not row["guarded"] for row in rows)
        return len(rows), len(made)

    _, for_one = queries_after(1)
    assert queries_after(9) == (10, for_one)
