"""The queue for quick races. Those who wait drive the pairing, each time that they ask for news."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Literal, TypedDict

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.locks import lock_player, lock_players
from accounts.models import User
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.live import bulletin
from game.live.wakeups import announce
from game.play.deals.supply import after_drawing, take_proven_deal
from game.play.log.clock import ms_between
from game.play.models import Game, Status
from game.play.terms import QUICK
from game.races.core.running import launch
from game.races.models import Kind, Race, Ticket
from game.races.quick.pairing import fields
from game.races.ratings.skill import rating_of

QUEUE_TOPIC = "quick-race"
# A player who has not been heard from for this long is not paired, and in the end is forgotten.
WAITING_WITHIN = timedelta(seconds=5)
TICKET_LIFETIME = timedelta(minutes=1)

_HEARTBEAT = timedelta(seconds=1)


class QueueJson(TypedDict):
    """`game` and `race` are set once matched, and until that game ends."""

    state: Literal["idle", "waiting", "matched"]
    difficulty: str | None
    waited_ms: int
    others_waiting: int
    offer_ghosts: bool
    game: str | None
    race: str | None


IDLE: QueueJson = {
    "state": "idle",
    "difficulty": None,
    "waited_ms": 0,
    "others_waiting": 0,
    "offer_ghosts": False,
    "game": None,
    "race": None,
}


@transaction.atomic
def join_queue(player: User, now: datetime, rules: Rules) -> None:
    """Harmless to repeat. A player who is still in a quick race is not queued for another."""
    if rules.difficulty is None:
        raise RefusalError("no_quick_race", "A quick race is easy, medium or hard FreeCell.")
    lock_player(player.pk)
    # A reload takes the same wait up again.
    held = _held(now).filter(player=player, rules_key=rules.key)
    if held.update(seen_at=now) or _open_games([player.pk], now).exists():
        return
    bulletin.require_not_draining()
    rating = rating_of(player, rules.key).rating
    Ticket(player=player, rules_key=rules.key, rating=rating, taken_at=now, seen_at=now).save()
    announce(QUEUE_TOPIC)


@transaction.atomic
def leave_queue(player: User) -> None:
    lock_player(player.pk)
    Ticket.objects.filter(player=player).delete()
    announce(QUEUE_TOPIC)


def adopt_ticket(guest: User, account: User) -> None:
    if ticket := Ticket.objects.filter(player=guest).first():
        ticket.player, ticket.rating = account, rating_of(account, ticket.rules_key).rating
        if not _open_games([account.pk], ticket.seen_at).exists():
            ticket.save()


def stand_aside(player_id: int, now: datetime) -> None:
    """For a socket that has closed. Another tab, or a reconnect, takes the wait up again."""
    Ticket.objects.filter(player=player_id).update(seen_at=now - WAITING_WITHIN)


def current_queue(callers: Collection[int], now: datetime) -> dict[int, QueueJson]:
    """Keeps the callers waiting, pairs whoever can be, and says where each caller stands."""
    theirs = _held(now).filter(player__in=callers)
    for player_id in theirs.filter(seen_at__lte=now - _HEARTBEAT).values_list("pk", flat=True):
        Ticket.objects.filter(pk=player_id).update(seen_at=now)
    for pool in () if bulletin.current.draining else _pools(now):
        for field in fields(pool, now):
            _match(field, now)

    standing = dict.fromkeys(callers, IDLE)
    for pool in _pools(now):
        standing |= {ticket.pk: _waiting_json(ticket, len(pool) - 1, now) for ticket in pool}
    for game in _open_games(callers, now).select_related("deal"):
        standing[game.player_id] = {
            **IDLE,
            "state": "matched",
            "difficulty": game.deal.rules_key,
            "game": game.pk,
            "race": game.race_id,
        }
    return standing


def purge_tickets(now: datetime) -> None:
    Ticket.objects.filter(seen_at__lte=now - TICKET_LIFETIME).delete()


def _held(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(seen_at__gt=now - TICKET_LIFETIME)


def _waiting(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(seen_at__gt=now - WAITING_WITHIN, player__is_active=True)


def _pools(now: datetime) -> list[list[Ticket]]:
    """One for each difficulty, and the same again for bots."""
    pools = defaultdict(list)
    for ticket in _waiting(now).select_related("player"):
        pools[ticket.rules_key, ticket.player.is_bot].append(ticket)
    return list(pools.values())


def _open_games(player_ids: Collection[int], now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(
        player__in=player_ids, status=Status.PLAYING, closes_at__gt=now, terms_key=QUICK.key
    )


def _match(field: list[Ticket], now: datetime) -> None:
    """Of several processes that pick the same player, only one finds every ticket still there."""
    rules_key, player_ids = field[0].rules_key, sorted(ticket.pk for ticket in field)
    deal = take_proven_deal(RULE_SETS[rules_key])
    with transaction.atomic():
        lock_players(player_ids)
        tickets = _waiting(now).filter(player__in=player_ids, rules_key=rules_key)
        if tickets.count() == len(field):
            tickets.delete()
            launch(
                Race(kind=Kind.QUICK, deal=deal),
                [ticket.player for ticket in field],
                after_drawing(now),
            )
            announce(QUEUE_TOPIC)


def _waiting_json(ticket: Ticket, others: int, now: datetime) -> QueueJson:
    return {
        **IDLE,
        "state": "waiting",
        "difficulty": ticket.rules_key,
        "waited_ms": max(0, ms_between(ticket.taken_at, now)),
        "others_waiting": others,
        "offer_ghosts": now - ticket.taken_at >= settings.GHOSTS_AFTER,
    }
