"""The events that a win brings. They are committed with it, so none is lost or made twice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product, takewhile
from operator import attrgetter
from typing import Any

from events.dailies import leading_game
from events.front_runners import may_lead
from events.models import Event, EventType
from events.storing import publish
from game.play.models import Game, Origin, Status
from game.play.terms import Counts
from leaderboards.records import Figure, record_holders


def publish_wins(wins: Iterable[Game], **_: Any) -> None:
    if public := sorted(filter(_is_public, wins), key=attrgetter("active_at")):
        publish(lambda: _events_of(public))


def publish_cleared_win(game: Game, **_: Any) -> None:
    """A win that was held back is news now. One that is restored has had its events."""
    if not _is_public(game) and not Event.objects.filter(game=game.pk).exists():
        ruled = Game.objects.filter(pk=game.pk)
        publish_wins(ruled.select_related("deal", "player"))


def _is_public(game: Game) -> bool:
    is_win = game.status == Status.WON and game.origin != Origin.WATCHED
    return is_win and not game.flagged and game.player.is_active


def _events_of(wins: Sequence[Game]) -> Iterator[Event]:
    # Listed together, an unlisted room's wins would say who raced whom.
    yield from (Event(type=EventType.WIN, game_id=win.pk) for win in wins if not win.private)
    ranked = [win for win in wins if win.terms.on_global_boards and not win.player.is_bot]
    yield from _leads(ranked)
    yield from _records(ranked)


def _leads(wins: Sequence[Game]) -> Iterator[Event]:
    new = {win.pk for win in wins}
    dailies = {win.race_id: win for win in wins if win.terms.counts is Counts.DAILY}
    for race_id, attempt in dailies.items():
        if not may_lead(new, race_id):
            continue
        if (leader := leading_game(attempt.deal.rules, attempt.day)) in new:
            yield Event(type=EventType.LEADER, game_id=leader, daily_id=race_id)


def _records(wins: Sequence[Game]) -> Iterator[Event]:
    new = {win.pk for win in wins}
    for rules_key, figure in product(sorted({win.deal.rules_key for win in wins}), Figure):
        # Of wins that are verified together, one may have beaten another's record.
        holders = takewhile(lambda result: result.pk in new, record_holders(rules_key, figure))
        for holder in reversed(list(holders)):
            yield Event(type=EventType.RECORD, game_id=holder.pk, figure=figure)
