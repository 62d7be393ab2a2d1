"""Ghosts: recorded wins of the same deal that go along beside a game. Failing those, a pacer."""

import random
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, TypedDict

from django.db.models import QuerySet

from accounts.models import User
from game.engine.rules import Rules
from game.play.fair_play import LEAST_WIN_MS
from game.play.guard import guard_on, guard_on_game
from game.play.ledger import Entry, Ledger
from game.play.models import Deal, Game, Mode, Status
from game.play.refusals import RefusalError
from game.play.starting import (
    Order,
    Started,
    already_started,
    start_drawn_practice,
    start_practice,
)
from game.races.crowds import CROWD, kept_for_a_crowd
from game.races.dailies import dailies_of, start_daily, utc_day
from game.races.models import Ghost
from game.races.tracks import Track, paced_solution, track_of

MOST_CHOSEN = 3
# A ghost race's deal is one of this many, the latest to have been won.
_RECENT_DEALS = 30


class GhostJson(TypedDict):
    """`best` is the player's own. `game` is null for the pacer, and until the game is over."""

    kind: Literal["run", "best", "pacer"]
    username: str | None
    game: str | None
    time_ms: int
    stars: int | None
    track: Track


class GhostsJson(TypedDict):
    cards: int
    ghosts: list[GhostJson]


class _Run(NamedTuple):
    time_ms: int
    id: str
    player_id: int
    active_at: datetime


def recorded_runs() -> QuerySet[Game]:
    """Wins that this server timed, by people in good standing, at a pace that a person can keep."""
    return Game.objects.filter(
        status=Status.WON,
        flag_reason="",
        time_ms__gte=LEAST_WIN_MS,
        player__is_active=True,
        player__is_bot=False,
    ).select_related("player", "deal")


def run_to_beat(game_id: str) -> Game:
    if run := recorded_runs().filter(pk=game_id).first():
        return run
    raise RefusalError("no_such_run", "There is no recorded win to race at that link.", status=404)


def is_todays_daily(deal: Deal, now: datetime) -> bool:
    return dailies_of(utc_day(now)).filter(deal=deal).exists()


def start_challenge(order: Order, game_id: str) -> Started:
    """Races one run: as the player's attempt if it is of today's daily, else as practice."""
    run = run_to_beat(game_id)
    attempts = order.player.games.filter(deal=run.deal, mode=Mode.DAILY)
    if is_todays_daily(run.deal, order.now) and not attempts.exclude(status=Status.PLAYING):
        started = start_daily(order, run.deal.rules)
    else:
        started = start_practice(order, run.deal)
    if started.game.deal_id == run.deal_id and started.game.ghosts.count() < MOST_CHOSEN:
        Ghost.objects.get_or_create(game=started.game, run=run)
    return started


def start_ghost_race(order: Order, rules: Rules) -> Started:
    """Practice on a deal that others have won and the player has not seen, or on a fresh one."""
    if earlier := already_started(order):
        return earlier
    deal = _haunted_deal(order, rules)
    started = start_practice(order, deal) if deal else start_drawn_practice(order, rules)
    if started.created:
        runs: Sequence[Game | None] = _field(started.game) or [None]
        Ghost.objects.bulk_create(Ghost(game=started.game, run=run) for run in runs)
    return started


def ghosts_json(ledger: Ledger, viewer: User | None, now: datetime) -> GhostsJson:
    game = ledger.game
    chosen = list(game.ghosts.values_list("run", flat=True))
    runs = list(recorded_runs().filter(pk__in=chosen))
    if game.mode == Mode.DAILY and not game.on_signal:
        runs += _field(game)
    if game.mode == Mode.PRACTICE:
        runs += _earlier_runs(game).filter(player=game.player_id).order_by("time_ms")[:1]

    linked = not ledger.is_open and guard_on_game(ledger, viewer, now) is None
    ghosts = [_run_json(run, game, linked) for run in dict.fromkeys(runs)]
    wants_pacer = None in chosen or (game.mode == Mode.DAILY and not game.on_signal and not runs)
    if wants_pacer and game.deal.solution:
        ghosts.append(_pacer_json(game.deal))
    return {
        "cards": game.deal.rules.pack_size,
        "ghosts": sorted(ghosts, key=lambda ghost: ghost["time_ms"]),
    }


def _haunted_deal(order: Order, rules: Rules) -> Deal | None:
    runs = recorded_runs().filter(deal__rules_key=rules.key, deal__number__isnull=False)
    unseen = runs.exclude(deal__in=order.player.games.values("deal"))
    open_to_all = unseen.exclude(deal__guarded_until__gt=order.now)
    latest = open_to_all.order_by("-deal").values_list("deal", flat=True).distinct()
    deals = list(Deal.objects.filter(pk__in=list(latest[:_RECENT_DEALS])))
    random.shuffle(deals)
    return next((deal for deal in deals if not guard_on(deal, order.player, order.now)), None)


def _earlier_runs(game: Game) -> QuerySet[Game]:
    """Those that were over when the game began, so that a reload brings the same ghosts."""
    return recorded_runs().filter(deal=game.deal_id, active_at__lte=game.started_at)


def _field(game: Game) -> list[Game]:
    """Other players' runs, spread out: the fastest, the middling, and a slow one."""
    runs = [
        run
        for run in _first_runs(game.deal_id, daily_only=game.mode == Mode.DAILY)
        if run.active_at <= game.started_at and run.player_id != game.player_id
    ]
    count = len(runs)
    places = sorted({0, count // 2, count * 5 // 6}) if runs else []
    by_player = {runs[place].player_id: runs[place].id for place in reversed(places)}
    return list(recorded_runs().filter(pk__in=by_player.values()))


def _first_runs(deal_id: int, daily_only: bool) -> list[_Run]:
    """A deal's first few hundred, fastest first. Sorting all for each newcomer would not scale."""

    def read() -> list[_Run]:
        runs = recorded_runs().filter(deal=deal_id).order_by("active_at", "pk")
        if daily_only:
            runs = runs.filter(mode=Mode.DAILY)
        return sorted(map(_Run._make, runs.values_list(*_Run._fields)[:CROWD]))

    return kept_for_a_crowd(f"runs/{deal_id}/{daily_only}", read, len)


def _run_json(run: Game, beside: Game, linked: bool) -> GhostJson:
    entries = map(Entry._make, run.log.order_by("seq").values_list(*Entry._fields))
    return {
        "kind": "best" if run.player_id == beside.player_id else "run",
        "username": run.player.username,
        "game": run.pk if linked else None,
        "time_ms": run.time_ms or 0,
        "stars": run.stars,
        "track": track_of(run.deal, entries),
    }


def _pacer_json(deal: Deal) -> GhostJson:
    track = track_of(deal, paced_solution(deal))
    return {
        "kind": "pacer",
        "username": None,
        "game": None,
        "time_ms": track[-1][0],
        "stars": None,
        "track": track,
    }
