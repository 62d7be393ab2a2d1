"""The daily deals: one for each difficulty and UTC day, the same for everyone."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.db.models import CharField, DateTimeField, QuerySet

from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES, MEDIUM
from game.play.deals.guard import put_under_guard
from game.play.deals.supply import take_proven_deal
from game.play.models import Game
from game.play.starting import GameRequest, Started, begin
from game.play.terms import DAILY
from game.races.models import Kind, Race

DAY = timedelta(days=1)
# So that a game begun just before midnight can be finished.
GRACE = timedelta(hours=1)
# From Monday to Sunday.
MEDIUM_GRADES = (2, 3, 4, 6, 7, 8, 9)

_DAILY = PreparedQuery(
    lambda: Race.objects.select_related("deal").filter(
        kind=Kind.DAILY,
        starts_at=Blank("midnight", DateTimeField()),
        rules_key=Blank("rules", CharField()),
    )
)


def utc_day(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def last_closed_day(now: datetime) -> date:
    """The latest day whose dailies have closed, so that nothing more can count for it."""
    return utc_day(now - GRACE) - DAY


def dailies_of(day: date) -> QuerySet[Race]:
    return Race.objects.filter(kind=Kind.DAILY, starts_at=midnight(day)).select_related("deal")


def find_daily(day: date, rules: Rules) -> Race | None:
    return _DAILY.first(midnight=midnight(day), rules=rules.key)


def ensure_daily(day: date, rules: Rules) -> Race:
    """That day's daily, made now if it is missing. Of two made at once, one survives."""
    require_difficulty(rules)
    if existing := find_daily(day, rules):
        return existing
    deal = take_proven_deal(rules, MEDIUM_GRADES[day.weekday()] if rules == MEDIUM else None)
    closes_at = midnight(day) + DAY + GRACE
    with suppress(IntegrityError), transaction.atomic():
        Race.objects.create(
            kind=Kind.DAILY,
            rules_key=rules.key,
            deal=deal,
            starts_at=midnight(day),
            closes_at=closes_at,
        )
        put_under_guard(deal, DAILY, closes_at)
    return dailies_of(day).get(rules_key=rules.key)


def ensure_dailies(day: date) -> list[Race]:
    """That day's three dailies, easiest first."""
    made = {race.rules_key: race for race in dailies_of(day)}
    return [made.get(key) or ensure_daily(day, rules) for key, rules in DIFFICULTIES.items()]


def require_difficulty(rules: Rules) -> None:
    if rules.difficulty is None:
        raise RefusalError("no_daily", f"{rules.name} has no daily. Choose easy, medium or hard.")


def start_daily(asked: GameRequest, rules: Rules) -> Started:
    """The player's one attempt at today's daily, whether it begins now or began earlier."""
    return enter_daily(asked, ensure_daily(utc_day(asked.now), rules))


def enter_daily(asked: GameRequest, race: Race) -> Started:
    draft = Game(terms_key=DAILY.key, race_id=race.pk, deal=race.deal, closes_at=race.closes_at)
    return begin(asked, draft)


def easiest_first(races: list[Race]) -> list[Race]:
    return sorted(races, key=lambda race: list(DIFFICULTIES).index(race.rules_key))
