"""The deals that people have been playing."""

from collections import Counter
from datetime import datetime

from django.db.models import Count

from common.sql import fetch_rows
from game.engine.rules import Rules
from game.play.deals.guard import guarded_numbers
from game.play.terms import DAILY, PRACTICE
from game.races.models import Kind, Race
from leaderboards.boards import in_good_standing
from leaderboards.models import Result

LATEST_WINS = 2000
LATEST_DAILIES = 3


def popular_deals(rules: Rules, now: datetime, most: int) -> list[tuple[int, int]]:
    """Numbers, with how many won each: of the latest practice wins, and the last closed dailies."""
    wins = Result.objects.filter(in_good_standing(bots=False), deal_number__isnull=False)
    practice = wins.filter(rules_key=rules.key, terms_key=PRACTICE.key).order_by("-finished_at")
    pairs = fetch_rows(practice.values_list("deal_number", "player")[:LATEST_WINS])
    winners = Counter(number for number, _ in set(map(tuple, pairs)))
    closed = Race.objects.filter(kind=Kind.DAILY, rules_key=rules.key, closes_at__lte=now)
    races = list(closed.order_by("-starts_at").values_list("pk", flat=True)[:LATEST_DAILIES])
    dailies = wins.filter(terms_key=DAILY.key, race_id__in=races)
    winners |= Counter(dict(dailies.values_list("deal_number").annotate(Count("pk"))))
    leading = sorted(winners.items(), key=lambda deal: (-deal[1], deal[0]))[:most]
    guarded = guarded_numbers([number for number, _ in leading], now)
    return [deal for deal in leading if deal[0] not in guarded]
