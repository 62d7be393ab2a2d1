"""A player's games, divided so that each part takes only a moment to move, delete or read."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from game.play.log.ledger import MAX_LOG_LENGTH
from game.play.models import Game, Status
from game.play.terms import RANKED

GAMES_PER_STEP = 8


def live_games(player: User, now: datetime) -> QuerySet[Game]:
    """The few that a race, a guard or a deadline still depends on."""
    is_open = Q(status=Status.PLAYING) & (Q(terms_key__in=RANKED) | Q(runs_out_at__isnull=False))
    return player.games.filter(is_open | Q(closes_at__gt=now))


def latest_games(player: User) -> list[str]:
    """The ids of one step's worth."""
    latest = player.games.order_by("-started_at").only("player", "seq")[:GAMES_PER_STEP]
    return [game.pk for game in next(in_steps(latest), [])]


def in_steps(games: Iterable[Game], most_actions: int = MAX_LOG_LENGTH) -> Iterator[list[Game]]:
    """A step has fewer games if their logs are long, but at least one."""
    step: list[Game] = []
    actions = 0
    for game in games:
        if step and (len(step) == GAMES_PER_STEP or actions + game.seq > most_actions):
            yield step
            step, actions = [], 0
        step.append(game)
        actions += game.seq
    if step:
        yield step
