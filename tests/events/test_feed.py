"""Which events there are, and what they tell."""

import time
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.managing import declare_bot, delete_player, set_banned
from accounts.models import User
from events.models import Event, EventType
from events.storing import publish
from events.wins import publish_wins
from game.play.models import Game
from game.play.terms import ON_GLOBAL_BOARDS, TERMS
from game.play.verification.judging import verify_games
from game.play.verification.rulings import clear_win, remove_win
from leaderboards.models import Result
from tests.api.helpers import departures
from tests.leaderboards.records import Records
from tests.races.racing import ok, open_room, race_in, sign_in, sign_up
from tests.support.effort import effort_of
from tests.support.players import error_of
from tests.support.threads import at_once
from tests.support.winning import winning_steps


class Follower:
    """A client that keeps its place."""

    def __init__(self, caller):
        self.caller, self.last_id = caller, 0

    def events(self, **query):
        response = self.caller.get("/events", **query)
        assert departures("GET", "/events", response) == []
        return ok(response)["results"]

    def news(self):
        page = ok(self.caller.get("/events", after=self.last_id))
        self.last_id = page["last_id"]
        return [(each.get("figure", each["type"]), each.get("game")) for each in page["results"]]


@pytest.fixture
def feed(nobody):
    return Follower(nobody)


def told(game, *kinds):
    return [(kind, game["id"]) for kind in kinds]


def user(player):
    return User.objects.get(username=player.username)


def stored(game):
    return Game.objects.get(pk=game["id"])


def finish(player, game):
    """It is left for a worker to verify."""
    ok(player.act(game, *winning_steps(game)))


def test_a_win_is_told_with_its_figures_and_without_its_deal(player, feed, clock):
    won = player.win(player.start("daily"))
    first, *others = feed.events()
    same = ("player", "username", "mode", "origin", "day", "race", "stars", "time_ms", "moves")
    assert first == {
        "id": 1,
        "type": "win",
        "at": "2027-03-09T12:02:00+00:00",
        "game": won["id"],
        "bot": False,
        "rules": "medium",
        **{field: won[field] for field in same},
    }
    assert [event["id"] for event in others] == [2, 3, 4]
    assert Follower(player).events() == [first, *others]


def test_only_a_better_ranked_win_by_a_person_leads_or_is_a_record(new_player, feed):
    def news_of(seconds, undos=0, bot=False):
        player = sign_up(new_player())
        if bot:
            declare_bot(user(player))
        player.win(player.start("daily"), seconds=seconds, undos=undos)
        return [kind for kind, _ in feed.news()]

    assert news_of(100) == ["win", "leader", "time_ms", "moves"]
    assert news_of(100) == ["win"]
    assert news_of(90, undos=1) == ["win", "time_ms"]
    assert news_of(95) == ["win", "leader"]
    assert news_of(50, bot=True) == ["win"]


@pytest.mark.parametrize("terms", [key for key in TERMS if key not in ON_GLOBAL_BOARDS])
def test_a_better_win_that_holds_no_record_does_not_hide_one(terms, player, feed):
    Records().win("quick", mode=terms, time_ms=20_000, moves=10)
    won = player.win(player.start("solo"), seconds=100)
    assert feed.news() == told(won, "win", "time_ms", "moves")


@pytest.mark.sqlite
def test_an_ordinary_wins_events_cost_no_more_for_the_wins_before_it(worker, clock):
    records = Records()

    def effort_after(rivals):
        for rival in rivals:
            records.win(f"rival{rival}", time_ms=100_000 + rival)
        slow = records.win(f"slow{rivals}", time_ms=200_000)
        with transaction.atomic():
            return effort_of(lambda: publish_wins([slow]))

    effort_after(range(5))
    assert effort_after(range(5, 10)) * 1.3 > effort_after(range(10, 60))


def test_practice_is_only_a_win_and_a_loss_or_a_watched_game_is_nothing(player, feed, worker):
    won = player.win(player.start(deal=1))
    player.act(player.start("solo"), "t1-c1", "resign")
    player.post("/imports", replay=ok(player.get(f"/games/{won['id']}/replay")))
    worker.run("results.")
    assert feed.news() == told(won, "win")


def test_wins_verified_together_each_get_their_record_and_only_once(player, rival, feed, clock):
    games = []
    for racer, seconds in ((player, 100), (rival, 90)):
        games.append(racer.start("daily"))
        clock.shift(timedelta(seconds=seconds))
        finish(racer, games[-1])
    for _ in range(2):
        verify_games([game["id"] for game in games])
    slow, fast = (game["id"] for game in games)
    assert feed.news() == [
        *[("win", slow), ("win", fast), ("leader", fast)],
        *[("time_ms", slow), ("time_ms", fast), ("moves", slow)],
    ]


def test_a_flagged_win_is_news_once_it_is_cleared(player, feed):
    held = player.win(player.start("daily"), seconds=1)
    assert feed.news() == []
    clear_win(stored(held))
    assert feed.news() == told(held, "win", "leader", "time_ms", "moves")
    remove_win(stored(held))
    assert feed.events() == []
    clear_win(stored(held))
    assert (feed.news(), len(feed.events())) == ([], 4)


def test_clearing_a_win_that_was_never_held_is_no_news(player, feed, worker, clock):
    won = player.win(player.start("solo"))
    clock.shift(timedelta(days=31))
    worker.call("analysis.purge_events")
    clear_win(stored(won))
    assert feed.events() == []


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda player, game: remove_win(stored(game)), []),
        (lambda player, game: set_banned(user(player), True), []),
        (lambda player, game: delete_player(user(player)), []),
        (lambda player, game: declare_bot(user(player)), ["win"]),
    ],
    ids=["removed", "banned", "deleted", "bot"],
)
def test_the_lead_passes_on_from_a_win_that_leaves_the_board(
    player, rival, feed, worker, change, left
):
    second = rival.win(rival.start("daily"))
    first = sign_up(player).win(player.start("daily"), seconds=60)
    feed.news()
    change(player, first)
    assert [event["type"] for event in feed.events() if event["game"] == first["id"]] == left
    for expected in (told(second, "leader"), []):
        worker.call("results.sweep_dailies")
        assert feed.news() == expected


def test_events_follow_a_new_name_and_a_merge_even_before_its_games_do(
    player, rival, feed, monkeypatch
):
    def names():
        return [(event["player"], event["username"]) for event in feed.events()]

    player.win(player.start("solo"))
    account = ok(sign_up(rival).get("/me"))["player"]
    with monkeypatch.context() as patched:
        patched.setattr("accounts.backlog.STEPS_PER_TURN", 0)
        sign_in(player, rival)
    assert Game.objects.get().player.is_guest
    assert names() == [(account, rival.username)] * 3
    player.worker.run("results.")
    ok(rival.post("/account/name", username="Bea"))
    assert names() == [(account, "Bea")] * 3


def test_a_second_attempt_that_a_merge_makes_practice_leads_nothing(player, rival, feed):
    sign_up(rival).win(rival.start("daily"))
    second = player.win(player.start("daily"), seconds=60)
    sign_in(player, rival)
    [left] = [event for event in feed.events() if event["game"] == second["id"]]
    assert (left["type"], left["mode"], left["race"]) == ("win", "practice", None)


def test_nothing_is_missed_while_results_are_counted_again(player, feed):
    won = player.win(player.start("solo"))
    Result.objects.all().delete()
    assert feed.news() == told(won, "win", "time_ms", "moves")


def test_an_unlisted_room_gives_only_the_records_that_the_boards_show(player, rival, feed):
    games = race_in(open_room(player, rival), player, rival)
    player.win(games[0]), rival.win(games[1])
    assert [(event["type"], event["race"]) for event in feed.events()] == [("record", None)] * 2


def test_a_daily_closes_once_when_its_last_win_is_verified(player, rival, feed, worker, clock):
    def closes():
        worker.call("results.sweep_dailies")
        return {event["rules"]: event["winner"] for event in feed.events(type="daily_closed")}

    ok(player.get("/daily"))
    beaten = rival.win(rival.start("daily"), undos=1)
    last = player.start("daily")
    clock.shift(timedelta(hours=12, minutes=57))
    finish(player, last)
    assert closes() == {}
    clock.shift(timedelta(minutes=1))
    assert closes() == {"easy": None, "hard": None}
    worker.run("results.")
    assert closes()["medium"]["game"] == last["id"]
    remove_win(stored(last))
    assert closes()["medium"]["game"] == beaten["id"]
    assert len(feed.events(type="daily_closed")) == 3

    clock.shift(timedelta(days=30, seconds=1))
    worker.call("analysis.purge_events")
    assert closes() == {}


def test_pages_resume_with_no_gap_and_no_repeat(player, nobody):
    wins = [player.win(player.start(deal=1))["id"] for _ in range(2)]
    removed = player.win(player.start("solo"))
    wins += [player.win(player.start(deal=1))["id"] for _ in range(3)]
    remove_win(stored(removed))
    page, pages = {"next": "/api/v1/events?limit=2&type=win&type=record"}, []
    while page["next"]:
        page = ok(nobody.http.get(page["next"]))
        pages.append([event["game"] for event in page["results"]])
    assert pages == [wins[:2], wins[2:4], wins[4:]]
    caught_up = {"results": [], "next": None, "last_id": 8, "latest_id": 8}
    assert (
        ok(nobody.get("/events", after=8)) == ok(nobody.get("/events", type="leader")) == caught_up
    )


def test_a_client_is_told_when_it_cannot_resume(player, nobody, worker, clock):
    def ids(after):
        return [event["id"] for event in ok(nobody.get("/events", after=after))["results"]]

    def purge_after(**wait):
        clock.shift(timedelta(**wait))
        worker.call("analysis.purge_events")

    for _ in range(3):
        player.win(player.start(deal=1), seconds=60)
    purge_after(days=30)
    assert ids(0) == ids(2) == [3]
    assert error_of(nobody.get("/events", after=1)) == (410, "too_far_behind")
    for after in (4, 10**30):
        assert error_of(nobody.get("/events", after=after)) == (409, "unknown_event")
    assert error_of(nobody.get("/events", after=-1)) == (400, "invalid")
    purge_after(days=1)
    assert ids(0) == ids(3) == []
    player.win(player.start(deal=1))
    assert ids(3) == [4]


def test_ids_appear_in_order_however_writers_overlap(player):
    """It means most on PostgreSQL, where transactions do overlap."""
    game_id, rounds, writers = player.start(deal=1)["id"], 15, 3

    def write():
        for _ in range(rounds):
            with transaction.atomic():
                publish(lambda: [Event(type=EventType.WIN, game_id=game_id)])

    def read():
        seen, deadline = [0], time.monotonic() + 60
        while seen[-1] < rounds * writers and time.monotonic() < deadline:
            later = Event.objects.filter(pk__gt=seen[-1]).order_by("pk")
            seen += later.values_list("pk", flat=True)
        return seen

    assert at_once(read, *[write] * writers)[0] == list(range(rounds * writers + 1))
