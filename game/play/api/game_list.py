"""`GET /games`: finished games, as pages of rows or as a stream of replays."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from rest_framework import serializers

from accounts.finding import find_player
from accounts.models import User
from common.api.pagination import PageQuery
from common.batches import in_batches
from game.engine.variants import RULE_SETS, find_rules
from game.play.api import fields
from game.play.api.presentation import ReplayJson, Summary, summary_json
from game.play.api.stored_replays import READ_TOGETHER, logs_of, stored_replay_json
from game.play.deals.guarded_lists import ListGuard
from game.play.histories import in_steps
from game.play.log.ledger import Ledger
from game.play.models import PUBLIC_ID_LENGTH, UNTOUCHED, Deal, Game, Origin, Status
from game.play.signals import race_listed
from game.play.terms import Mode, keys_where

NEWEST_FIRST = ("-started_at", "-pk")
_FINISHED = [Status.WON.value, Status.LOST.value, Status.REJECTED.value]


class GameListQuery(PageQuery):
    player = serializers.CharField(default=None, max_length=150, help_text="A name, or an id.")
    race = serializers.SlugField(default=None, max_length=PUBLIC_ID_LENGTH)
    mode = serializers.ChoiceField([mode.value for mode in Mode], default=None)
    difficulty = fields.DifficultyField(default=None)
    variant = fields.VariantField(default=None, help_text="`freecell` is all three difficulties.")
    status = serializers.ChoiceField(_FINISHED, default=None)
    since = serializers.DateTimeField(
        default=None, help_text="Begun then or later. A date means its midnight, in UTC."
    )
    until = serializers.DateTimeField(default=None, help_text="Begun before then.")


class ListedGame(Summary):
    """While it is `guarded` from the caller, `deal` and `grade` are null."""

    guarded: bool


def games_listed(query: dict[str, Any], viewer: User | None, now: datetime) -> QuerySet[Game]:
    """Those that the viewer may know of, among those that a `GameListQuery` asks for."""
    own = Q(player=viewer) if viewer else Q()
    if query["race"]:
        # Whoever may follow an unlisted room's race may list its games.
        [(_, answer)] = race_listed.send(Game, race_id=query["race"], viewer=viewer, now=now)
        games = cast(QuerySet[Game], answer)
    else:
        games = Game.objects.filter(Q(private=False) | own)
    games = games.filter(Q(flag_reason="") | own, _wanted(query), player__is_active=True)
    # A racer can resign during the countdown.
    finished = games.filter(status__in=_FINISHED, started_at__lte=now)
    played = finished.exclude(UNTOUCHED).exclude(origin=Origin.WATCHED)
    return played.select_related("deal", "player")


def _wanted(query: dict[str, Any]) -> Q:
    player, mode = query["player"], query["mode"]
    lookups = {
        "player": player and find_player(player),
        "terms_key__in": mode and keys_where(lambda terms: terms.mode == mode),
        "status": query["status"],
        "started_at__gte": query["since"],
        "started_at__lt": query["until"],
    }
    wanted = Q(**{lookup: value for lookup, value in lookups.items() if value})
    return wanted & under_rules(query["variant"], query["difficulty"])


def under_rules(variant: str | None, difficulty: str | None) -> Q:
    if not (variant or difficulty):
        return Q()
    named = find_rules(variant, difficulty)
    related = [key for key, rules in RULE_SETS.items() if rules.variant == named.variant]
    deals = Deal.objects.filter(rules_key__in=[named.key] if difficulty else related)
    # Given a join, SQLite would start from the deals, and sort every game for each page.
    return Q(Exists(deals.filter(pk=OuterRef("deal"))))


def listed_json(games: Sequence[Game], viewer: User | None, now: datetime) -> list[ListedGame]:
    guard = ListGuard(games, viewer, now)
    return [_row(game, guard.access_to(game).guarded) for game in games]


def _row(game: Game, guarded: bool) -> ListedGame:
    return {**summary_json(Ledger.of(game, ()), guarded), "moves": game.moves, "guarded": guarded}


def replays_in_steps(
    games: QuerySet[Game], viewer: User | None, now: datetime
) -> Iterator[list[ReplayJson]]:
    """Leaves out those that the guard keeps from the viewer, so a step may be empty."""
    for batch in in_batches(games, NEWEST_FIRST, READ_TOGETHER):
        guard = ListGuard(batch, viewer, now)
        for step in in_steps(batch):
            shown = [game for game in step if guard.access_to(game).sees_cards]
            logs = logs_of(shown)
            yield [
                stored_replay_json(game, logs[game.pk], guard.access_to(game).guarded)
                for game in shown
            ]
