"""What a result says, and what a profile makes of many."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from frontend.programme import best_games
from game.play.models import Status
from game.play.verification.rulings import remove_win
from tests.support.players import error_of
from tests.support.winning import winning_steps


def result(records, game):
    return records.get(f"/games/{game.pk}/result", game.player.username).json()


def test_each_new_best_says_what_it_beat(records):
    seen, games = [], []
    for time_ms, moves in ((90_000, 90), (80_000, 95), (80_000, 89), (85_000, 89), (70_000, 99)):
        games.append(records.win("ann", 3, time_ms, moves, mode="quick"))
        bests = result(records, games[-1])["new_bests"]
        seen.append([best and best["before"] for best in (bests["time_ms"], bests["moves"])])
    assert seen == [[None, None], [90_000, None], [None, 90], [None, None], [80_000, None]]
    assert result(records, games[1])["new_bests"]["time_ms"] == {"value": 80_000, "before": 90_000}


def test_a_loss_that_makes_an_average_is_ranked_at_once(records):
    place = result(records, records.solos("ann", 63, 72, 59, 68, None)[-1])["place"]
    assert (place["board"], place["rank"]) == ("averages", 1)


def test_one_fast_player_does_not_crowd_out_the_games_to_watch(records):
    records.solos("fast", *[20] * 13)
    for name in ("second", "third", "fourth"):
        records.solos(name, 60)
    games = best_games(timezone.now())
    assert [win.player.username for win in games] == ["fast", "second", "third"]


def test_practice_is_measured_against_the_same_deal(records):
    records.win("ann", mode="solo", time_ms=10_000)
    records.win("ann", mode="practice", deal=617, time_ms=90_000)
    again = result(records, records.win("ann", mode="practice", deal=617, time_ms=80_000))
    assert again["new_bests"]["time_ms"] == {"value": 80_000, "before": 90_000}
    assert (again["form"], again["place"]["query"]["deal"]) == (None, "617")


def test_a_solo_has_the_average_and_the_rank_on_the_board_that_it_links_to(records):
    records.solos("rival", *[30] * 5)
    early = result(records, records.solos("ann", 63, 72)[-1])
    assert (early["form"]["wins_needed"], early["place"]["query"]["order"]) == (3, "time")
    records.solos("ann", 59, 68, 70)
    sixth = result(records, records.solos("ann", 61)[0])
    assert sixth["new_bests"]["average_ms"] == {"value": 66_333, "before": 67_000}
    assert (sixth["form"]["best_ms"], sixth["form"]["under_ms"]) == (66_333, 69_998)
    place = sixth["place"]
    assert (place["board"], place["rank"], place["total"]) == ("averages", 2, 2)
    assert records.board("averages", "ann", **place["query"])["me"]["rank"] == 2
    lost = result(records, records.solos("ann", None)[0])
    assert (lost["form"]["average"]["time_ms"], lost["new_bests"]["average_ms"]) == (66_333, None)


def test_a_result_is_its_players_own_and_waits_for_the_end(player, rival):
    game = player.start("daily")
    assert error_of(player.get(f"/games/{game['id']}/result")) == (409, "no_result_yet")
    player.win(game)
    assert error_of(rival.get(f"/games/{game['id']}/result")) == (403, "not_your_game")
    assert player.get(f"/games/{game['id']}/result").json()["place"]["rank"] == 1


def test_the_pace_has_the_splits_of_the_fastest_earlier_win(player):
    def pace(game):
        return player.get(f"/games/{game['id']}/pace").json()

    first = player.start("solo")
    assert pace(first) == {"cards": [13, 26, 39, 52], "own_ms": [], "best_ms": []}
    *steps, last = winning_steps(first)
    player.clock.shift(timedelta(seconds=50))
    player.act(first, *steps)
    player.clock.shift(timedelta(seconds=50))
    player.act(first, last)
    player.worker.run("results.")
    player.win(player.start("solo"), seconds=200)
    splits = pace(player.start("solo"))["best_ms"]
    assert (splits, splits[-1]) == (pace(first)["own_ms"], player.game(first)["time_ms"])
    assert pace(first)["best_ms"] == []


def honours(records, name, part):
    return [tuple(each.values()) for each in records.get(f"/players/{name}/honours").json()[part]]


def test_ranks_come_with_their_share_of_the_board(records):
    for place in range(1, 9):
        records.win(f"p{place}", mode="quick", time_ms=60_000 + place)
    assert honours(records, "p3", "ranks") == [("medium", "time", 3, 8, 38)]


def test_the_first_three_of_a_period_have_trophies_once_it_is_over(records, worker, clock):
    wins = [records.win(f"p{place}", time_ms=60_000 + place) for place in range(1, 5)]
    worker.call("analysis.sweep_seasons")
    clock.move_to(datetime(2027, 3, 10, 0, 59, tzinfo=UTC))
    assert honours(records, "p1", "trophies") == []
    clock.shift(timedelta(minutes=1))
    day = ("medium", "day", "2027-03-09")
    assert honours(records, "p3", "trophies") == [(3, "global", *day), (3, "daily", *day)]
    assert honours(records, "p4", "trophies") == []
    remove_win(wins[0])
    clock.move_to(datetime(2027, 4, 2, tzinfo=UTC))
    worker.call("analysis.sweep_seasons")
    assert honours(records, "p4", "trophies")[:3] == [
        (3, "season", "medium", "month", "2027-03-01"),
        (3, "global", "medium", "month", "2027-03-01"),
        (3, "global", "medium", "week", "2027-03-08"),
    ]


def test_trophies_are_read_a_year_at_a_time(records, client):
    for days_ago in (*range(1, 6), 365, 366):
        records.win("ann", days_ago=days_ago)

    def year(**query):
        found = records.get("/players/ann/honours", **query).json()
        days = [each["date"] for each in found["trophies"] if each["board"] == "daily"]
        return days[-1:], found["until"], found["earlier"]

    assert year() == year(until="9999-12-31") == (["2026-03-09"], "2027-03-08", "2026-03-08")
    assert year(until="2026-03-08") == (["2026-03-08"], "2026-03-08", None)
    assert year(until="0001-01-01") == ([], "0001-01-01", None)
    for path in ("/api/v1/players/ann/honours", "/players/ann"):
        assert client.get(f"{path}?until=soon").status_code == 400

    page, oldest = client.get("/players/ann").text, "date=2026-03-09"
    assert all(f'"?until={day}#trophies"' in page for day in ("2027-03-08", "2026-03-08"))
    assert oldest not in page
    assert oldest in client.get("/players/ann?until=2027-03-08").text


def test_progress_has_each_best_from_when_it_was_set(records):
    records.solos("ann", 90, 95, 80, 80, 85, 70, 99)
    progress = records.get("/players/ann/progress").json()
    assert [point["value"] for point in progress["best_times_ms"]] == [90_000, 80_000, 70_000]
    assert [point["value"] for point in progress["best_averages_ms"]] == [85_000, 81_667]


def test_a_history_can_be_filtered_and_sorted(records):
    slow = records.win("ann", mode="solo", time_ms=90_000, moves=80, days_ago=3)
    lost = records.game("ann", Status.LOST, mode="solo", days_ago=2)
    hard = records.win("ann", rules="hard", time_ms=70_000, moves=99, days_ago=1)
    for query, games in (
        ({}, [hard, lost, slow]),
        ({"order": "oldest"}, [slow, lost, hard]),
        ({"order": "time"}, [hard, slow]),
        ({"order": "moves"}, [slow, hard]),
        ({"variant": "freecell"}, [hard, lost, slow]),
        ({"mode": "solo"}, [lost, slow]),
        ({"status": "won", "difficulty": "medium"}, [slow]),
    ):
        page, found = records.get("/players/ann/games", **query, limit=1).json(), []
        while found.extend(page["results"]) or page["next"]:
            page = records.get(page["next"]).json()
        assert [row["id"] for row in found] == [game.pk for game in games]
