"""Checks a player's wins against their move logs, and the boards against those wins."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Model

from accounts.models import User
from game.play.log.store import read_ledger
from game.play.models import Game, Status
from game.play.verification.judging import findings_of
from leaderboards.models import Streak
from leaderboards.recording import rebuild_player, records_of, still_shown


@transaction.atomic
def audit_player(player_id: int, repair: bool) -> list[str]:
    """What differs from the logs. With `repair`, it is then put right."""
    player = User.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        return []
    differences, wins = [], []
    for game_id in player.games.filter(status=Status.WON).values_list("pk", flat=True):
        ledger = read_ledger(game_id)
        game, findings = ledger.game, findings_of(ledger)
        if wrong := [field for field, value in findings.items() if getattr(game, field) != value]:
            differences.append(f"game {game_id} differs from its log in {', '.join(wrong)}")
            if repair:
                Game.objects.filter(pk=game_id).update(**findings)
        vars(game).update(findings)
        if game.status == Status.WON:
            wins.append(game)

    expected = records_of(player, wins)
    for name, stored, derived in (
        ("results", player.results.all(), expected.results),
        ("tallies", still_shown(player.tallies.all()), expected.tallies),
        ("streak", Streak.objects.filter(player=player), expected.streaks),
    ):
        if _contents(stored) != _contents(derived):
            differences.append(f"wrong {name}")
    if repair and differences:
        rebuild_player(player_id)
    return [f"{player.username}: {difference}" for difference in differences]


def _contents(rows: Iterable[Model]) -> set[tuple[Any, ...]]:
    return {
        tuple(field.value_from_object(row) for field in row._meta.fields if field.name != "id")
        for row in rows
    }
