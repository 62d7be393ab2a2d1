"""Checks a player's wins against their move logs, and the boards against those wins."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import Model, Q

from accounts.backlog import open_backlog, take_step
from accounts.locks import lock_players
from accounts.models import User
from common.batches import in_batches, take_steps
from game.learning.streak.auditing import audit_ladders
from game.play.log.store import read_ledgers
from game.play.models import Game, Status
from game.play.terms import AVERAGED
from game.play.verification.judging import findings_of
from game.races.models import Race
from leaderboards.averages import averages_of
from leaderboards.models import (
    Average,
    BestAverage,
    DailyPoints,
    Result,
    SeasonTally,
    StaleAverage,
    StaleDaily,
    Streak,
    Tally,
)
from leaderboards.recording import results_of
from leaderboards.recounting import begin_recount
from leaderboards.seasons import is_misscored, score_daily, season_tallies
from leaderboards.streaks import streak_of
from leaderboards.tallying import tallied

# By game, the fields that differ from its log, as the log has them.
Corrections = dict[str, dict[str, Any]]


def audit_player(player_id: int, repair: bool) -> list[str]:
    """What differs from the logs. With `repair`, it is then put right."""
    player = User.objects.filter(pk=player_id, fate=None).first()
    if player is None:
        return []
    corrections = dict(_corrections(player))
    differences = [
        *(
            f"game {game_id} differs from its log in {', '.join(fields)}"
            for game_id, fields in corrections.items()
        ),
        *(f"wrong {name}" for name in _wrong_records(player, corrections)),
    ]
    if repair and differences:
        _repair(player_id, corrections)
    differences += [f"wrong {key} win streak" for key in audit_ladders(player, repair)]
    return [f"{player.username}: {difference}" for difference in differences]


def audit_daily(race: Race, repair: bool) -> bool:
    """Whether its season's points differ from its results. With `repair`, they are put right."""
    stale = StaleDaily.objects.filter(race_id=race.pk)
    # Asked on both sides, since a win or the sweeper may come in between.
    is_wrong = not stale.exists() and is_misscored(race) and not stale.exists()
    if repair:
        score_daily(race)
    return is_wrong


def _corrections(player: User) -> Iterator[tuple[str, dict[str, Any]]]:
    wins = player.games.filter(status=Status.WON)
    for batch in in_batches(wins, ("started_at", "pk")):
        won = Game.objects.filter(pk__in=[game.pk for game in batch], status=Status.WON)
        for ledger in read_ledgers(won):
            game, findings = ledger.game, findings_of(ledger)
            if wrong := {key: got for key, got in findings.items() if getattr(game, key) != got}:
                yield game.pk, wrong


def _wrong_records(player: User, corrections: Corrections) -> list[str]:
    """It takes no lock, so a difference counts only if nothing changed while it was found."""
    earlier = None
    while True:
        player = User.objects.filter(pk=player.pk).first() or player
        compared = _compared(player, corrections)
        wrong = [name for name, (stored, derived) in compared.items() if stored != derived]
        if not wrong or compared == earlier:
            return wrong
        earlier = compared


def _compared(player: User, corrections: Corrections) -> dict[str, tuple[set[str], set[str]]]:
    """Each kind of record as it is stored, and as the wins have it."""
    counted = player.games.filter(Q(status=Status.WON) | Q(terms_key__in=AVERAGED))
    games = list(counted.select_related("deal"))
    for game in games:
        vars(game).update(corrections.get(game.pk, {}))
    results = results_of(games)
    points = DailyPoints.objects.filter(player=player).values_list("player", "board", "points")
    derived: dict[str, tuple[type[Model], Iterable[Model]]] = {
        "results": (Result, results),
        "tallies": (Tally, tallied(results, Tally.objects.none())),
        "streak": (Streak, filter(None, [streak_of(results)])),
        "seasons": (SeasonTally, season_tallies(points)),
    }
    # The sweeper has yet to come to some.
    if not StaleAverage.objects.filter(game__player=player).exists():
        averages, bests = averages_of(player, games)
        derived |= {"averages": (Average, averages), "best averages": (BestAverage, bests)}
    return {
        name: (_contents(model._default_manager.filter(player=player)), _contents(rows))
        for name, (model, rows) in derived.items()
    }


def _contents(rows: Iterable[Model]) -> set[str]:
    return {
        repr([field.value_from_object(row) for field in row._meta.fields if field.name != "id"])
        for row in rows
    }


def _repair(player_id: int, corrections: Corrections) -> None:
    with transaction.atomic():
        player = lock_players([player_id]).get(player_id)
        if player is None or player.fate:
            return
        for game_id, fields in corrections.items():
            player.games.filter(pk=game_id, status=Status.WON).update(**fields)
        begin_recount(player)
        open_backlog(player)
    take_steps(lambda: take_step(player_id))
