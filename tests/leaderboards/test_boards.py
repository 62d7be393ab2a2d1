from datetime import UTC, datetime, timedelta
from itertools import product
from operator import itemgetter
from random import Random

import pytest

from game.races.models import Rating
from tests.support.players import error_of


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("stars", ["starred", "slower", "quick", "short"]),
        ("time", ["quick", "starred", "slower", "short"]),
        ("moves", ["short", "slower", "starred", "quick"]),
    ],
)
@pytest.mark.parametrize("kind", ["daily", "global"])
def test_orders(records, kind, order, expected):
    records.win("short", stars=1, time_ms=300_000, moves=70)
    records.win("slower", stars=3, time_ms=200_000, moves=80)
    records.win("quick", stars=2, time_ms=50_000, moves=99)
    records.win("starred", stars=3, time_ms=100_000, moves=90)
    assert records.names(kind, order=order) == expected


def test_a_daily_tie_goes_to_fewer_moves_and_then_the_earlier_finish(records):
    records.player("second")
    for name, moves in (("first", 90), ("second", 90), ("frugal", 89)):
        records.win(name, moves=moves)
    assert records.names("daily") == ["frugal", "first", "second"]


@pytest.mark.parametrize("kind", ["daily", "global"])
def test_five_milliseconds_decide(records, kind):
    records.win("later", time_ms=61_009)
    records.win("sooner", time_ms=61_004)
    rows = records.board(kind, order="time")["results"]
    assert [(row["username"], row["time_ms"]) for row in rows] == [
        ("sooner", 61_004),
        ("later", 61_009),
    ]


@pytest.mark.parametrize("order", ["stars", "time", "moves"])
def test_repeating_an_equal_result_never_costs_a_place(records, order):
    first = records.win("holder", mode="solo")
    records.win("equal", mode="solo")
    records.win("holder", mode="solo")
    top = records.board("global", order=order)["results"][0]
    assert (top["username"], top["game"], top["wins"]) == ("holder", first.pk, 2)


def test_a_global_row_adds_up_stars_and_keeps_each_best(records):
    fast = records.win("ann", stars=2, time_ms=60_000, moves=120, mode="solo")
    short = records.win("ann", stars=3, time_ms=90_000, moves=80)
    for order, game, run in (("time", fast, (2, 60_000, 120)), ("moves", short, (3, 90_000, 80))):
        (row,) = records.board("global", order=order)["results"]
        assert itemgetter("stars", "time_ms", "moves", "wins")(row) == (5, 60_000, 80, 2)
        assert (row["game"], row["player"]) == (game.pk, game.player.public_id)
        assert itemgetter("stars", "time_ms", "moves")(row["run"]) == run
        assert row["run"]["assisted"] == (game is fast)
        assert row["run"]["finished_at"] == game.active_at.isoformat()


def test_filters(records):
    records.win("two", stars=2)
    records.win("solo", mode="solo")
    records.win("hard", rules="hard")
    records.win("eight", rules="eight-off", mode="solo")
    records.win("practice", mode="practice")
    assert records.names("global") == ["solo", "two"]
    assert records.names("global", stars=2) == records.names("daily", stars=2) == ["two"]
    assert records.names("daily", stars=3) == []
    assert records.names("global", mode="solo") == ["solo"]
    assert records.names("global", mode="solo", stars=2) == []
    assert records.names("global", variant="eight-off") == ["eight"]
    assert records.names("global", variant="threecell") == ["hard"]
    assert records.names("daily", difficulty="normal") == ["two"]


def test_periods_are_calendar_ones_and_weeks_begin_on_monday(records, clock):
    for name, days_ago in (("tuesday", 0), ("monday", 1), ("sunday", 2), ("february", 9)):
        records.win(name, days_ago=days_ago, time_ms=60_000 + days_ago)
    everyone = ["tuesday", "monday", "sunday", "february"]
    for size, period in enumerate(("day", "week", "month", "all"), start=1):
        assert records.names("global", period=period) == everyone[:size]
    clock.move_to(datetime(2027, 3, 10, tzinfo=UTC))
    assert records.names("global", period="day") == []


def test_a_paused_win_earns_stars_but_no_time(records):
    records.win("paused", mode="solo", was_paused=True)
    assert records.board("global")["results"][0]["time_ms"] is None
    assert records.board("global", "paused", order="time") == {
        "results": [],
        "next": None,
        "previous": None,
        "total": 0,
        "me": None,
    }


def test_a_deals_board_takes_practice_and_submissions(records):
    records.win("played", mode="practice", deal=617, moves=90)
    records.win("sent", mode="practice", deal=617, moves=85, time_ms=None, origin="submitted")
    records.win("elsewhere", mode="practice", deal=618)
    assert records.names("deal", deal=617) == ["played", "sent"]


def test_yesterdays_board_stays_and_a_player_far_down_sees_their_rank(records, clock):
    for place in range(1, 61):
        records.win(f"p{place}", time_ms=60_000 + place)
    clock.shift(timedelta(days=1))
    assert records.names("daily") == []
    board = records.board("daily", "p58", date="2027-03-09")
    assert [row["rank"] for row in board["results"]] == list(range(1, 51))
    assert (board["me"]["rank"], board["me"]["username"]) == (58, "p58")


def test_pages_and_own_rows_agree_on_every_board_despite_ties(records):
    random = Random(5)
    for number in range(9):
        player = records.player(f"p{number}")
        for days_ago in range(random.randint(1, 2)):
            figures = random.randint(2, 3), random.choice((60_000, 61_000)), random.randint(80, 81)
            records.win(player.username, *figures, days_ago=days_ago)
        rate(player, random.choice((1500, 1600)))
    boards = [(kind, order) for kind in ("daily", "global") for order in ("stars", "time", "moves")]
    for kind, order in [*boards, ("streaks", "current"), ("streaks", "best"), ("ratings", "")]:
        query = {"order": order} if order else {}
        page = records.board(kind, **query, limit=2)
        rows = page["results"]
        while page["next"]:
            page = records.get(page["next"]).json()
            rows += page["results"]
        assert rows == records.board(kind, **query)["results"]
        backwards = page["results"]
        while page["previous"]:
            page = records.get(page["previous"]).json()
            backwards = page["results"] + backwards
        assert backwards == rows
        assert [row["rank"] for row in rows] == list(range(1, 10))
        for row in rows:
            me = records.board(kind, row["username"], **query, limit=1)["me"]
            assert me | {"run": None} == row | {"run": None}


def rate(player, rating, provisional=False, rules="medium"):
    Rating.objects.create(
        player=player, rules_key=rules, rating=rating, provisional=provisional, mu=25, sigma=3
    )


def test_ratings_leave_out_the_provisional_the_banned_and_bots(records):
    rate(records.player("lower"), 1400)
    rate(records.player("higher"), 1700)
    rate(records.player("hard"), 1800, rules="hard")
    rate(records.player("new"), 1900, provisional=True)
    rate(records.player("banned", is_active=False), 1900)
    rate(records.player("bot", is_bot=True), 2000)
    assert records.names("ratings") == ["higher", "lower"]
    assert records.board("ratings", "lower")["me"]["rank"] == 2
    assert records.board("ratings", "new")["me"] is None
    assert records.names("ratings", bots=True) == ["bot"]


@pytest.mark.parametrize("kind", ["daily", "global", "deal", "streaks"])
def test_bots_rank_apart(records, kind):
    records.player("bot", is_bot=True)
    records.win("bot", time_ms=50, moves=70)
    deal = records.win("person").deal.number
    query = {"deal": deal} if kind == "deal" else {}
    assert records.names(kind, **query) == ["person"]
    assert records.names(kind, **query, bots="true") == ["bot"]
    assert records.board(kind, "person", **query)["me"]["rank"] == 1


@pytest.mark.parametrize(
    ("kind", "query", "code"),
    [
        ("daily", {"variant": "eight-off"}, "no_daily"),
        ("ratings", {"variant": "eight-off"}, "unrated"),
        ("daily", {"date": "9 March"}, "invalid"),
        ("global", {"stars": 4}, "invalid"),
        ("global", {"limit": 201}, "invalid"),
        ("streaks", {"order": "stars"}, "invalid"),
        ("global", {"cursor": "made-up"}, "bad_cursor"),
        ("global", {"period": "all", "date": "2027-03-01"}, "invalid"),
        ("season", {"month": "2027-3-1"}, "invalid"),
        ("season", {"variant": "eight-off"}, "no_daily"),
        ("deal", {"deal": 0}, "deal_out_of_range"),
    ],
)
def test_bad_queries_are_explained(records, kind, query, code):
    assert error_of(records.get(f"/leaderboards/{kind}", **query)) == (400, code)


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_the_ends_of_the_calendar_are_empty_boards(records, day):
    assert records.names("daily", date=day) == []
    for kind, period in product(("global", "averages"), ("day", "week", "month")):
        assert records.names(kind, period=period, date=day) == []
